#include "core/os/tool_pool.hpp"

#include <doctest/doctest.h>

#include <future>

#include "core/os/process.hpp"
#include "core/os/scratch.hpp"

namespace dh::os {

namespace {

using namespace std::chrono_literals;

/// A copy of the stand-in for studiomdl, told how to behave.
struct FakeTool {
    explicit FakeTool(std::string_view behaviour) {
        const auto built = sibling_program("dh_fake_studiomdl");
        command = {folder.path() / built.filename(), {"-game", "game", R"(a "quoted" path\)"}, folder.path()};
        std::filesystem::copy_file(built, command.program);
        write_file(folder.path() / "behaviour.txt", bytes_of(behaviour));
    }

    ScratchFolder folder{std::filesystem::temp_directory_path()};
    Command command;
};

struct RelayedLines : ProgressListener {
    void items_counted(const StepPosition& /*step*/, const ItemCount& items) override {
        if (!std::exchange(has_first, true)) first.set_value(items.item);
    }

    bool has_first = false;
    std::promise<std::string> first;
};

}  // namespace

TEST_CASE("a tool gets its arguments whole, and its lines and exit code come back") {
    const FakeTool tool{"fail"};
    ProgressListener nobody;
    Progress progress{nobody};
    std::vector<std::string> lines;
    CHECK(ToolPool{}.run(tool.command, 60s, progress, [&](auto line) { lines.emplace_back(line); }) == 1);
    REQUIRE(lines.size() == 4);
    CHECK(lines[0] == "Working on a \"quoted\" path\\");
    CHECK(lines[3] == "ERROR: Aborted Processing");
}

TEST_CASE("a full pool makes the next tool wait, until a cancel frees its place") {
    const FakeTool hanging{"hang"};
    const FakeTool failing{"fail"};
    ToolPool pool{1};
    std::stop_source cancel;
    const auto start = [&](const FakeTool& tool, RelayedLines& listener, const std::stop_token& stop) {
        return std::async(std::launch::async, [&, stop] {
            Progress progress{listener, stop};
            return pool.run(tool.command, 60s, progress, [](auto) {});
        });
    };
    std::array<RelayedLines, 2> listeners;
    auto first = start(hanging, listeners[0], cancel.get_token());
    CHECK(listeners[0].first.get_future().get().starts_with("Working on"));
    auto second = start(failing, listeners[1], {});
    CHECK(listeners[1].first.get_future().get() == "waiting for other tools to finish");
    cancel.request_stop();
    CHECK_THROWS_WITH(first.get(), "The job was canceled.");
    CHECK(second.get() == 1);
}

}  // namespace dh::os
