#include "clients/cli/command.hpp"
#include "core/base/base64.hpp"
#include "protocol/content.hpp"
#include "protocol/json.hpp"
#include "protocol/options/content.hpp"

namespace dh::cli {

namespace {

void list(Invocation& invocation) {
    const auto json = invocation.ask("list.files");
    invocation.warn(json);
    invocation.console.result(json);
    if (invocation.console.is_json()) return;
    std::vector<std::vector<std::string>> rows;
    for (const auto& file : json.at("files")) {
        rows.push_back({file.at("path"), std::to_string(file.at("size").get<std::uint64_t>()), file.at("layer")});
    }
    invocation.console.say_table(rows);
}

void which(Invocation& invocation) {
    const auto json = invocation.ask("files.which");
    invocation.warn(json);
    invocation.console.result(json);
    std::vector<std::vector<std::string>> rows{{"", "LAYER", "SIZE", "OWNER", "WHERE"}};
    for (const auto& copy : protocol::from_json<protocol::FileCopies>(json).layers) {
        rows.push_back({copy.wins ? "wins" : "", copy.layer, std::to_string(copy.size), copy.owner, copy.location});
    }
    invocation.console.say_table(rows);
}

void cat(Invocation& invocation) {
    auto connection = connect(invocation.home, BusyStranger::refuse);
    auto& console = invocation.console;
    auto json = connection.call("files.read", invocation.params);
    invocation.warn(json);
    const auto first = protocol::from_json<protocol::FilePiece>(json);

    Buffer whole;
    for (std::uint64_t offset = 0;;) {
        const auto bytes = from_base64(json["base64"].get_ref<const std::string&>());
        if (console.is_json()) {
            whole.append(bytes);
        } else {
            console.write_bytes(chars_of(bytes));
        }
        offset += bytes.size();
        if (offset >= first.size) break;
        invocation.params["offset"] = offset;
        json = connection.call("files.read", invocation.params);
        if (json["revision"] != first.revision)
            throw Error{Code::file_changed, "The file changed while it was being read; try again."};
    }
    json["base64"] = to_base64(whole);
    console.result(json);
}

void extract(Invocation& invocation) {
    const auto json = invocation.run_job("files.extract");
    invocation.console.result(json);
    invocation.console.say("Into: " + protocol::from_json<protocol::ExtractFilesResult>(json).out);
}

}  // namespace

std::vector<Command> file_commands() {
    return {
        {.words = "files", .summary = "Look into a game or an archive."},
        {.words = "files list",
         .summary = "List files with their size and the layer that wins.",
         .examples = {"dh files list materials/brick --game hl2", "dh files list \"*.vmt\" --game addon.gma --json"},
         .parameters = protocol::parameters_of<protocol::ListFilesOptions>,
         .run = list},
        {.words = "files which",
         .summary = "Show every layer that holds a file, and the one that wins.",
         .examples = {"dh files which materials/brick/brickwall001a.vmt"},
         .parameters = protocol::parameters_of<protocol::FileOptions>,
         .run = which},
        {.words = "files cat",
         .summary = "Print a file.",
         .examples = {"dh files cat scripts/surfaceproperties.txt --game hl2"},
         .parameters = protocol::parameters_of<protocol::FileOptions>,
         .run = cat},
        {.words = "files extract",
         .summary = "Copy files out. A file that is already there is never replaced.",
         .examples = {"dh files extract --game addon.gma --out addon",
                      "dh files extract \"sound/**/*.wav\" --game pak01_dir.vpk"},
         .parameters = protocol::parameters_of<protocol::ExtractFilesOptions>,
         .shows_progress = true,
         .run = extract},
    };
}

}  // namespace dh::cli
