#include "daemon/pipelines/block_output.hpp"

#include "core/image/png.hpp"
#include "daemon/pipelines/caller.hpp"
#include "platforms/minecraft/old_ids.hpp"

namespace dh::daemon::pipelines {

bool is_schematic(protocol::ConvertFormat format) {
    return format != protocol::ConvertFormat::vmf && format != protocol::ConvertFormat::glb;
}

std::optional<protocol::ConvertFormat> wanted_format(const protocol::ConvertOptions& options) {
    using enum protocol::ConvertFormat;
    const auto ending = options.out ? format_named_by(options, *options.out) : "";
    for (const auto named : {mcedit, sponge, litematic, structure, vmf, glb}) {
        if (ending != ending_of(named)) continue;
        const auto format = options.format.value_or(named);
        if (format != named && !(is_schematic(format) && is_schematic(named)))
            throw Error{Code::usage, "--format {} cannot be written to a {} file.", name_of(format), ending};
        return format;
    }
    if (ending.empty()) return options.format;
    throw Error{Code::usage,
                "Nothing is written as {}. A level becomes a schematic; a build also a .vmf or a .glb, with --obj "
                "for an OBJ beside it.",
                ending};
}

void require_within_max_cells(const minecraft::Schematic& schematic, std::string_view name,
                              const protocol::ConvertOptions& options) {
    if (const auto cells = schematic.cells.cells(); cells > options.max_cells.value_or(cells))
        throw Error{Code::limit_exceeded, "{} has {} cells, over --max-cells. Choose a part with --bounds.", name,
                    cells};
}

void describe_blocks(const minecraft::Schematic& schematic, protocol::ConvertResult& result) {
    const glm::vec<3, std::uint64_t> size{schematic.cells.size()};
    result.size = {size.x, size.y, size.z};
    if (const auto origin = schematic.origin) result.origin = {origin->x, origin->y, origin->z};
    for (std::size_t place = 0; place < schematic.palette.size(); ++place) {
        const auto& state = schematic.palette[place];
        const auto count = schematic.counts[place];
        if (count == 0 || state.is_air()) continue;
        result.blocks += count;
        result.block_counts[std::string{state.short_name()}] += count;
        if (state.name.ends_with("_slab")) result.slabs += count;
        if (state.name.ends_with("_stairs")) result.stairs += count;
    }
}

std::string commonest(const std::map<std::string, std::uint64_t>& counts) {
    constexpr std::size_t most = 5;
    std::vector<std::pair<std::string, std::uint64_t>> sorted{counts.begin(), counts.end()};
    std::ranges::stable_sort(sorted, std::greater{}, [](const auto& one) { return one.second; });
    std::vector<std::string> names;
    for (const auto& [name, count] : std::span{sorted}.first(std::min(most, sorted.size())))
        names.push_back(fmt::format("{} ({})", name, count));
    return join(names, ", ") + (sorted.size() > most ? fmt::format(" and {} more", sorted.size() - most) : "");
}

std::string write_blocks(minecraft::Schematic& schematic, protocol::ConvertFormat format, LevelFiles& files,
                         protocol::ConvertResult& result) {
    auto& progress = files.progress();
    if (format == protocol::ConvertFormat::mcedit) result.substituted = minecraft::give_old_ids(schematic);
    if (const auto lost = result.blocks - schematic.blocks(); lost > 0) {
        result.skipped["newerBlocks"] = lost;
        result.blocks -= lost;
    }
    if (!result.substituted.empty())
        progress.warnings().add(
            "newerBlock", result.name,
            "These have no id from before 1.13, and became the nearest block that has, or air where none is near: {}. "
            "A .schem keeps them.",
            commonest(result.substituted));
    const auto bytes = minecraft::write_schematic(schematic, format, result.name, progress.stop());
    result.out = to_text(files.write(files.options().out, result.name, ending_of(format), bytes));
    write_preview(schematic, files, result);
    return counted(bytes.size(), "byte");
}

void write_preview(const minecraft::Schematic& schematic, LevelFiles& files, protocol::ConvertResult& result) {
    if (!files.options().preview) return;
    const auto picture = minecraft::draw_preview(schematic);
    result.preview = to_text(
        files.write(files.options().preview, result.name, ".png", image::encode_png(image::opaque_picture(picture))));
}

}  // namespace dh::daemon::pipelines
