#include <set>

#include "platforms/levels/lumps.hpp"

namespace dh::levels {

namespace {

/// Brushes that are found through the leaves of each model's tree.
struct BrushTree {
    Table planes;
    Table nodes;
    Table leaves;
    Table leaf_brushes;
    Table models;
    Table brushes;
    Table sides;
    bool is_wide = false;
    /// Where a leaf has its first brush.
    std::size_t leaf_offset = 0;
    std::function<level::MaterialId(std::int64_t)> material_of;

    [[nodiscard]] std::set<std::int64_t> brushes_of(std::size_t model) const {
        std::set<std::int64_t> found;
        std::set<std::int32_t> seen;
        for (std::vector waiting{models.at<std::int32_t>(static_cast<std::int64_t>(model), 36)}; !waiting.empty();) {
            const auto node = waiting.back();
            waiting.pop_back();
            if (!seen.insert(node).second) continue;
            if (node >= 0) {
                waiting.insert(waiting.end(), {nodes.at<std::int32_t>(node, 4), nodes.at<std::int32_t>(node, 8)});
                continue;
            }
            for (const auto at : numbers_from(index_at(leaves, ~node, leaf_offset, 0, is_wide),
                                              index_at(leaves, ~node, leaf_offset, 1, is_wide)))
                found.insert(index_at(leaf_brushes, at, 0, 0, is_wide));
        }
        return found;
    }

    void add_all(Reading& reading, std::string_view entities) const {
        reading.add_entities(entities, [&](std::size_t model, const level::Keys& entity) {
            const auto origin = level::vector_in(entity["origin"]);
            for (const auto brush : brushes_of(model)) {
                const auto [first, count, contents] = brushes.at<std::array<std::int32_t, 3>>(brush);
                std::vector<level::Side> own;
                for (const auto side : numbers_from(first, count)) {
                    const auto info = index_at(sides, side, 0, 1, is_wide);
                    own.push_back({moved(planes.at<Vec4>(index_at(sides, side, 0, 0, is_wide)), origin),
                                   info < 0 || info == UINT16_MAX ? level::Level::hidden_material : material_of(info)});
                }
                reading.add_brush(own, level::substance_of_contents(contents, is_strata));
            }
        });
    }

    bool is_strata = false;
};

std::optional<Vec3> color_of_wal(const archive::FileStack& files, const std::string& name) {
    const auto texture = files.find("textures/" + name + ".wal");
    const auto colors = files.find("pics/colormap.pcx");
    if (!texture || !colors || colors->file.size() < 768) return std::nullopt;
    const auto bytes = texture->file.open({}).read_all();
    const auto [width, height, offset] = ByteReader{bytes, name}.seek(32).read<std::array<std::uint32_t, 3>>();
    return level::mean_of_indexed(ByteReader{bytes, name}.seek(offset).take(std::uint64_t{width} * height),
                                  colors->file.open({}).read(colors->file.size() - 768, 768));
}

}  // namespace

void read_quake2_bsp(Reading& reading) {
    Lumps lumps{reading.file};
    const bool is_wide = chars_of(lumps.listed_at(8, 19).head().take(4)) == "QBSP";
    reading.kind = "Quake 2 BSP";
    const auto infos = lumps.table(5, 76, "texture");
    const auto material_of = [&](std::int64_t info) {
        const auto name = lower(infos.text<32>(info, 40));
        const auto id = reading.texture(
            name, (infos.at<std::uint32_t>(info, 32) & 4) != 0 ? std::optional{level::Substance::sky} : std::nullopt);
        reading.level.materials[id].color = [&reading, name] { return color_of_wal(reading.content(), name); };
        return id;
    };
    const BrushTree tree{lumps.table(1, 20, "plane"),
                         lumps.table(4, is_wide ? 44 : 28, "node"),
                         lumps.table(8, is_wide ? 52 : 28, "leaf"),
                         lumps.table(10, is_wide ? 4 : 2, "brush"),
                         lumps.table(13, 48, "model"),
                         lumps.table(14, 12, "brush"),
                         lumps.table(15, is_wide ? 8 : 4, "side"),
                         is_wide,
                         is_wide ? 44U : 24U,
                         material_of};
    tree.add_all(reading, lumps.text(0));
}

void read_strata_bsp(Reading& reading) {
    Lumps lumps{reading.file};
    lumps.listed_at(8, 64, Lumps::Order::offset_first, 16);
    reading.kind = "Strata Source BSP";
    if (lumps.text(1).starts_with("LZMA") || !lumps.text(26).empty())
        throw Error{
            Code::unsupported_version,
            "{} is a Strata Source map that is packed or has displacements, which is not read. Convert its VMF.",
            reading.file.name()};
    const auto infos = lumps.table(6, 72, "texture");
    const auto textures = lumps.table(2, 32, "texture");
    const auto names = lumps.table(43, 1, "name");
    const auto name_offsets = lumps.table(44, 4, "name");
    const auto material_of = [&](std::int64_t info) {
        const auto texture = infos.at<std::int32_t>(info, 68);
        const auto offset = name_offsets.at<std::uint32_t>(textures.at<std::int32_t>(texture, 12));
        const auto id = reading.texture(lower(ByteReader{names.bytes(), "A name"}.seek(offset).read_c_string()));
        reading.level.materials[id].color = level::known_color(textures.at<Vec3>(texture));
        return id;
    };
    const BrushTree tree{lumps.table(1, 20, "plane"),
                         lumps.table(5, 48, "node"),
                         lumps.table(10, 56, "leaf"),
                         lumps.table(17, 4, "brush"),
                         lumps.table(14, 48, "model"),
                         lumps.table(18, 12, "brush"),
                         lumps.table(19, 16, "side"),
                         true,
                         44,
                         material_of,
                         true};
    tree.add_all(reading, lumps.text(0));
}

}  // namespace dh::levels
