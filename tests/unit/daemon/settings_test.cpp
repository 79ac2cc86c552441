#include "daemon/settings.hpp"

#include "platforms/source/import/texture_cap.hpp"
#include "tests/support/checks.hpp"

namespace dh::daemon {
namespace {

using namespace test;

struct Workspace {
    TempFolder temp;
    Warnings warnings;
    protocol::Settings daemons{.workspace_root = to_text(temp.path())};
    protocol::CallerContext caller;

    std::optional<int> threads_with(std::string_view config) {
        temp.write("dh-config.jsonc", config);
        return resolve_settings(daemons, caller, warnings).threads;
    }
};

TEST_CASE_FIXTURE(Workspace, "a request's settings beat the daemon's, which beat the config file's") {
    const auto* config = "\xef\xbb\xbf// Shared.\r\n{ \"watchDebounceMs\": 5, \"dhd\": { \"threads\": 1 } }";
    CHECK_FALSE(threads_with(""));
    CHECK(threads_with(config) == 1);
    daemons.threads = 2;
    CHECK(threads_with(config) == 2);
    caller.settings.threads = 3;
    CHECK(threads_with(config) == 3);
    CHECK(warnings.all().empty());
}

TEST_CASE_FIXTURE(Workspace, "a config that cannot be used is named, and an unknown key only warns") {
    CHECK_ERROR(threads_with("{\n\n oops"), "line 3");
    CHECK_ERROR(threads_with(R"({"dhd": {"threads": "many"}})"),
                "dh-config.jsonc cannot be used: threads must be a whole number");
    CHECK(threads_with(R"({"dhd": {"threads": 1, "treads": 2}})") == 1);
    CHECK(warnings.subjects_of("unknownSetting").size() == 1);
}

TEST_CASE_FIXTURE(Workspace, "keys count in any letter case, and a bare wine is left to the PATH") {
    CHECK(threads_with(R"({"dhd": {"Threads": 1, "wine": "wine64", "winePrefix": "wine"}})") == 1);
    CHECK(warnings.all().empty());
    const auto settings = resolve_settings(daemons, caller, warnings);
    CHECK(settings.wine == "wine64");
    CHECK(settings.wine_prefix == to_text(temp.path() / "wine"));
}

TEST_CASE_FIXTURE(Workspace, "a game's texture cap beats the workspace's, and a request's beats both") {
    threads_with(R"({"import": {"maxTextureSize": 1024, "games": {"hl2": {"maxTextureSize": 256}}}})");
    protocol::ImportOptions options;
    const auto cap = [&](std::string_view game) {
        options.settings = resolve_settings(daemons, caller, warnings);
        return source::texture_size_cap(options, game);
    };
    CHECK(cap("com.valvesoftware.hl2") == 256);
    CHECK(cap("com.facepunch.gmod") == 1024);
    caller.settings.max_texture_size = 512;
    CHECK(cap("com.valvesoftware.hl2") == 512);
    options.max_texture_size = 0;
    CHECK(cap("com.valvesoftware.hl2") == 0);
}

}  // namespace
}  // namespace dh::daemon
