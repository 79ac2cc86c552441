#include "platforms/source/compile/studiomdl/toolchain.hpp"

#include <doctest/doctest.h>

#include "core/os/scratch.hpp"

namespace dh::source::compile {

TEST_CASE("the 64-bit studiomdl and the newest numbered Proton are found first") {
    const os::ScratchFolder steam{std::filesystem::temp_directory_path()};
    const auto add = [&](const std::string& path) {
        auto file = (steam.path() / path).make_preferred();
        os::create_folders(file.parent_path());
        os::write_file(file, {});
        return file;
    };
    const ToolSearch search{.game = steam.path() / "gmod" / "garrysmod",
                            .libraries = {steam.path() / "one", steam.path() / "two"}};
    for (const auto* better :
         {"one/common/Proton - Experimental/files/bin/wine", "one/common/Proton 9.0 (Beta)/files/bin/wine64",
          "two/common/Proton 11.0/files/bin/wine"}) {
        const auto program = add(better);
        CHECK(find_wine(search).program == program);
    }
    add("two/common/Proton 11.0/proton");
    CHECK(find_wine(search).environment.at("LD_LIBRARY_PATH").contains("Proton 11.0"));
    for (const auto* better : {"gmod/bin/studiomdl.exe", "gmod/bin/win64/studiomdl.exe"}) {
        const auto program = add(better);
        CHECK(find_toolchain(search).studiomdl == program);
    }
}

}  // namespace dh::source::compile
