#include "platforms/source/formats/studio/mdl.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/archive/identify.hpp"
#include "core/base/text.hpp"

namespace dh::source::studio {

namespace {

constexpr std::size_t max_bones = 256;
constexpr std::size_t max_textures = 1024;
constexpr std::size_t max_skins = 1024;
constexpr std::int64_t max_blends = 1024;

void require_count(const Mdl& mdl, std::int64_t count, std::size_t limit, std::string_view what) {
    if (count < 0 || std::cmp_greater(count, limit))
        throw Error{Code::limit_exceeded, "{} has {} {}; the limit is {}.", mdl.name, count, what, limit};
}

Header read_model_header(Bytes bytes, const std::string& name) {
    if (!chars_of(bytes).starts_with("IDST")) {
        const auto head = bytes.first(std::min(bytes.size(), archive::identifying_size));
        const auto kind = archive::identify(head).value_or("no known format");
        throw Error{Code::wrong_format, "{} is not a Source model: it looks like {}.", name, kind};
    }
    const auto version = ByteReader{bytes, name}.skip(4).read<std::int32_t>();
    if (version < 44 || version > 49) {
        throw Error{Code::unsupported_version, "{} is a model of version {}{}, and only 44 to 49 are read.", name,
                    version, version == 10 ? " (Half-Life 1)" : ""};
    }
    return ByteReader{bytes, name}.read<Header>();
}

std::vector<Bone> read_bones(LinkedReader& reader, Table table) {
    std::vector<Bone> bones;
    for (const auto& record : reader.records<BoneRecord>(0, table)) {
        const auto& [x, y, z] = record.pose_to_bone;
        const auto& turn = record.rotation;
        const Bone bone{
            .name = reader.text(record.at, record.name),
            .parent = record.parent < 0 ? std::nullopt : std::optional<std::size_t>{record.parent},
            .reference = {record.position, unit_rotation(from_xyzw(turn))},
            .inverse_bind = {{x.w, y.w, z.w}, unit_rotation(glm::quat_cast(glm::transpose(glm::mat3{x, y, z})))},
            .record = record};
        if (record.parent >= std::ssize(bones) || !is_in_reach(bone.reference.position) ||
            !is_in_reach(bone.inverse_bind.position))
            throw Error{Code::file_damaged, "{} is damaged: its bone {} has no place.", reader.name(), bone.name};
        bones.push_back(bone);
    }
    return bones;
}

std::vector<std::vector<std::size_t>> read_skins(LinkedReader& reader, const Mdl& mdl) {
    const auto [count, offset] = mdl.header.skins;
    require_count(mdl, count, max_skins, "skins");
    require_count(mdl, mdl.header.slot_count, max_textures, "materials");
    std::vector<std::vector<std::size_t>> skins(std::max(count, 1));
    for (std::int64_t skin = 0; skin < count; ++skin) {
        for (const auto texture :
             reader.values<std::uint16_t>(2 * skin * mdl.header.slot_count, {mdl.header.slot_count, offset})) {
            std::ignore = checked_at(mdl.textures, texture, "texture");
            skins[skin].push_back(texture);
        }
    }
    return skins;
}

std::vector<BodyPart> read_body_parts(LinkedReader& reader, const Mdl& mdl) {
    std::vector<BodyPart> parts;
    for (const auto& record : reader.records<BodyPartRecord>(0, mdl.header.body_parts)) {
        auto& part = parts.emplace_back(BodyPart{reader.text(record.at, record.name), std::max(record.base, 1)});
        for (const auto& model : reader.records<SubModelRecord>(record.at, {record.model_count, record.models})) {
            part.models.push_back({{model.name.begin(), std::ranges::find(model.name, '\0')},
                                   model.vertex_bytes_before / sizeof(Vertex),
                                   reader.records<MeshRecord>(model.at, model.meshes)});
            for (const auto& mesh : part.models.back().meshes)
                std::ignore = checked_at(mdl.skins[0], mesh.slot, "material");
        }
    }
    return parts;
}

/// `cells` is the sequence's grid of animations, row by row.
std::vector<Blend> blends_of(const SequenceRecord& record, const std::vector<std::uint16_t>& cells) {
    const auto place_of_zero = [&](int axis) {
        const float along = record.parameter_start[axis] / (record.parameter_start[axis] - record.parameter_end[axis]);
        return record.parameters[axis] >= 0 && along > 0
                   ? std::min(along, 1.0F) * static_cast<float>(record.grid[axis] - 1)
                   : 0;
    };
    const Vec2 zero{place_of_zero(0), place_of_zero(1)};
    std::map<std::size_t, float> shares;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const auto nearness =
            glm::max(1.0F - glm::abs(Vec2{cell % record.grid[0], cell / record.grid[0]} - zero), 0.0F);
        if (nearness.x * nearness.y > 1e-4F) shares[cells[cell]] += nearness.x * nearness.y;
    }
    std::vector<Blend> blends{{shares.begin(), shares.end()}};
    std::set<std::size_t> seen;
    if (shares.size() == 1) seen.insert(shares.begin()->first);
    for (const auto animation : cells) {
        if (seen.insert(animation).second) blends.push_back({{animation, 1}});
    }
    return blends;
}

std::vector<Sequence> read_sequences(LinkedReader& reader, const Mdl& mdl) {
    std::vector<Sequence> sequences;
    for (const auto& record : reader.records<SequenceRecord>(0, mdl.header.sequences)) {
        const auto [columns, rows] = record.grid;
        if ((record.flags & motion::declared_only) != 0 || columns < 1 || rows < 1) continue;
        require_count(mdl, std::int64_t{columns} * rows, max_blends, "blends in one sequence");
        Sequence sequence{reader.text(record.at, record.name), reader.text(record.at, record.activity), record.flags};
        const auto cells = reader.values<std::uint16_t>(record.at, {columns * rows, record.blends});
        if (std::ranges::max(cells) >= mdl.animations.size()) continue;
        sequence.blends = blends_of(record, cells);
        // Sequences share these lists, so they are not counted against the file.
        sequence.bone_weights = record.bone_weights == 0
                                    ? std::vector(mdl.bones.size(), 1.0F)
                                    : reader.at(record.at + record.bone_weights).read_array<float>(mdl.bones.size());
        sequences.push_back(std::move(sequence));
    }
    return sequences;
}

}  // namespace

