// dh_make_install <folder> <folders> <VPK sets> <addons> <files> <loose files> <maps>
#include <fmt/core.h>

#include "core/os/process.hpp"
#include "tests/support/steam_install.hpp"

int main(int argc, char** argv) {
    const auto words = dh::os::arguments(argc, argv);
    if (words.size() != 7) {
        fmt::print(stderr, "Give a folder and six counts.\n");
        return 2;
    }
    const auto count = [&](std::size_t word) { return static_cast<std::size_t>(std::stoull(words[word])); };
    dh::test::generate_install(dh::to_path(words[0]), {count(1), count(2), count(3), count(4), count(5), count(6)});
    return 0;
}
