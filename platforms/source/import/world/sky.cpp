#include "platforms/source/import/world/sky.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/image/png.hpp"
#include "platforms/source/formats/vtf_light.hpp"
#include "platforms/source/import/stage_versions.hpp"
#include "platforms/source/import/world/fog.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_sky_side = 512;
constexpr std::size_t gradient_width = 256;

/// Towards Source's +X, -X, +Z, -Z, +Y and -Y.
constexpr std::array sky_face_names{"rt", "lf", "up", "dn", "bk", "ft"};

struct SkyFace {
    std::optional<vtf::File> file;
    vtf::Encoding encoding = vtf::Encoding::gamma;
    /// It covers the upper half, and its last row the rest.
    bool is_half = false;
};

using SkyFaces = std::array<SkyFace, 6>;
using MakePanorama = std::function<image::HdrImage(const std::stop_token&)>;

SkyFace find_sky_face(const MapContext& context, const std::string& name, Hasher& key) {
    Vmt vmt{.parameters = {{"$basetexture", name}}};
    if (context.files.holds(vmt_path(name)))
        vmt = find_material(context.files, name, context.progress.warnings()).vmt.value_or(vmt);
    SkyFace face;
    for (const std::string_view slot : {"$hdrcompressedtexture", "$hdrbasetexture", "$basetexture"}) {
        if (face.file || vmt.get(slot).empty()) continue;
        context.progress.warnings().attempt("textureDecode", vmt.get(slot), [&] {
            const auto found =
                context.files.find(fmt::format("materials/{}.vtf", without_suffix(vmt.get(slot), ".vtf")));
            if (!found) return;
            const auto size = face.file.emplace(found->file, context.progress.stop()).size();
            if (slot == "$hdrcompressedtexture" && face.file->format() == image::PixelFormat::bgra8)
                face.encoding = vtf::Encoding::scaled_by_alpha;
            face.is_half = size.width == 2 * size.height && !vmt.get("$basetexturetransform").empty();
            key.add(slot).add(face.is_half ? 1 : 0).add(found->file.hash(context.progress.stop()));
        });
    }
    return face;
}

/// A sky is a graphics card's cube seen from inside, with its top and its bottom turned by a quarter.
inline std::pair<std::size_t, Vec2> place_in_sky(Vec3 direction) {
    const auto [face, place] = image::place_on_cube(direction * Vec3{1, 1, -1});
    return {face, face == 2 ? Vec2{1 - place.y, place.x} : face == 3 ? Vec2{place.y, 1 - place.x} : place};
}

image::HdrImage panorama_of(const SkyFaces& faces, const std::stop_token& stop) {
    image::Cube grids;
    parallel_for(faces.size(), [&](std::size_t index) {
        if (const auto& file = faces[index].file)
            grids[index] = vtf::read_light(*file, 0, max_sky_side, faces[index].encoding, stop);
    });
    Vec4 sum{0};
    std::size_t side = 16;
    for (const auto& grid : grids) {
        if (!grid.pixels.empty()) sum += Vec4{grid.at(Vec2{0.5F, 0.25F}), 1};
        side = std::clamp(grid.size.width, side, max_sky_side);
    }
    for (auto& grid : grids) {
        if (grid.pixels.empty()) grid = {{1, 1}, {{sum.r / sum.w, sum.g / sum.w, sum.b / sum.w}}};
    }
    return image::panorama(4 * side, [&](Vec3 direction) {
        const auto [face, place] = place_in_sky(direction);
        return grids[face].at(faces[face].is_half ? place * Vec2{1, 2} : place);
    });
}

MakePanorama boxed_sky(const MapContext& context, const std::string& name, Hasher& key, Counts& counts) {
    SkyFaces faces;
    std::vector<std::string> missing;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const auto face = material_name(fmt::format("skybox/{}{}", name, sky_face_names[index]));
        if (face) faces[index] = find_sky_face(context, *face, key.add(index));
        if (!faces[index].file) missing.emplace_back(sky_face_names[index]);
    }
    counts["faces"] = faces.size() - missing.size();
    if (missing.size() == faces.size()) {
        context.progress.warnings().add("missingSky", name, "The sky {} is in none of the places searched.", name);
        return {};
    }
    for (const auto& face : missing)
        context.progress.warnings().add("missingSky", name + face,
                                        "The sky {} has no face {}; a plain colour stands in.", name, face);
    return [faces](const std::stop_token& stop) { return panorama_of(faces, stop); };
}

/// The gain and the height of the fade were measured in Garry's Mod by DigitalHeaven.
MakePanorama painted_sky(const Entity& paint, Hasher& key) {
    constexpr float gain = 1.45F;
    constexpr float fade_degrees = 50;
    const float scale = gain * std::clamp(to_float(paint.get("hdrscale"), 0.66F), 0.0F, 100.0F);
    const auto color = [&](const char* name, Vec3 usual) {
        return scale * glm::clamp(to_vector(paint.get(name), usual), 0.0F, 255.0F);
    };
    const auto top = color("topcolor", {0.2F, 0.5F, 1});
    const auto bottom = color("bottomcolor", {0.8F, 1, 1});
    const float bias = std::max(0.0F, to_float(paint.get("fadebias"), 1));
    for (const auto& [name, value] : paint.keys) key.add(name).add(value);
    return [=](const std::stop_token&) {
        return image::panorama(gradient_width, [=](Vec3 direction) {
            const float elevation = glm::degrees(std::asin(std::clamp(direction.y, 0.0F, 1.0F)));
            return glm::mix(bottom, top, std::min(1.0F, std::pow(elevation / fade_degrees, bias)));
        });
    };
}

bool shows_sky(const bsp::Surfaces& surfaces) {
    return std::ranges::any_of(surfaces.tex_infos, [](const bsp::TexInfo& info) {
        return (info.flags & (bsp::surface::sky | bsp::surface::sky_2d)) != 0;
    });
}

}  // namespace

std::string import_sky(const MapContext& context, Counts& counts) {
    import_fog_and_backdrop(context);
    const auto name = lower(trim(context.first_of("worldspawn").get("skyname")));

    Hasher key;
    key.add("sky").add(stage_version::sky);
    MakePanorama make;
    if (name == "painted") {
        make = painted_sky(context.first_of("env_skypaint"), key);
    } else if (!name.empty() && shows_sky(context.surfaces)) {
        make = boxed_sky(context, name, key, counts);
    }
    if (make) {
        const auto hdr = [make](const std::stop_token& stop) { return image::encode_hdr(make(stop)); };
        const auto png = [make](const std::stop_token& stop) {
            return image::encode_png(image::clamped(make(stop), 1), stop);
        };
        context.scene.sky = {{.key = key.finish(), .produce = hdr},
                             {.png = {.path = "sky", .key = key.add("png").finish(), .produce = png}, .clamp_v = true}};
    }
    return fmt::format("{}{}{}", make ? valid_utf8(name) : "no sky", context.scene.backdrop ? ", a 3D skybox" : "",
                       context.scene.fog ? ", fog" : "");
}

}  // namespace dh::source
