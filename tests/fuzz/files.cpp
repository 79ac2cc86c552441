// Archives, and the formats that belong to no game.
#include "core/archive/glob.hpp"
#include "core/archive/identify.hpp"
#include "core/archive/tar.hpp"
#include "core/archive/zip.hpp"
#include "core/audio/recording.hpp"
#include "core/base/base64.hpp"
#include "core/base/json.hpp"
#include "core/store/index.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/gma.hpp"
#include "platforms/source/formats/vpk.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace dh::fuzz {

namespace {

void read_entries(const Input& input, const archive::Archive& archive) {
    const auto files = archive.for_job({});
    files->list("", archive::Depth::all, [&](std::string_view path) {
        require(!std::ranges::contains(split(path, "/\\"), ".."), "no entry leads out of its archive");
        input.attempt([&] {
            std::ignore = files->peek(path, 16, {});
            if (const auto file = files->find(path)) std::ignore = file->open_verified({}).read_all();
        });
    });
}

void fuzz_zip(Input& input) {
    read_entries(input, *std::make_shared<archive::Zip>(input.blob("a.zip")));
}

void fuzz_gma(Input& input) {
    const auto file = input.blob("a.gma");
    if (source::Gma::is_addon(file)) read_entries(input, *std::make_shared<source::Gma>(file, std::stop_token{}));
}

void fuzz_vpk(Input& input) {
    read_entries(input, *std::make_shared<source::Vpk>(input.blob("a_dir.vpk"), input.on_disk("a_dir.vpk")));
}

void fuzz_tar(Input& input) {
    for (const auto& [name, file] : archive::read_tar(input.blob("a.tar"))) std::ignore = file.read_all();
}

void fuzz_sound(Input& input) {
    std::ignore = audio::examine(bytes_of(input.bytes), "a.wav");
    std::ignore = audio::playable(bytes_of(input.bytes), "a.wav");
}

void fuzz_index(Input& input) {
    if (const auto index = store::read_index(input.on_disk("index.json"))) std::ignore = store::index_text(*index);
}

void fuzz_text(Input& input) {
    const auto& text = input.bytes;
    std::ignore = archive::identify(bytes_of(text));
    const auto valid = valid_utf8(decode_text_file(bytes_of(text)));
    require(valid_utf8(valid) == valid, "repaired text needs no repair");
    require(!printable(text).contains('\n'), "printable text is one line");
    require(!std::ranges::contains(split(store::safe_path(text), "/\\"), ".."), "a safe path stays in its folder");
    input.attempt([&] { std::ignore = from_base64(text); });
    input.attempt([&] { std::ignore = archive::Glob{text}.matches("materials/aaaaaaaa/aaaaaaaaaaaaaaaa.vmt"); });
    std::ignore = parse_json(pretty_json(parse_json(text, "a.json", JsonDialect::jsonc)), "b.json");
}

}  // namespace

std::span<const Target> file_targets() {
    static constexpr auto targets = std::to_array<Target>({
        {"zip", fuzz_zip},
        {"gma", fuzz_gma},
        {"vpk", fuzz_vpk},
        {"tar", fuzz_tar},
        {"sound", fuzz_sound},
        {"index", fuzz_index},
        {"text", fuzz_text},
    });
    return targets;
}

}  // namespace dh::fuzz
