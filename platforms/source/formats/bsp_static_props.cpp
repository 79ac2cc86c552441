#include "platforms/source/formats/bsp_static_props.hpp"

#include <algorithm>

namespace dh::source::bsp {

namespace {

constexpr std::size_t max_props = 1 << 20;

/// Where a record has what its head lacks, or 0. Games give one version number to several of these.
struct PropLayout {
    std::uint16_t version;
    std::size_t size;
    std::size_t highest_directx = 0;
    std::size_t flags = 0;
    std::size_t color = 0;
    std::size_t scale = 0;
};

constexpr auto prop_layouts = std::to_array<PropLayout>({
    {4, 56},
    {5, 60},
    {6, 64, 62},
    {7, 68, 62, 0, 64},
    {7, 72, 62, 64},  // Source 2013, as is the next but two.
    {8, 68, 0, 0, 64},
    {9, 72, 0, 0, 64},
    {10, 72, 62, 64},
    {10, 76, 0, 0, 64},
    {11, 76, 0, 0, 64},
    {11, 80, 0, 0, 64, 76},
});

PropLayout find_layout(const File& map, std::uint16_t version, std::size_t bytes, std::size_t count) {
    // Black Mesa's goes on from Source 2013's, and CS:GO's maps have a later version.
    if (version == 11 && map.version() == 20 && (bytes == 76 * count || bytes == 80 * count))
        return {11, bytes / count, 62, 64, 72};
    const auto layout = std::ranges::find_if(
        prop_layouts, [&](const PropLayout& known) { return known.version == version && known.size == bytes / count; });
    if (layout != prop_layouts.end()) return *layout;
    throw Error{Code::unsupported_version,
                "The static props are of version {} in records of {} bytes, which is no known layout.", version,
                bytes / count};
}

StaticProp read_prop(ByteReader record, const PropLayout& layout) {
    StaticProp prop{record.read<StaticPropHead>()};
    prop.flags = layout.flags == 0 ? prop.short_flags : record.seek(layout.flags).read<std::uint32_t>();
    if (layout.color != 0) prop.color = record.seek(layout.color).read<image::Rgba>();
    if (layout.scale != 0) prop.scale = record.seek(layout.scale).read<float>();
    if (layout.highest_directx != 0) {
        const auto level = record.seek(layout.highest_directx).read<std::uint16_t>();
        prop.is_for_old_cards = level != 0 && level < 90;
    }
    return prop;
}

}  // namespace

std::vector<std::string> read_model_names(ByteReader& reader) {
    std::vector<std::string> names;
    for (const auto& name : reader.read_array<std::array<char, model_name_size>>(reader.read<std::uint32_t>()))
        names.emplace_back(name.begin(), std::ranges::find(name, '\0'));
    return names;
}

StaticProps read_static_props(const File& map) {
    constexpr auto what = "The static prop lump";
    const auto lump = map.read_game_lump("sprp");
    if (!lump || lump->bytes.empty()) return {};
    ByteReader reader{lump->bytes, what};
    StaticProps result{read_model_names(reader)};
    reader.skip(reader.read<std::uint32_t>() * 2ULL);

    const auto count = reader.read<std::uint32_t>();
    if (count == 0) return {};
    if (count > max_props)
        throw Error{Code::limit_exceeded, "The map has {} props; the limit is {}.", count, max_props};
    const auto layout = find_layout(map, lump->version, reader.remaining(), count);
    while (result.props.size() < count) {
        const auto& prop = result.props.emplace_back(read_prop({reader.take(layout.size), what}, layout));
        std::ignore = checked_at(result.models, prop.model, "static prop model");
    }
    return result;
}

}  // namespace dh::source::bsp
