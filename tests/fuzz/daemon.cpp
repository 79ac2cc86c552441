// What the daemon reads for itself: requests, its config, and the games' own lists of folders.
#include <ranges>

#include "core/base/json.hpp"
#include "daemon/pipelines/files.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "daemon/rpc/dispatcher.hpp"
#include "daemon/server/admission.hpp"
#include "daemon/settings.hpp"
#include "protocol/addon.hpp"
#include "protocol/json.hpp"
#include "protocol/options/convert.hpp"
#include "protocol/options/export.hpp"
#include "protocol/options/import.hpp"
#include "protocol/options/play.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace dh::fuzz {

namespace {

template <class... Options>
void read_options(const Input& input, const Json& params) {
    (input.attempt([&] {
        const auto text = protocol::json_text(protocol::from_json<Options>(params));
        const auto again = protocol::from_json<Options>(parse_json(text, "options"));
        require(protocol::json_text(again) == text, "options read back as they were written");
    }),
     ...);
}

/// Only methods that touch no file and start no program stay. The others have just their options read.
void disarm(const Input& input, Json& request) {
    using namespace protocol;
    if (!request.is_object() || !request.contains("method") || !request["method"].is_string()) return;
    if (is_one_of(request["method"].get<std::string>(),
                  {"daemon.shutdown", "daemon.status", "job.cancel", "list.jobs", "play.close", "progress.get",
                   "progress.subscribe", "studio.open"}))
        return;
    request["method"] = "no.method";
    read_options<ImportMapOptions, ImportContentOptions, ExportAvatarOptions, ConvertOptions, ReadFileOptions,
                 RunPlayOptions, StepPlayOptions, AddonOptions>(input, request.value("params", Json{}));
}

void fuzz_rpc(Input& input) {
    auto message = input.bytes;
    Json json;
    if (input.progress.warnings().attempt("fuzz", "", [&] { json = parse_json(message, "The message"); })) {
        for (auto& request : json.is_array() ? std::span{json.get_ref<Json::array_t&>()} : std::span{&json, 1})
            disarm(input, request);
        message = compact_json(json);
    }
    daemon::WarmState warm;
    daemon::Service service{.warm = warm, .jobs{{}, {}}};
    daemon::Subscriptions subscriptions{service.jobs};
    daemon::Call call{service, subscriptions};
    daemon::Exchange exchange{message};
    while (exchange.has_next()) {
        require(!exchange.next_waits(), "no method that reads files is run");
        exchange.answer_next(call);
    }
    const auto reply = std::move(exchange).reply().value_or("{}");
    require(Json::accept(reply), "a reply is JSON");
    require(!reply.contains("\"code\":-32603"), "no error is internal");
}

void fuzz_headers(Input& input) {
    const daemon::RequestHead head{input.bytes, input.others["origin"], input.others["authorization"],
                                   input.others["protocols"]};
    std::ignore = head.secret();
    std::ignore = daemon::find_stranger(head, 4000);
}

/// These files name folders, which must lie within the scratch folder.
bool may_lead_out(const Input& input) {
    const auto leads_out = [](std::string_view text) {
        for (char before = ' '; const char letter : text) {
            const bool is_slash = letter == '/' || letter == '\\';
            if ((is_slash && (lower(before) < 'a' || lower(before) > 'z')) || (letter == '.' && before == '.') ||
                letter == '\0')
                return true;
            before = letter;
        }
        return false;
    };
    return leads_out(input.bytes) || std::ranges::any_of(input.others | std::views::values, leads_out);
}

void fuzz_config(Input& input) {
    if (may_lead_out(input)) return;
    const auto workspace = to_text(input.on_disk("dh-config.jsonc").parent_path());
    std::ignore = daemon::resolve_settings({.workspace_root = workspace}, {}, input.progress.warnings());
}

void fuzz_steam(Input& input) {
    if (may_lead_out(input)) return;
    const auto steam = to_text(input.on_disk("gameinfo.txt").parent_path());
    daemon::WarmState warm;
    for (const auto& game : {steam, std::string{"gmod"}}) {
        const protocol::GameOptions options{{.cwd = steam, .settings = {.steam_root = steam}}, game};
        input.attempt([&] { std::ignore = daemon::pipelines::list_files({options}, warm, input.progress); });
    }
}

}  // namespace

std::span<const Target> daemon_targets() {
    static constexpr auto targets = std::to_array<Target>({
        {"rpc", fuzz_rpc},
        {"headers", fuzz_headers},
        {"config", fuzz_config},
        {"steam", fuzz_steam},
    });
    return targets;
}

}  // namespace dh::fuzz
