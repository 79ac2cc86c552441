#include "daemon/pipelines/level_formats.hpp"

#include "core/archive/identify.hpp"
#include "core/archive/zip.hpp"
#include "platforms/gltf/read/read_avatar.hpp"
#include "platforms/levels/formats.hpp"
#include "platforms/source/level/read_level.hpp"

namespace dh::daemon::pipelines {

namespace {

using namespace std::string_view_literals;
using LevelReader = void (*)(level::Reading&);

void read_gltf_level(level::Reading& reading) {
    reading.kind = "glTF";
    reading.level.usual_scale = 1;
    reading.level.from_own = level::from_y_up;
    const auto find = [&](std::string_view name) {
        const auto found = reading.content().find(name);
        return found ? std::optional{found->file.open({})} : std::nullopt;
    };
    const auto model = gltf::read_avatar(reading.file, find, reading.progress.stop());
    for (const auto& mesh : model.meshes) {
        // Godot's name for what is not drawn.
        if (model.nodes[mesh.node].name.ends_with("colonly")) continue;
        for (const auto& part : mesh.parts) {
            const auto& look = model.materials.at(part.material);
            const auto color = [look] {
                return Vec3{look.tint} * (look.color ? level::mean_of(look.color.load()) : Vec3{1});
            };
            std::vector<Vec3> points;
            points.reserve(part.vertices.size());
            for (const auto& vertex : part.vertices) points.push_back(level::from_y_up(vertex.position));
            reading.level.add_triangles(points, part.triangles,
                                        reading.level.material(fmt::format("{}#{}", look.name, part.material),
                                                               [&] { return level::Material{.color = color}; }));
        }
    }
}

LevelReader by_signature(std::string_view head) {
    static const std::map<std::string_view, LevelReader, std::greater<>> readers{
        {"\x1d\0\0\0"sv, levels::read_quake_bsp},
        {"\x1e\0\0\0"sv, levels::read_quake_bsp},
        {"BSP2", levels::read_quake_bsp},
        {"2PSB", levels::read_quake_bsp},
        {"IBSP\x26\0"sv, levels::read_quake2_bsp},
        {"QBSP", levels::read_quake2_bsp},
        {"IBSP\x2e\0"sv, levels::read_quake3_bsp},
        {"IBSP\x2f\0"sv, levels::read_quake3_bsp},
        {"IBSP\x3b\0"sv, levels::read_call_of_duty_bsp},
        {"IBSP\x04\0"sv, levels::read_call_of_duty_bsp},
        {"IBSP\x16\0"sv, levels::read_call_of_duty_bsp},
        {"VBSP\x19", levels::read_strata_bsp},
        {"VBSP", source::read_bsp_level},
        {"PSBV", source::read_bsp_level},
        {"BZh", source::read_bsp_level},
        {"IWAD", levels::read_doom_wad},
        {"PWAD", levels::read_doom_wad},
        {"KenSilverman", levels::read_build_map},
        {"BLM\x1a", levels::read_build_map},
        {"\7\0\0\0"sv, levels::read_build_map},
        {"\10\0\0\0"sv, levels::read_build_map},
        {"\11\0\0\0"sv, levels::read_build_map},
        {"<roblox!", levels::read_roblox},
        {"daeh", levels::read_halo},
        {"glTF", read_gltf_level}};
    // From the last, so that a longer signature goes before its start.
    for (const auto& [signature, reader] : readers) {
        if (head.starts_with(signature)) return reader;
    }
    const auto has = [&](std::size_t at, std::string_view mark) {
        return head.size() > at && head.substr(at).starts_with(mark);
    };
    return (has(0x24, "sbsp") && has(0x3c, "blam")) || has(0x2c0, "dehE") ? levels::read_halo : nullptr;
}

LevelReader by_words(const std::string& text, std::string_view name) {
    const auto has = [&](std::string_view words) { return text.contains(words); };
    if (has("<roblox")) return levels::read_roblox;
    if (name.ends_with(".gltf")) return read_gltf_level;
    if (name.ends_with(".obj")) return levels::read_obj;
    if (has("begin map") || has("begin actor") || has("begin polylist")) return levels::read_t3d;
    if (has("versioninfo") || name.ends_with(".vmf")) return source::read_vmf_level;
    return !text.contains('\0') && (has("\"classname\"") || has("iwmap")) ? levels::read_map_text : nullptr;
}

/// Says whether there is a file to go on with.
bool enter_archive(level::Reading& reading) {
    const auto zip = std::make_shared<archive::Zip>(reading.file);
    std::vector<std::string> names;
    for (const auto* ending : {".bsp", ".d3dbsp", ".wad", ".map", ".vmf"}) {
        const auto first = names.size();
        zip->list("", archive::Depth::all, [&](std::string_view path) {
            if (path.ends_with(ending)) names.emplace_back(path);
        });
        std::sort(names.begin() + static_cast<std::ptrdiff_t>(first), names.end());
    }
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
    if (chars_of(reading.file.head(2)) == "PK" && !enter_archive(reading)) return;
    const auto head = reading.file.head(16 << 10);
    auto reader = by_signature(chars_of(head));
    if (reader == nullptr) reader = by_words(lower(decode_text_file(head)), lower(reading.file.name()));
    if (reader == nullptr) {
        const auto start = chars_of(head);
        const auto looks = start.starts_with("\xc1\x83\x2a\x9e") ? "an Unreal package (export it from UnrealEd as T3D)"
                           : start.starts_with("IBSP") || start.starts_with("RBSP")
                               ? "a BSP of a game that is not read"
                               : archive::identify(head).value_or("nothing that is known");
        throw Error{Code::wrong_format, "{} is no level that can be converted: it looks like {}.", reading.file.name(),
                    looks};
    }
    reader(reading);
    if (reading.maps.empty()) reading.maps = {reading.name};
}

}  // namespace dh::daemon::pipelines
