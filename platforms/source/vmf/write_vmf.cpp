#include <fmt/compile.h>

#include "core/voxels/mesh.hpp"
#include "platforms/source/vmf/map.hpp"

namespace dh::source::vmf {

namespace {

using voxels::Index3;

std::string source_point(Index3 point) {
    return fmt::format("{} {} {}", point.x, -point.z, point.y);
}

class VmfWriter {
public:
    explicit VmfWriter(const Map& map) : map_(map) {
        for (const auto& material : map.materials) {
            auto& sides = side_endings_.emplace_back();
            for (std::size_t side = 0; side < 6; ++side) {
                const auto [right, down] = voxels::texture_axes(side);
                sides[side] = fmt::format(
                    "\t\t\t\"material\" \"{0}\"\n\t\t\t\"uaxis\" \"[{1} 0] {3:g}\"\n\t\t\t\"vaxis\" \"[{2} 0] {3:g}\"\n"
                    "\t\t\t\"rotation\" \"0\"\n\t\t\t\"lightmapscale\" \"{4}\"\n\t\t\t\"smoothing_groups\" "
                    "\"0\"\n\t\t}}\n",
                    material.name, source_point(right), source_point(down), material.scale, map.units_a_luxel);
            }
        }
    }

    Buffer write(std::string_view record) && {
        constexpr std::size_t bytes_a_solid = 2048;
        std::size_t solids = 0;
        for (const auto& entity : map_.entities) solids += entity.solids.size();
        out_.reserve(bytes_a_solid * solids + 2 * record.size());
        out_.append("versioninfo\n{\n");
        for (const auto& [key, value] : {std::pair{"editorversion", "400"},
                                         {"editorbuild", "8864"},
                                         {"mapversion", "1"},
                                         {"formatversion", "100"},
                                         {"prefab", "0"}})
            put_key(key, value);
        out_.append(
            "}\nvisgroups\n{\n\tvisgroup\n\t{\n\t\t\"name\" \"Minecraft blocks (keep hidden)\"\n\t\t\"visgroupid\" "
            "\"1\"\n\t\t\"color\" \"96 160 64\"\n\t}\n}\n");
        for (const auto& entity : map_.entities) {
            open(entity);
            for (const auto& solid : entity.solids) put_solid(solid);
            out_.append("}\n");
        }
        put_record(record);
        return std::move(out_);
    }

private:
    void put_key(std::string_view key, std::string_view value) {
        out_.append(fmt::format("\t\"{}\" \"{}\"\n", key, value));
    }

    void open(const Entity& entity) {
        out_.append(entity.kind == "worldspawn" ? "world\n{\n" : "entity\n{\n");
        put_key("id", std::to_string(++object_id_));
        put_key("classname", entity.kind);
        for (const auto& [key, value] : entity.keys) put_key(key, value);
        if (entity.origin) put_key("origin", source_point(*entity.origin));
    }

    void put_solid(const Solid& solid) {
        out_.append(fmt::format("\tsolid\n\t{{\n\t\t\"id\" \"{}\"\n", ++object_id_));
        for (std::size_t side = 0; side < 6; ++side) {
            const auto [c, b, a, unused] = voxels::corners_of(solid.box, side);
            std::array<char, 192> text{};
            auto* end = fmt::format_to(
                text.data(),
                FMT_COMPILE(
                    "\t\tside\n\t\t{{\n\t\t\t\"id\" \"{}\"\n\t\t\t\"plane\" \"({} {} {}) ({} {} {}) ({} {} {})\"\n"),
                ++side_id_, a.x, -a.z, a.y, b.x, -b.z, b.y, c.x, -c.z, c.y);
            out_.append(std::string_view{text.data(), end});
            out_.append(side_endings_[solid.look[side]][side]);
        }
        out_.append("\t}\n");
    }

    /// In values that are short enough for Hammer. Were the group shown, an `info_null` would still do nothing.
    void put_record(std::string_view record) {
        constexpr std::size_t value_size = 240;
        constexpr std::size_t keys_an_entity = 200;
        for (std::size_t number = 0; number * value_size < record.size();) {
            Entity holder{"info_null", {}, {}, map_.entities.back().origin.value_or(Index3{0})};
            for (; holder.keys.size() < keys_an_entity && number * value_size < record.size(); ++number)
                holder.keys.emplace_back(fmt::format("{}{:06}", record_key, number),
                                         record.substr(number * value_size, value_size));
            out_.append("hidden\n{\n");
            open(holder);
            out_.append(
                "\teditor\n\t{\n\t\t\"visgroupid\" \"1\"\n\t\t\"visgroupshown\" \"0\"\n\t\t\"visgroupautoshown\" "
                "\"1\"\n\t}\n}\n}\n");
        }
    }

    const Map& map_;
    /// What follows a side's plane, by its material and its way.
    std::vector<std::array<std::string, 6>> side_endings_;
    Buffer out_;
    int object_id_ = 0;
    int side_id_ = 0;
};

}  // namespace

Buffer write_vmf(const Map& map, std::string_view record) {
    return VmfWriter{map}.write(record);
}

}  // namespace dh::source::vmf
