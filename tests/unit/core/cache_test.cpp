#include "core/os/file.hpp"
#include "core/store/spool.hpp"
#include "tests/support/checks.hpp"

namespace dh::store {
namespace {

using namespace test;

struct Cached {
    TempFolder temp;
    Cache cache{temp.path()};

    static Hash key(int number) { return Hasher{}.add(number).finish(); }
};

TEST_CASE_FIXTURE(Cached, "an entry that is cut, changed or another's is a miss") {
    cache.store(key(1), bytes_of(std::string_view{"one"}), 1 << 20);
    CHECK(chars_of(must(cache.find(key(1)))) == "one");
    const auto file = files_under(temp.path()).at(0);
    const auto whole = temp.read(file);
    for (const auto& damaged : {std::string{}, whole.substr(1), "O" + whole.substr(1)}) {
        temp.write(file, damaged);
        CHECK_FALSE(cache.find(key(1)));
    }
    temp.write(fmt::format("1/{}/{}", key(2)[0], key(2)), whole);
    CHECK_FALSE(cache.find(key(2)));
}

TEST_CASE_FIXTURE(Cached, "the cache stays within its limit, also one that was lowered") {
    const auto size = [&] {
        std::size_t total = 0;
        for (const auto& file : files_under(temp.path())) total += temp.read(file).size();
        return total;
    };
    for (int number = 0; number < 40; ++number) {
        cache.store(key(number), noise(10'000), 100'000);
        REQUIRE(size() <= 100'000);
        REQUIRE(cache.find(key(number)));
    }
    cache.store(key(99), noise(200'000), 100'000);
    CHECK_FALSE(cache.find(key(99)));
    CHECK(size() > 50'000);
    Cache{temp.path()}.store(key(0), noise(1), 0);
    CHECK(size() == 0);
}

TEST_CASE_FIXTURE(Cached, "a spool goes to the disk past its share of memory, and cleans up") {
    {
        Spool spool{cache, 5};
        const auto whole =
            archive::joined({spool.hold(Buffer{"abc"}), spool.hold(Buffer{"defg"}), spool.hold(Buffer{"h"})});
        CHECK(files_under(temp.path()).size() == 2);
        CHECK(chars_of(whole.read(2, 6)) == "cdefgh");
    }
    CHECK(files_under(temp.path()).empty());
}

}  // namespace
}  // namespace dh::store
