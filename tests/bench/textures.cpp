// DXT1 to PNG on one core: the corpus's loose DXT1 textures, or the sample's.
#include <chrono>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/image/png.hpp"
#include "core/os/process.hpp"
#include "platforms/source/formats/vtf.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "tests/support/files.hpp"

namespace dh {
namespace {

constexpr double target_mpixels_per_second = 140;
constexpr int rounds = 7;

std::vector<source::vtf::File> load_dxt1_textures() {
    auto files = test::corpus() ? std::map<std::string, Buffer>{} : source::sample::sample_game();
    if (test::corpus()) {
        for (const auto& file : test::files_under(test::corpus_path("source"))) {
            if (file.ends_with(".vtf")) files[file] = test::corpus_blob("source/" + file).read_all();
        }
    }
    std::vector<source::vtf::File> textures;
    for (auto& [path, bytes] : files) {
        if (!path.ends_with(".vtf")) continue;
        source::vtf::File file{archive::StoredFile{{std::move(bytes), path}}, {}};
        if (file.format() == image::PixelFormat::bc1_opaque) textures.push_back(std::move(file));
    }
    return textures;
}

int run() {
    const auto textures = load_dxt1_textures();
    double pixels = 0;
    double bytes = 0;
    std::vector<double> seconds;
    for (int round = 0; round < rounds; ++round) {
        pixels = bytes = 0;
        const auto start = std::chrono::steady_clock::now();
        for (const auto& texture : textures) {
            bytes += static_cast<double>(
                image::encode_png(image::decode(texture.format(), texture.size(), texture.read({}, {}))).size());
            pixels += static_cast<double>(texture.size().area());
        }
        seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(seconds);
    const double rate = pixels / seconds[rounds / 2] / 1e6;
    fmt::print(
        "DXT1 to PNG, one core: {:.0f} Mpixel/s (target {}) on {} textures of the {}, {:.1f} Mpixel into {:.1f} MB\n",
        rate, target_mpixels_per_second, textures.size(), test::corpus() ? "corpus" : "sample", pixels / 1e6,
        bytes / 1e6);
    return rate >= target_mpixels_per_second ? 0 : 1;
}

}  // namespace
}  // namespace dh

int main() {
    dh::os::keep_freed_memory();
    int status = 1;
    dh::run_in_arena(1, [&] { status = dh::run(); });
    return status;
}
