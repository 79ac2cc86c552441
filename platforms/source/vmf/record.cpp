#include "core/archive/decompress.hpp"
#include "core/archive/deflate.hpp"
#include "core/base/base64.hpp"
#include "core/base/byte_reader.hpp"
#include "platforms/source/vmf/map.hpp"

namespace dh::source::vmf {

namespace {

/// docs/minecraft.md gives the layout.
struct RecordHead {
    std::uint32_t version = 1;
    std::uint32_t size = 0;
    std::uint32_t crc = 0;
    std::uint32_t is_mirrored = 0;
    double scale = 0;
    voxels::Index3 centre{0};
    std::uint32_t materials = 0;
    std::uint64_t solids = 0;
};

constexpr auto record_name = "The VMF's record of its blocks";

}  // namespace

std::string encode_record(const Map& map, bool is_mirrored, Bytes schematic) {
    RecordHead head{.is_mirrored = is_mirrored ? 1U : 0U,
                    .scale = map.scale,
                    .centre = map.centre,
                    .materials = static_cast<std::uint32_t>(map.materials.size())};
    Buffer body;
    for (const auto& material : map.materials) body.append(material.name + '\0' + material.block + '\0');
    for (const auto& entity : map.entities) {
        if (entity.kind != "worldspawn" && entity.kind != "func_detail") continue;
        body.append(bytes_of(entity.solids));
        head.solids += entity.solids.size();
    }
    body.append(schematic);
    head.size = static_cast<std::uint32_t>(body.size());
    head.crc = archive::crc32_of(body);
    Buffer record;
    record.put(head);
    archive::append_deflated(record, body, archive::Piece::last);
    return to_base64(record);
}

Record decode_record(std::string_view text) {
    const archive::Blob packed{from_base64(text), record_name};
    const auto head = ByteReader{packed.head(sizeof(RecordHead)), record_name}.read<RecordHead>();
    if (head.version != RecordHead{}.version)
        throw Error{Code::unsupported_version, "{} is of version {}.", record_name, head.version};
    const auto body =
        archive::decode_deflate(packed.slice(sizeof head, packed.size() - sizeof head, record_name), head.size, {});
    Record record{{.scale = head.scale, .centre = head.centre}, head.is_mirrored != 0};
    ByteReader reader{body, record_name};
    while (record.map.materials.size() < head.materials)
        record.map.materials.push_back(
            {.name = std::string{reader.read_c_string()}, .block = std::string{reader.read_c_string()}});
    const auto& solids =
        record.map.entities.emplace_back(Entity{.solids = reader.read_array<Solid>(head.solids)}).solids;
    const auto is_wrong = [&](const Solid& solid) { return std::ranges::max(solid.look) >= head.materials; };
    const bool has_scale = head.scale >= 1e-4 && head.scale <= 1e6;
    if (archive::crc32_of(body) != head.crc || !has_scale ||
        !voxels::Cuboid{.upper = voxels::Index3{INT16_MAX}}.holds(head.centre) || std::ranges::any_of(solids, is_wrong))
        throw Error{Code::file_damaged, "{} is damaged.", record_name};
    record.schematic = Buffer{reader.take(reader.remaining())};
    return record;
}

}  // namespace dh::source::vmf
