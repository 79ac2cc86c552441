#include "clients/cli/addon/relay.hpp"

#include <thread>

#include "clients/cli/addon/mailbox.hpp"
#include "clients/cli/launcher.hpp"
#include "clients/cli/remote_error.hpp"
#include "core/base/hash.hpp"
#include "core/os/lock.hpp"
#include "protocol/addon_register.hpp"
#include "protocol/avatars.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

using namespace std::chrono_literals;
using RelayClock = std::chrono::steady_clock;

/// The addon's `mailbox.lua` has the same number.
constexpr int mailbox_protocol = 1;
constexpr double most_requests_at_once = 12;
constexpr double requests_a_second = 4;

Json refusal(std::string_view code, std::string_view message) {
    return {{"state", "failed"}, {"error", {{"code", code}, {"message", message}}}};
}

/// The daemon's own message may name a private path.
Json daemons_refusal(const std::string& code) {
    return refusal(code, fmt::format("It failed ({}). `dh jobs` or `dh studio` says why.", code));
}

Json answer_of(Json result) {
    return {{"state", "done"}, {"result", std::move(result)}};
}

std::string text_at(const Json& object, const char* key) {
    return text_in(member(object, key));
}

/// Only switches, so that all that a stranger can ask for is a few dozen files.
void lay_settings(Json& params, const Json& request) {
    const auto settings = request.value("settings", Json::object());
    for (const auto* name : {"springBones", "expressions", "hands", "npcs"}) {
        if (const auto value = text_at(settings, name); is_one_of(value, {"on", "off"})) params[name] = value == "on";
    }
    if (const auto fit = text_at(settings, "fit"); is_one_of(fit, {"hips", "eyes"})) params["fit"] = fit;
    if (const auto lengths = text_at(settings, "proportions"); is_one_of(lengths, {"own", "hl2"}))
        params["proportions"] = lengths;
}

class Relay {
public:
    Relay(Connection connection, const Path& game, const protocol::Settings& settings)
        : connection_(std::move(connection)),
          game_(game),
          context_{{"settings", protocol::to_json(settings)}},
          mailbox_(game) {}

    [[noreturn]] void run() {
        for (auto last_letter = RelayClock::now(), before = last_letter;;) {
            const auto now = RelayClock::now();
            allowance_ =
                std::min(most_requests_at_once,
                         allowance_ + requests_a_second *
                                          std::chrono::duration<double>(now - std::exchange(before, now)).count());
            for (const auto& [id, text] : mailbox_.collect(32)) {
                last_letter = now;
                if (auto answer = answer_to(id, text); !answer.is_null()) mailbox_.reply(id, answer);
            }
            if (export_) follow(*export_);
            std::this_thread::sleep_for(export_ || now - last_letter < 1min ? 50ms : 500ms);
        }
    }

private:
    struct Export {
        std::string request;
        protocol::JobId job = 0;
        bool is_canceled = false;
        Json step;
        int beat = 0;
        RelayClock::time_point told;
    };

    /// Null if it comes later.
    Json answer_to(const std::string& id, const std::string& text) {
        if (export_ && export_->request == id) return nullptr;
        try {
            const auto request = parse_json(text, "The request");
            if (!request.contains("protocol")) return refusal("invalid-request", "That is no request.");
            if (request["protocol"] != mailbox_protocol)
                return refusal("addon-outdated",
                               "The addon does not match DigitalHeaven. Run `dh addon install`, and restart the game.");
            const auto method = text_at(request, "method");
            if (method == "cancel") return cancel(text_at(request, "request"));
            if (!is_one_of(method, {"list", "export"}))
                return refusal("method-not-found", "The methods are list, export and cancel.");
            if (allowance_ < 1) return refusal("queue-full", "There are too many requests. Try again in a moment.");
            --allowance_;
            mailbox_.reply(id, {{"state", "working"}});
            return method == "list" ? list() : start_export(id, request);
        } catch (const RemoteError& error) {
            return daemons_refusal(error.failure().code);
        } catch (const Error& error) {
            if (error.code() == Code::daemon_unreachable) throw;
            return refusal("invalid-request", "That is no request.");
        }
    }

