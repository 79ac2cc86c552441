#include <thread>

#include "core/store/output_folder.hpp"
#include "core/store/safe_name.hpp"
#include "tests/support/checks.hpp"

namespace dh::store {
namespace {

using namespace test;

using Files = std::vector<std::pair<std::string, std::string>>;

struct Output : Unwatched {
    TempFolder temp;

    FileCounts write(const Files& files, const std::string& import = "map") {
        OutputFolder folder{temp.path("out"), progress};
        for (const auto& [path, text] : files) folder.put(path, bytes_of(text), "key of " + text);
        folder.claim(import, {});
        return OutputFolder::commit(std::array{&folder});
    }
};

TEST_CASE("names that some system would refuse become safe and stay different") {
    CHECK(safe_path("textures/кирпич/wall 01.png") == "textures/кирпич/wall 01.png");
    std::set<std::string> results;
    const Strings names{"a:b.png", "a?b.png", "a\tb.png", "NUL.png",     "com1",
                        "COM¹",    "..",      "dot.",     "caf\xe9.png", std::string(300, 'x')};
    for (const auto& name : names) {
        const auto safe = safe_name(name);
        CHECK(safe != name);
        CHECK(safe_name(safe) == safe);
        CHECK(safe.ends_with(".png") == name.ends_with(".png"));
        results.insert(safe);
    }
    CHECK(results.size() == names.size());
}

TEST_CASE_FIXTURE(Output, "only what changed is written, and nothing else is left") {
    CHECK(write({{"a/one", "1"}, {"two", "2"}}).written == 2);
    const auto stamp = os::stamp_of(temp.path("out/a/one"));
    const auto counts = write({{"a/one", "1"}, {"two", "3"}});

    CHECK(counts.written == 1);
    CHECK(counts.unchanged == 1);
    CHECK(os::stamp_of(temp.path("out/a/one")) == stamp);
    CHECK(temp.read("out/two") == "3");
    CHECK(files_under(temp.path("out")) == Strings{".import-index.json", "a/one", "two"});
}

TEST_CASE_FIXTURE(Output, "a file that the user edited or added is kept, for good") {
    write({{"edited", "ours"}, {"dropped", "ours"}});
    for (const auto* path : {"out/edited", "out/dropped", "out/added"}) temp.write(path, "mine");
    for (int time = 0; time < 2; ++time) CHECK(write({{"edited", "new"}, {"added", "new"}}).kept == 2);

    for (const auto* path : {"out/edited", "out/dropped", "out/added"}) CHECK(temp.read(path) == "mine");
    CHECK(warned("keptEdit") == Strings{"added", "edited"});
}

TEST_CASE_FIXTURE(Output, "a file that the user saves during the job is kept") {
    write({{"file", "ours"}});
    OutputFolder folder{temp.path("out"), progress};
    folder.put("file", bytes_of(std::string_view{"new"}));
    temp.write("out/file", "mine, saved just now");
    CHECK(OutputFolder::commit(std::array{&folder}).kept == 1);
    CHECK(temp.read("out/file") == "mine, saved just now");
}

TEST_CASE_FIXTURE(Output, "what an import no longer has goes, unless another has it") {
    write({{"shared", "s"}, {"deep/own", "o"}}, "first");
    write({{"shared", "s"}}, "second");
    CHECK(write({}, "first").removed == 1);
    CHECK(temp.has("out/shared"));
    CHECK_FALSE(temp.has("out/deep"));
}

TEST_CASE_FIXTURE(Output, "a key stands for a file only while the file is ours") {
    write({{"one", "1"}, {"two", "2"}});
    temp.write("out/two", "x");
    OutputFolder folder{temp.path("out"), progress};
    CHECK(folder.is_current("one", "key of 1"));
    CHECK_FALSE(folder.is_current("one", "another key"));
    CHECK_FALSE(folder.is_current("two", "key of 2"));
}

TEST_CASE_FIXTURE(Output, "a transaction that is not committed leaves no trace") {
    OutputFolder{temp.path("new/out"), progress}.put("file", noise(10));
    CHECK_FALSE(temp.has("new"));
}

TEST_CASE_FIXTURE(Output, "after a crash between renames, the old and the new files are both ours") {
    write({{"moved", "old"}, {"not moved", "old"}});
    const auto old_index = temp.read("out/.import-index.json");
    write({{"moved", "new"}, {"not moved", "new"}});
    temp.write("out/.import-journal.json", temp.read("out/.import-index.json"));
    temp.write("out/.import-index.json", old_index);
    temp.write("out/not moved", "old");
    temp.write("out/.import-staging/1", "new");
    temp.write("out/.import-lock", "");

    CHECK(write({{"moved", "newest"}, {"not moved", "newest"}}).written == 2);
    CHECK(files_under(temp.path("out")) == Strings{".import-index.json", "moved", "not moved"});
}

TEST_CASE_FIXTURE(Output, "a damaged index is rebuilt, and a later one refused") {
    write({{"file", "1"}});
    const auto index = temp.read("out/.import-index.json");
    temp.write("out/.import-index.json", index.substr(0, 40));
    CHECK(write({{"file", "1"}}).unchanged == 1);
    CHECK(temp.read("out/.import-index.json") == index);

    for (const auto* version : {"99", "1e300"}) {
        temp.write("out/.import-index.json", fmt::format(R"({{"version": {}}})", version));
        CHECK_ERROR(write({}), "later version");
    }
}

TEST_CASE_FIXTURE(Output, "an index cannot reach outside its folder") {
    temp.write("precious", "text");
    temp.write("out/.import-index.json", fmt::format(R"({{"version": 1, "files": {{"../precious": {{"hash": "{}"}}}},
                                "imports": {{"map": {{"place": "", "content": "", "files": ["../precious"]}}}}}})",
                                                     hash_of(bytes_of(std::string_view{"text"}))));
    write({});
    CHECK(temp.has("precious"));
}

TEST_CASE_FIXTURE(Output, "a second writer waits for the first, and can be canceled meanwhile") {
    Unwatched first;
    const OutputFolder held{temp.path("out"), first.progress};
    const std::jthread canceler{[&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
        stop.request_stop();
    }};
    CHECK_ERROR(write({}), "canceled");
}

}  // namespace
}  // namespace dh::store
