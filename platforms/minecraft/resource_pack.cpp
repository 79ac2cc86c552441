#include "platforms/minecraft/resource_pack.hpp"

#include <bit>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/geometry/math.hpp"
#include "core/image/channels.hpp"
#include "core/image/read_image.hpp"

namespace dh::minecraft {

namespace {

std::pair<std::string_view, std::string_view> namespace_and_path(std::string_view id) {
    const auto colon = id.find(':');
    return colon == std::string_view::npos ? std::pair{std::string_view{"minecraft"}, id}
                                           : std::pair{id.substr(0, colon), id.substr(colon + 1)};
}

std::string texture_named(std::string_view id) {
    const auto [space, path] = namespace_and_path(id);
    return fmt::format("{}/{}", space, last_name(path));
}

/// The variant whose conditions hold, or else the first of a block that is made of parts.
std::string model_of(const Json& states, const voxels::BlockKind& kind) {
    const auto first = [](const Json& json) -> Json { return json.is_array() && !json.empty() ? json[0] : json; };
    const auto holds = [&](std::string_view condition) {
        const auto parts = split(condition, "=");
        const auto own = parts.size() == 2 ? kind.properties.find(std::string{parts[0]}) : kind.properties.end();
        return own == kind.properties.end() || own->second == parts[1];
    };
    for (const auto& variant : member(states, "variants").items()) {
        if (std::ranges::all_of(split(variant.key(), ","), holds))
            return text_in(member(first(variant.value()), "model"));
    }
    return text_in(member(first(member(first(member(states, "multipart")), "apply")), "model"));
}

/// As in the plains.
Vec3 tint_of(std::string_view name, const image::Bitmap& picture) {
    const auto is_gray = [](image::Rgba pixel) {
        return pixel.a == 0 || std::abs(pixel.r - pixel.g) + std::abs(pixel.g - pixel.b) < 24;
    };
    if (!std::ranges::all_of(picture.pixels, is_gray)) return Vec3{1};
    return image::data_of(name.starts_with("water")                         ? image::Rgba{0x3f, 0x76, 0xe4}
                          : name.ends_with("_leaves") || name == "lily_pad" ? image::Rgba{0x77, 0xab, 0x2f}
                          : name == "grass_block_top"                       ? image::Rgba{0x91, 0xbd, 0x59}
                                                                            : image::Rgba{255, 255, 255});
}

}  // namespace

ResourcePack::ResourcePack(std::shared_ptr<const archive::FileSource> files, std::string_view name)
    : files_(std::move(files)) {
    files_->list("", archive::Depth::all, [&](std::string_view path) {
        // People zip the folder as often as what it holds.
        const auto start = path.starts_with("assets/") ? 0 : path.find("/assets/") + 1;
        const auto parts = split(path.substr(start), "/");
        if (parts.size() < 5 || parts[0] != "assets" || parts[2] != "textures" ||
            !is_one_of(parts[3], {"block", "blocks"}) || !path.ends_with(".png"))
            return;
        auto& known = paths_[fmt::format("{}/{}", parts[1], without_suffix(parts.back(), ".png"))];
        if (known.empty() || std::pair{path.size(), path} < std::pair{known.size(), std::string_view{known}})
            known = path;
    });
    if (paths_.empty())
        throw Error{Code::wrong_format, "{} is no resource pack: it has nothing in assets/minecraft/textures/block.",
                    name};
    const auto& first = paths_.begin()->second;
    if (!first.starts_with("assets/")) root_ = first.substr(0, first.find("/assets/") + 1);
}

Json ResourcePack::json_at(std::string_view folder, std::string_view id) const {
    const auto [space, name] = namespace_and_path(id);
    const auto path = fmt::format("{}assets/{}/{}/{}.json", root_, space, folder, name);
    const auto file = files_->find(path);
    return file ? parse_json(read_text(file->open({}).read_all(), path), path, JsonDialect::jsonc) : Json{};
}

std::map<std::string, std::string> ResourcePack::model_textures(const voxels::BlockKind& kind) const {
    constexpr int most_parents = 16;
    std::map<std::string, std::string> textures;
    auto id = model_of(json_at("blockstates", kind.name), kind);
    for (int depth = 0; !id.empty(); ++depth) {
        if (depth == most_parents)
            throw Error{Code::file_damaged, "In the resource pack, the model {} is its own parent, or has over {}.", id,
                        most_parents};
        const auto model = json_at("models", id);
        for (const auto& texture : member(model, "textures").items()) {
            const auto value = text_in(texture.value());
            const auto named = textures.find(value.empty() ? "" : value.substr(1));
            textures.emplace(texture.key(),
                             value.starts_with('#') && named != textures.end() ? named->second : texture_named(value));
        }
        id = text_in(member(model, "parent"));
    }
    return textures;
}

std::array<std::string, 3> ResourcePack::textures_of(const voxels::BlockKind& kind) const {
    auto model = model_textures(kind);
    const bool has_model = !model.empty();
    const auto* half = kind.role != voxels::BlockKind::Role::door ? "side" : kind.hinge ? "bottom" : "top";
    const auto base = texture_named(kind.base);
    const auto first_there = [&](std::initializer_list<std::string> choices) {
        const auto* found = std::ranges::find_if(choices, [&](const std::string& one) { return paths_.contains(one); });
        return found == choices.end() ? std::string{} : *found;
    };
    const auto bark = kind.base.ends_with("_wood") ? fmt::format("{}_log", without_suffix(base, "_wood")) : "";
    const auto side = first_there({model[half], model["north"], model["particle"], fmt::format("{}_{}", base, half),
                                   base, base + "_still", bark});
    if (side.empty() || kind.role == voxels::BlockKind::Role::door) return {side, side, side};
    const auto top = first_there({model["top"], model["end"], model["up"], has_model ? "" : base + "_top", side});
    return {top, side,
            first_there({model["bottom"], model["down"], base + "_bottom",
                         kind.base == "grass_block" ? "minecraft/dirt" : top, top})};
}

image::Bitmap ResourcePack::picture(const std::string& texture) const {
    const auto& path = paths_.at(texture);
    const auto file = files_->find(path);
    if (!file) throw Error{Code::file_missing, "{} is gone from the resource pack.", path};
    const auto whole = image::read_image(file->open({}).read_all(), path);
    const auto tint = tint_of(last_name(texture), whole);
    const auto frame = std::min(whole.size.width, whole.size.height);
    const auto side = std::min<std::size_t>(std::bit_ceil(frame), 2048);
    auto square = image::painted({side, side}, [&](std::size_t x, std::size_t y) {
        const auto pixel = whole.at(x * frame / side, y * frame / side);
        return image::data_pixel(image::data_of(pixel) * tint, pixel.a);
    });
    square.has_alpha = true;
    return image::render(square);
}

}  // namespace dh::minecraft