    std::vector<protocol::AvatarEntry> shared_avatars() {
        auto avatars = protocol::from_json<protocol::AvatarList>(connection_.call("list.avatars", context_)).avatars;
        std::erase_if(avatars, [](const auto& avatar) { return !avatar.shared; });
        return avatars;
    }

    Json list() {
        auto entries = Json::array();
        for (const auto& avatar : shared_avatars())
            entries.push_back({{"id", avatar.id}, {"name", printable(avatar.name)}, {"state", name_of(avatar.state)}});
        return answer_of({{"avatars", std::move(entries)}});
    }

    Json start_export(const std::string& id, const Json& request) {
        if (export_) return refusal("daemon-busy", "Another export is running. Try again when it is done.");
        const auto avatars = shared_avatars();
        const auto avatar = std::ranges::find(avatars, text_at(request, "avatar"), &protocol::AvatarEntry::id);
        if (avatar == avatars.end())
            return refusal("avatar-not-found",
                           "That avatar is not shared with the game. Run `dh addon share <avatar>`.");
        auto params = avatar->request ? *avatar->request : Json::object();
        params.update(context_);
        params.update({{"avatar", avatar->file},
                       {"game", to_text(game_)},
                       {"out", to_text(game_ / protocol::exports_folder)},
                       {"noShare", true}});
        lay_settings(params, request);
        export_ = Export{id, connection_.call("export.avatar", params).at("job")};
        return nullptr;
    }

    Json cancel(const std::string& request) {
        if (!export_ || export_->request != request) return refusal("job-not-found", "That export is not running.");
        if (!std::exchange(export_->is_canceled, true)) connection_.call("job.cancel", {{"job", export_->job}});
        return answer_of(Json::object());
    }

    /// Null while it runs.
    static Json ending_of(const protocol::Event& event, const Export& running) {
        if (event.result) {
            const auto result = protocol::from_json<protocol::ExportAvatarResult>(*event.result);
            return answer_of({{"id", result.id},
                              {"name", printable(result.name).substr(0, 200)},
                              {"hash", result.hash},
                              {"hands", result.hands.has_value()},
                              {"npc", result.npc.has_value()}});
        }
        if (!event.error) return nullptr;
        return running.is_canceled ? refusal("canceled", "It was canceled.") : daemons_refusal(event.error->code);
    }

    void follow(Export& running) {
        // A daemon that is stopping cancels its jobs, and the addon should then ask again.
        const bool is_stopping = connection_.call("daemon.status", Json::object()).at("stopping");
        if (is_stopping) throw Error{Code::daemon_unreachable, "The daemon is stopping."};
        for (const auto& event : connection_.take_events()) {
            if (event.type == protocol::EventType::step && event.step)
                std::tie(running.step, running.told) =
                    std::pair{protocol::to_json(*event.step), RelayClock::time_point{}};
            if (const auto ending = ending_of(event, running); !ending.is_null()) {
                mailbox_.reply(running.request, ending);
                export_.reset();
                return;
            }
        }
        if (RelayClock::now() < running.told + 1s) return;
        running.told = RelayClock::now();
        Json reply{{"state", "working"}, {"beat", ++running.beat}};
        if (!running.step.is_null()) reply["step"] = running.step;
        mailbox_.reply(running.request, reply);
    }

    Connection connection_;
    Path game_;
    Json context_;
    Mailbox mailbox_;
    double allowance_ = most_requests_at_once;
    std::optional<Export> export_;
};

}  // namespace

void relay_mailbox(const protocol::Home& home, const Path& game) {
    const auto name = to_text(os::real_path(game));
    const auto games = protocol::read_addon_register(home).games;
    if (!games.contains(name))
        throw Error{Code::game_missing, "The addon is not installed in {}. Run dh addon install.", name};
    const auto lock = os::FileLock::try_acquire(home.folder / fmt::format("relay-{:.8}.lock", hash_of(bytes_of(name))),
                                                os::FileLock::Afterwards::keep_file);
    if (!lock) throw Error{Code::daemon_busy, "{} has a relay already.", name};
    const auto daemon = home.live_record();
    auto connection = daemon ? try_connect(home, *daemon) : std::nullopt;
    if (!connection)
        throw Error{Code::daemon_unreachable, "No daemon is running. One that starts runs the relay itself."};
    Relay{std::move(*connection), to_path(name), games.at(name)}.run();
}

}  // namespace dh::cli
