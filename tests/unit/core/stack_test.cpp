#include <atomic>

#include "core/archive/folder.hpp"
#include "core/archive/subfolder.hpp"
#include "core/base/base64.hpp"
#include "core/base/parallel.hpp"
#include "core/base/warm_cache.hpp"
#include "core/os/file.hpp"
#include "tests/support/checks.hpp"

namespace dh::archive {
namespace {

using namespace test;

Strings listed(const FileStack& stack, std::string_view pattern) {
    Strings paths;
    for (const auto& file : stack.list(Glob{pattern}, {})) paths.push_back(fmt::format("{}@{}", file.path, file.layer));
    return paths;
}

TEST_CASE("globs pick the same files from a folder as from an archive") {
    const std::map<std::string, std::string> files{
        {"a.vmt", ""}, {"m/a.vmt", ""}, {"m/a.vtf", ""}, {"m/deep/b.vmt", ""}, {"mx/c.vmt", ""}};
    const TempFolder temp;
    for (const auto& [path, content] : files) temp.write(path, content);

    for (const auto& layer : {layer_of("", files), Layer{.files = std::make_shared<Folder>(temp.path(), "temp")}}) {
        const FileStack stack{{layer}};
        CHECK(listed(stack, "").size() == 5);
        CHECK(listed(stack, "/").size() == 5);
        CHECK(listed(stack, "a.vmt") == Strings{"a.vmt@0"});
        CHECK(listed(stack, "M\\") == Strings{"m/a.vmt@0", "m/a.vtf@0", "m/deep/b.vmt@0"});
        CHECK(listed(stack, "m/*.VMT") == Strings{"m/a.vmt@0"});
        CHECK(listed(stack, "m/**/*.vmt") == Strings{"m/a.vmt@0", "m/deep/b.vmt@0"});
        CHECK(listed(stack, "?.vmt").size() == 4);
        CHECK(listed(stack, "m*/c*") == Strings{"mx/c.vmt@0"});
    }
    CHECK_ERROR(Glob{"m/../../x"}, "leads out");
    CHECK_FALSE(Glob{"*a*a*a*a*a*a*a*a*a*a*a*a*b"}.matches(std::string(200, 'a')));
}

TEST_CASE("a listing has each path once, from the layer that wins") {
    const FileStack stack{{layer_of("", {{"b", "1"}}), layer_of("", {{"a", "22"}, {"B", "22"}})}};
    CHECK(listed(stack, "") == Strings{"a@1", "b@0"});
    CHECK(stack.layers_with("b") == std::vector<std::size_t>{0, 1});
}

TEST_CASE("a subfolder is a source of its own") {
    const FileStack stack{{{.files = std::make_shared<Subfolder>(
                                layer_of("", {{"top/game/m/a", "1"}, {"top/other", ""}}).files, "top/game/")}}};
    CHECK(listed(stack, "") == Strings{"m/a@0"});
    CHECK(text_of(must(stack.find("m/a")).file) == "1");
}

TEST_CASE("a warm value is loaded once for a revision, however many ask") {
    WarmCache<int> cache{25, [](const int&) { return std::size_t{9}; }};
    std::atomic<int> loads = 0;
    const auto get = [&](const char* key, std::optional<std::uint64_t> revision) {
        return cache.get(key, revision, [&] { return ++loads; });
    };

    parallel_for(50, [&](std::size_t) { get("a", 1); });
    CHECK(loads == 1);
    CHECK(get("a", 2) == 2);
    CHECK(get("b", std::nullopt) == 3);
    CHECK(get("b", std::nullopt) == 4);
    // The third key passes the budget, and the one used longest ago goes.
    CHECK(get("a", 2) == 2);
    CHECK(get("c", 1) == 5);
    CHECK(get("d", 1) == 6);
    CHECK(get("c", 1) == 5);
    CHECK(get("a", 2) == 7);
}

TEST_CASE("a path is found in any letter case, with either slash") {
    const TempFolder temp;
    temp.write("Games/HL2/GameInfo.txt", "x");
    CHECK(chars_of(os::read_file(must(os::find_ignoring_case(temp.path(), "games\\hl2/../hl2//gameinfo.TXT")))) == "x");
    CHECK_FALSE(os::find_ignoring_case(temp.path(), "games/hl3"));
}

TEST_CASE("base64 is the standard one") {
    CHECK(to_base64(bytes_of(std::string_view{"\xfb\xff"})) == "+/8=");
    CHECK(chars_of(from_base64("+/8=")) == "\xfb\xff");
}

}  // namespace
}  // namespace dh::archive
