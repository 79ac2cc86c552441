#include "daemon/pipelines/level_formats.hpp"

#include <set>

#include "core/archive/identify.hpp"
#include "core/archive/zip.hpp"
#include "platforms/gltf/read/read_level.hpp"
#include "platforms/levels/formats.hpp"
#include "platforms/source/level/read_level.hpp"

namespace dh::daemon::pipelines {

namespace {

using namespace std::string_view_literals;

/// Bytes at a place in a file.
struct Mark {
    std::string_view bytes;
    std::size_t at = 0;

    [[nodiscard]] bool is_in(std::string_view head) const {
        return head.size() > at && head.substr(at).starts_with(bytes);
    }
};

struct LevelFormat {
    void (*read)(level::Reading&) = nullptr;
    /// Of its files. Within an archive, these say what is a level; and a text file may be known by one.
    std::vector<std::string_view> endings;
    /// A binary file has one of the marks, and a text file one of the words.
    std::vector<Mark> marks;
    std::vector<std::string_view> words;
    /// In an archive, such a file is one of the game's models.
    bool is_mesh = false;
};

/// The first that fits is taken.
const std::vector<LevelFormat>& level_formats() {
    // clang-format off
    static const std::vector<LevelFormat> formats{
        {levels::read_quake_bsp, {".bsp"}, {{"\x1d\0\0\0"sv}, {"\x1e\0\0\0"sv}, {"BSP2"}, {"2PSB"}}},
        {levels::read_quake2_bsp, {".bsp"}, {{"IBSP\x26\0"sv}, {"QBSP"}}},
        {levels::read_quake3_bsp, {".bsp"}, {{"IBSP\x2e\0"sv}, {"IBSP\x2f\0"sv}}},
        {levels::read_call_of_duty_bsp, {".d3dbsp"}, {{"IBSP\x3b\0"sv}, {"IBSP\x04\0"sv}, {"IBSP\x16\0"sv}}},
        {levels::read_strata_bsp, {".bsp"}, {{"VBSP\x19"}}},
        {source::read_bsp_level, {".bsp"}, {{"VBSP"}, {"PSBV"}, {"BZh"}}},
        {levels::read_doom_wad, {".wad"}, {{"IWAD"}, {"PWAD"}}},
        {levels::read_build_map, {".map"}, {{"KenSilverman"}, {"BLM\x1a"}, {"\5\0\0\0"sv}, {"\6\0\0\0"sv},
                                            {"\7\0\0\0"sv}, {"\10\0\0\0"sv}, {"\11\0\0\0"sv}}},
        {levels::read_halo, {".map"}, {{"daeh"}, {"sbsp", 0x24}, {"dehE", 0x2c0}}},
        {levels::read_roblox, {".rbxl", ".rbxm", ".rbxlx", ".rbxmx"}, {{"<roblox!"}}, {"<roblox"}},
        {gltf::read_level, {".gltf", ".glb"}, {{"glTF"}}, {"\"accessors\""}, true},
        {levels::read_t3d, {".t3d"}, {}, {"begin map", "begin actor", "begin polylist"}},
        {source::read_vmf_level, {".vmf"}, {}, {"versioninfo"}},
        {levels::read_map_text, {".map"}, {}, {"\"classname\"", "iwmap"}},
        {levels::read_obj, {".obj"}, {}, {"\nv "}, true},
    };
    // clang-format on
    return formats;
}

const LevelFormat* format_of(Bytes head, std::string_view name) {
    for (const auto& format : level_formats()) {
        if (std::ranges::any_of(format.marks, [&](Mark mark) { return mark.is_in(chars_of(head)); })) return &format;
    }
    const auto text = lower(decode_text_file(head));
    if (text.contains('\0')) return nullptr;
    for (const auto& format : level_formats()) {
        if (std::ranges::any_of(format.words, [&](auto word) { return text.contains(word); }) ||
            (!format.words.empty() &&
             std::ranges::any_of(format.endings, [&](auto ending) { return name.ends_with(ending); })))
            return &format;
    }
    return nullptr;
}

/// Those of the earlier formats first.
std::vector<std::string> levels_in(const archive::Zip& zip) {
    std::vector<std::string> names;
    std::set<std::string_view> listed_endings;
    for (const auto& format : level_formats()) {
        for (const auto ending : format.endings) {
            if (format.is_mesh || !listed_endings.insert(ending).second) continue;
            std::set<std::string> sorted;
            zip.list("", archive::Depth::all, [&](std::string_view path) {
                if (path.ends_with(ending)) sorted.emplace(path);
            });
            names.append_range(sorted);
        }
    }
    return names;
}

/// Says whether there is a file to go on with.
bool enter_archive(level::Reading& reading) {
    const auto zip = std::make_shared<archive::Zip>(reading.file);
    const auto names = levels_in(*zip);
    // A lone WAD has the maps to choose from.
    const bool is_lone_wad = names.size() == 1 && names.front().ends_with(".wad");
    const auto chosen = is_lone_wad ? 0 : reading.choose(names);
    const auto file = chosen ? zip->find(names[*chosen]) : std::nullopt;
    if (!file) return false;
    reading.file = file->open_verified(reading.progress.stop());
    if (!is_lone_wad) reading.pick.clear();
    return true;
}

}  // namespace

void read_level(level::Reading& reading) {
    if (archive::is_zip(reading.file) && !enter_archive(reading)) return;
    const auto head = reading.file.head(16 << 10);
    const auto* format = format_of(head, lower(reading.file.name()));
    if (format == nullptr) {
        throw Error{Code::wrong_format, "{} is no level that can be converted: it looks like {}.", reading.file.name(),
                    archive::identify(head).value_or("nothing that is known")};
    }
    format->read(reading);
    // So that a wrong --map is refused, as where there are several.
    if (auto name = reading.name; reading.maps.empty()) {
        std::ignore = reading.choose({name});
        reading.name = std::move(name);
    }
}

}  // namespace dh::daemon::pipelines