Mdl::Mdl(Buffer file, std::string file_name)
    : bytes(std::move(file)), name(std::move(file_name)), header(read_model_header(bytes, name)) {
    require_count(*this, header.bones.count, max_bones, "bones");
    require_count(*this, header.textures.count, max_textures, "materials");
    require_count(*this, header.texture_folders.count, max_textures, "material folders");
    auto links = reader();
    surface = links.text(0, header.surface);
    bones = read_bones(links, header.bones);
    if (bones.empty()) throw Error{Code::file_damaged, "{} is damaged: it has no bones.", name};
    for (const auto& texture : links.records<TextureRecord>(0, header.textures))
        textures.push_back(links.text(texture.at, texture.name));
    for (const auto offset : links.values<Offset>(0, header.texture_folders))
        texture_folders.push_back(links.text(0, offset));
    skins = read_skins(links, *this);
    body_parts = read_body_parts(links, *this);
    require_count(*this, header.flex_names.count, max_flexes, "flexes");
    for (std::int64_t at = header.flex_names.offset; const auto offset : links.values<Offset>(0, header.flex_names))
        flex_names.push_back(links.text(std::exchange(at, at + 4), offset));
    animations = links.records<AnimationRecord>(0, header.animations);
    sequences = read_sequences(links, *this);
    require_count(*this, header.includes.count, max_includes, "included models");
    for (const auto& include : links.records<IncludeRecord>(0, header.includes))
        includes.push_back(links.text(include.at, include.path));
    blocks = links.values<BlockRecord>(0, header.blocks);
    if (blocks.size() > 1) block_file = links.text(0, header.block_file);
}

bool Mdl::has_meshes() const {
    return std::ranges::any_of(body_parts, [](const BodyPart& part) {
        return std::ranges::any_of(part.models, [](const SubModel& model) { return !model.meshes.empty(); });
    });
}

void require_companion(const Mdl& mdl, std::uint32_t checksum, std::string_view file) {
    if (checksum == mdl.header.checksum) return;
    throw Error{Code::file_damaged,
                "{} is from another compile than {}: its checksum is {:08x}, not {:08x}.",
                file,
                mdl.name,
                checksum,
                mdl.header.checksum};
}

}  // namespace dh::source::studio
