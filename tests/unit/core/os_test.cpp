#include "core/os/lock.hpp"
#include "core/os/process.hpp"
#include "tests/support/checks.hpp"

namespace dh::os {
namespace {

using namespace test;

TEST_CASE("files work under long paths with spaces and other scripts") {
    const TempFolder temp;
    std::string folder = "地図 и карты";
    for (int level = 0; level < 8; ++level) folder += '/' + std::string(40, 'x');
    temp.write(folder + "/é.txt", "old");
    temp.write("new", "new");
    rename_file(temp.path("new"), temp.path(folder + "/é.txt"));

    CHECK(temp.read(folder + "/é.txt") == "new");
    CHECK(files_under(temp.path()) == Strings{folder + "/é.txt"});
}

TEST_CASE("what cannot be opened or made is named") {
    const TempFolder temp;
    temp.write("file", "x");
    CHECK_ERROR(InputFile{temp.path("absent")}, "file-missing");
    CHECK_ERROR(InputFile{temp.path()}, "is a folder");
    CHECK_ERROR(create_folders(temp.path("file/below")), "is a file, where a folder is needed");
}

TEST_CASE("a file that shrinks under its reader is an error") {
    const TempFolder temp;
    temp.write("file", "0123456789");
    const InputFile file{temp.path("file")};
    temp.write("file", "01");
    Buffer bytes(10);
    CHECK_ERROR(file.read_at(0, bytes), "file-changed");
}

TEST_CASE("a lock has one holder, and may leave no file") {
    const TempFolder temp;
    const auto file = temp.path("lock");
    auto first = FileLock::try_acquire(file, FileLock::Afterwards::remove_file);
    CHECK(first);
    CHECK(FileLock::is_held(file));
    CHECK_FALSE(FileLock::try_acquire(file, FileLock::Afterwards::remove_file));
    first.reset();
    CHECK_FALSE(temp.has("lock"));

    CHECK(FileLock::try_acquire(file, FileLock::Afterwards::keep_file));
    CHECK(temp.has("lock"));
    CHECK_FALSE(FileLock::is_held(file));
}

TEST_CASE("a private file can be read by its owner") {
    const TempFolder temp;
    create_folders(temp.path("private"), Access::owner_only);
    write_file(temp.path("private/token"), bytes_of(std::string_view{"secret"}), Access::owner_only);
    CHECK(temp.read("private/token") == "secret");
}

}  // namespace
}  // namespace dh::os
