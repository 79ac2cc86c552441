#include "daemon/pipelines/block_looks.hpp"

#include "core/archive/folder.hpp"
#include "core/archive/zip.hpp"
#include "core/image/channels.hpp"
#include "core/image/png.hpp"
#include "core/store/output_folder.hpp"
#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/warm_state.hpp"

namespace dh::daemon::pipelines {

namespace {

using source::vmf::BlockMaterial;

/// `number_of(0 to 2)` gives the material of its top, sides and bottom.
template <class NumberOf>
voxels::Look look_of(const voxels::BlockKind& kind, NumberOf number_of) {
    voxels::Look look{};
    for (int side = 0; side < 6; ++side) {
        const std::size_t number = number_of(side / 2 != kind.axis ? 1 : side == 2 ? 2 : 0);
        if (number > 60'000) throw Error{Code::limit_exceeded, "The build has more than 60,000 kinds of block."};
        look[side] = static_cast<std::uint16_t>(number);
    }
    return look;
}

/// The faces behind a solid block are not drawn, so it must have no holes.
void make_opaque(image::Bitmap& picture, std::uint32_t color) {
    for (auto& pixel : picture.pixels)
        pixel = pixel.a < 128 ? image::pixel_of(color) : image::Rgba{pixel.r, pixel.g, pixel.b, 255};
}

/// A name of lower-case letters, digits and underscores, as a VMF and a VMT can hold it. One that would lose more than
/// its blanks and dots gains a hash, which keeps it apart from others.
std::string plain_name(std::string_view name) {
    constexpr std::size_t longest = 48;
    auto plain = lower(name.substr(0, longest));
    bool is_lossy = name.size() > longest;
    for (char& letter : plain) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) continue;
        is_lossy = is_lossy || !std::string_view{"_ ."}.contains(letter);
        letter = '_';
    }
    return store::safe_name(is_lossy ? fmt::format("{}_{:.8}", plain, hash_of(bytes_of(name))) : plain);
}

}  // namespace

BlockLooks::BlockLooks(LevelFiles& files)
    : files_(files), table_(files.options().profile, files.text_of(files.options().materials, "materials")) {
    const auto& options = files.options();
    if (!options.resource_pack) return;
    const auto path = resolve_path(options, *options.resource_pack, "resourcePack");
    const auto name = to_text(path.filename());
    if (os::is_folder(path)) {
        pack_.emplace(std::make_shared<archive::Folder>(path, name), name);
    } else {
        pack_.emplace(std::make_shared<archive::Zip>(archive::Blob::of_file(path, name)), name);
    }
    pack_folder_ = "minecraft/" + plain_name(os::is_folder(path) ? name : to_text(path.stem()));
}

std::array<std::string, 3> BlockLooks::textures_of(const voxels::BlockKind& kind) {
    std::array<std::string, 3> found;
    const bool is_shown = (kind.count > 0 && !kind.boxes.empty()) || kind.name == "water";
    if (!pack_ || !is_shown || kind.name == "barrier") return found;
    files_.progress().warnings().attempt("badTexture", kind.name, [&] {
        const auto textures = pack_->textures_of(kind);
        for (const auto& texture : textures) {
            if (texture.empty() || pictures_.contains(texture)) continue;
            const auto use = kind.name == "water" ? BlockMaterial::Kind::water
                             : kind.light > 12 && kind.is_whole() && textures[0] == textures[1]
                                 ? BlockMaterial::Kind::glowing
                                 : BlockMaterial::Kind::plain;
            pictures_[texture] = {fmt::format("{}/{}", pack_folder_, plain_name(without_prefix(texture, "minecraft/"))),
                                  pack_->picture(texture), use};
            if (kind.role == voxels::BlockKind::Role::opaque && kind.eighths() != 0)
                make_opaque(pictures_[texture].picture, kind.color);
        }
        found = textures;
    });
    return found;
}

std::vector<voxels::Look> BlockLooks::for_map(const voxels::Build& build,
                                              std::vector<source::vmf::Material>& materials) {
    const auto& options = files_.options();
    std::map<std::string, std::size_t> numbers;
    std::map<std::size_t, std::uint64_t> most_blocks;
    std::vector<voxels::Look> looks;
    for (const auto& kind : build.kinds) {
        const auto textures =
            table_.users_entry_for(kind) == nullptr ? textures_of(kind) : std::array<std::string, 3>{};
        const auto& stock = table_.entry_for(kind);
        looks.push_back(look_of(kind, [&](std::size_t face) {
            source::vmf::Material material{stock[face], options.texscale};
            if (const auto own = pictures_.find(textures[face]); own != pictures_.end())
                material = {own->second.name,
                            options.build_scale() / static_cast<double>(own->second.picture.size.width)};
            const auto [entry, is_new] = numbers.try_emplace(material.name, materials.size());
            if (is_new) materials.push_back(std::move(material));
            if (auto& most = most_blocks[entry->second];
                kind.is_whole() && kind.count > most && !kind.name.contains(':'))
                std::tie(most, materials[entry->second].block) = std::tie(kind.count, kind.base);
            return entry->second;
        }));
    }
    return looks;
}

std::vector<voxels::Look> BlockLooks::for_mesh(const voxels::Build& build, std::vector<voxels::MeshPart>& parts) {
    std::map<std::string, std::size_t> numbers;
    std::vector<voxels::Look> looks;
    for (const auto& kind : build.kinds) {
        const auto textures = textures_of(kind);
        looks.push_back(look_of(kind, [&](std::size_t face) {
            const auto own = pictures_.find(textures[face]);
            const auto [entry, is_new] =
                numbers.try_emplace(own == pictures_.end() ? kind.base : own->first, parts.size());
            if (!is_new) return entry->second;
            auto& part = parts.emplace_back(voxels::MeshPart{
                entry->first, kind.color, kind.base == "water" || kind.base.ends_with("glass") || kind.base == "ice"});
            if (own == pictures_.end()) return entry->second;
            auto picture = image::opaque_picture(own->second.picture);
            picture.has_alpha = true;
            part.texture = chars_of(image::encode_png(picture));
            return entry->second;
        }));
    }
    return looks;
}

std::optional<Path> BlockLooks::write_materials(const source::vmf::Map& map, const Path& folder) const {
    std::set<std::string_view> shown;
    for (const auto& entity : map.entities) {
        for (const auto& solid : entity.solids) {
            for (const auto number : solid.look) shown.insert(map.materials[number].name);
        }
    }
    if (!pack_) return std::nullopt;
    if (pictures_.empty()) {
        files_.progress().warnings().add("badTexture", pack_folder_,
                                         "The resource pack has a texture for none of these blocks.");
        return std::nullopt;
    }
    store::OutputFolder output{folder / "materials" / to_path(pack_folder_), files_.progress(),
                               files_.warm().home.indices_folder()};
    for (const auto& [texture, material] : pictures_) {
        if (!shown.contains(material.name)) continue;
        const std::string name{last_name(material.name)};
        output.put(name + ".vtf", material.vtf());
        output.put(name + ".vmt", bytes_of(material.vmt()));
    }
    output.extend_claim("blocks", {});
    store::OutputFolder::commit(std::array{&output});
    return output.root();
}

}  // namespace dh::daemon::pipelines
