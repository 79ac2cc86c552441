#include "protocol/studio.hpp"

#include "clients/cli/command.hpp"
#include "core/os/process.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

struct StudioWords : protocol::OpenStudioOptions {
    bool no_open = false;
};

constexpr auto fields(protocol::Of<StudioWords> /*tag*/) {
    return std::tuple_cat(
        fields(protocol::Of<protocol::OpenStudioOptions>{}),
        std::tuple{protocol::Field{&StudioWords::no_open, {"noOpen", "Only print a link that works once."}}});
}

/// Through a file that only the user can read, since a browser's command line is open to all.
bool open_privately(const protocol::Home& home, std::string_view link) {
    const auto file = home.studio_folder() / "open.html";
    os::create_folders(home.studio_folder(), os::Access::owner_only);
    os::remove_file(file);
    const auto page = fmt::format(
        R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}"><a href="{0}">Open Studio</a>)", link);
    os::write_file(file, bytes_of(page), os::Access::owner_only);
    return os::show_on_desktop(file);
}

void open_studio(Invocation& invocation) {
    const bool opens = invocation.params.erase("noOpen") == 0;
    auto connection = connect(invocation.home, BusyStranger::refuse);
    const auto new_link = [&] {
        return protocol::from_json<protocol::StudioLink>(connection.call("studio.open", invocation.params));
    };
    // A browser in a sandbox may not see that file, so the link is given too.
    if (opens)
        invocation.console.note(open_privately(invocation.home, new_link().link)
                                    ? "Studio is opening in your browser. If it does not, this link works once:"
                                    : "Open Studio with this link, which works once:");
    const auto printed = new_link();
    invocation.console.say(printed.link);
    invocation.console.result(protocol::to_json(printed));
}

}  // namespace

std::vector<Command> studio_commands() {
    return {{.words = "studio",
             .summary = "Import, export, convert and walk through maps in your browser.",
             .examples = {"dh studio", "dh studio --game tf --out maps", "dh studio --no-open"},
             .parameters = protocol::parameters_of<StudioWords>,
             .run = open_studio}};
}

}  // namespace dh::cli
