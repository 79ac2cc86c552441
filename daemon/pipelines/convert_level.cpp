#include "daemon/pipelines/convert_level.hpp"

#include <ranges>

#include "core/base/parallel.hpp"
#include "daemon/pipelines/block_output.hpp"
#include "daemon/pipelines/bounds.hpp"
#include "daemon/pipelines/convert_build.hpp"
#include "daemon/pipelines/level_formats.hpp"
#include "daemon/pipelines/unused_options.hpp"
#include "platforms/minecraft/build_schematic.hpp"
#include "platforms/minecraft/old_ids.hpp"
#include "platforms/minecraft/restore.hpp"

namespace dh::daemon::pipelines {

namespace {

using protocol::ConverterName;
using protocol::ConvertFormat;
using protocol::ConvertOptions;

level::Wanted wanted_by(const ConvertOptions& options) {
    const bool keeps_doors = options.alias && options.alias != ConverterName::t3d2mc;
    return {.clips = options.clip || options.keeps_tools(),
            .tools = options.keeps_tools(),
            .sky = options.sky || options.include_tools || options.no_sky_open,
            .hidden_brushes = options.alias != ConverterName::map2mc || options.keeps_tools(),
            .liquids = options.keeps_liquids(),
            .entities = options.keeps_entities(),
            .doors = options.movers || keeps_doors,
            .props = !options.no_props,
            .non_solid = options.alias || options.keeps_tools(),
            .skybox = options.skybox || options.alias,
            .surface_materials = !options.no_surface_materials,
            .source = !options.bounds && !options.blocks && !options.palette && !options.no_slabs &&
                      !options.keeps_tools() && !options.sky && options.keeps_liquids() && options.keeps_entities(),
            .source_scale = options.scale,
            .source_mirrored = options.is_mirrored(),
            .is_carved = options.world == protocol::WorldKind::solid,
            .most_transparency = static_cast<float>(options.alpha),
            .only_colliding = options.no_collide,
            .sprites = options.sprites || options.sprites_blocking,
            .only_blocking_sprites = options.sprites_blocking,
            .sprite_thickness = static_cast<float>(options.sprite_thickness.value_or(options.scale.value_or(128) / 2))};
}

class LevelConverter {
public:
    explicit LevelConverter(LevelFiles& files) : files_(files) {}

    protocol::ConvertResult run() && {
        if (!is_schematic(format_))
            throw Error{Code::usage, "A level converts to a schematic. That converts to a VMF or a GLB."};
        warn_of_unused(options_, Conversion::level_to_blocks, progress_.warnings());
        minecraft::BlockChooser chooser{options_, files_.text_of(options_.blocks, "blocks"),
                                        files_.text_of(options_.palette, "palette"), format_ == ConvertFormat::mcedit,
                                        progress_.warnings()};
        progress_.plan(options_.list || options_.info ? 1 : 3);
        progress_.run_step("read", [&] { return read(); });
        if (options_.list) return std::move(result_);
        auto schematic = reading_.source ? restored(*reading_.source, chooser) : voxelized(chooser);
        if (!schematic) return std::move(result_);
        describe_blocks(*schematic, result_);
        if (options_.info) return std::move(result_);
        if (result_.blocks == 0)
            throw Error{Code::wrong_format, "{} fills no block at --scale {:g}. Try a smaller one.", result_.name,
                        result_.scale};
        progress_.finish_step(counted(result_.blocks, "block"));
        progress_.run_step("write", [&] { return write_blocks(*schematic, format_, files_, result_); });
        return std::move(result_);
    }

private:
    std::optional<minecraft::Schematic> restored(const level::Source& source, minecraft::BlockChooser& chooser) {
        result_.scale = source.scale;
        if (!options_.info) progress_.start_step("restore");
        for (const auto& [material, block] : source.blocks) {
            if (minecraft::find_block(block) != nullptr ||
                minecraft::old_id_of(minecraft::BlockState::of(block)).id != 0)
                chooser.prefer(material, block);
        }
        choose_blocks(chooser);
        result_.skipped.erase("doors");
        auto schematic = minecraft::restore_build(std::move(level_), source, choices_, progress_.stop());
        require_within_max_cells(schematic, result_.name, options_);
        return schematic;
    }

    /// Nothing for `--info`.
    std::optional<minecraft::Schematic> voxelized(const minecraft::BlockChooser& chooser) {
        const auto placement = place();
        if (options_.info) {
            choose_blocks(chooser);
            return std::nullopt;
        }
        progress_.start_step("voxelize");
        solidify_replaced_liquids(chooser);
        std::optional<voxels::Grid> cells;
        in_parallel({[&] { cells = voxelize(placement); }, [&] { choose_blocks(chooser); }});
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): in_parallel has set it, or thrown.
        auto schematic = build(*cells, placement);
        schematic.data_version = chooser.data_version();
        return schematic;
    }

    std::string read() {
        reading_.name = valid_utf8(to_text(files_.input().stem()));
        reading_.pick = options_.map.value_or("");
        reading_.pick_number = options_.bsp;
        reading_.lists_only = options_.list;
        reading_.companions = [&](auto endings) { return files_.companions(endings); };
        reading_.content = [&]() -> auto& { return files_.content(); };
        read_level(reading_);
        if (auto& rock = level_.rock) {
            const bool keeps_all = options_.no_shell || options_.alias == ConverterName::bsp2mc;
            *rock = {options_.shell.value_or(keeps_all ? 0 : rock->shell), options_.pad ? options_.pad : rock->pad};
        }
        result_ = {.name = reading_.name, .kind = reading_.kind, .maps = reading_.maps, .skipped = reading_.skipped};
        if (options_.explain || options_.info) result_.notes = reading_.notes;
        return fmt::format("{}, {}", counted(level_.solids.size(), "solid"),
                           counted(level_.surfaces.size(), "surface"));
    }

    [[nodiscard]] std::optional<Box> region() const {
        if (!options_.bounds) return std::nullopt;
        const auto [one, other] = corners_in(*options_.bounds);
        return Box::around(std::array{level_.from_own(one) * level_.units, level_.from_own(other) * level_.units});
    }

    voxels::Placement place() {
        result_.scale = options_.scale.value_or(level_.usual_scale);
        const auto at_scale = [&, box = region()](double scale) {
            if (const auto placement = voxels::place_grid(level_, scale * level_.units, box)) return *placement;
            std::string counts;
            for (const auto& [kind, count] : reading_.skipped)
                counts += fmt::format(" Left out as {}: {}.", kind, count);
            throw Error{Code::wrong_format, "{} has no geometry that can be read{}.{}", reading_.file.name(),
                        box ? " within --bounds" : "", counts};
        };
        const auto limit =
            std::min(minecraft::most_cells,
                     static_cast<double>(options_.max_cells.value_or(options_.alias ? 8'000'000 : UINT64_MAX)));
        const auto fits = [&](const voxels::Placement& one) {
            return one.cells() <= limit && std::max({one.size.x, one.size.y, one.size.z}) <= minecraft::longest_side;
        };
        auto placement = at_scale(result_.scale);
        if (!fits(placement)) {
            auto scale = result_.scale * std::cbrt(std::max(1.0, placement.cells() / limit));
            for (int tries = 0; tries == 0 || (tries < 400 && !fits(at_scale(scale))); ++tries) {
                const auto step = std::pow(10, std::floor(std::log10(scale)) - 1);
                scale = (std::floor(scale / step + 1e-6) + 1) * step;
            }
            const auto fault = fmt::format(
                "{} would be {:.0f} x {:.0f} x {:.0f} blocks, over the limit of {:.0f} cells or {} a side.",
                reading_.name, placement.size.x, placement.size.y, placement.size.z, limit, minecraft::longest_side);
            placement = at_scale(result_.scale = scale);
            if (options_.scale || options_.max_cells || options_.alias || !fits(placement))
                throw Error{Code::limit_exceeded, "{} It fits with --scale {:g}.", fault, scale};
            progress_.warnings().add("scaledDown", reading_.name, "{} It is converted at --scale {:g}.", fault, scale);
        }
        for (int axis = 0; axis < 3; ++axis) result_.size.push_back(static_cast<std::uint64_t>(placement.size[axis]));
        return placement;
    }

    /// A liquid that the user gave a block fills its place, as slime does.
    void solidify_replaced_liquids(const minecraft::BlockChooser& chooser) {
        for (auto& material : level_.materials) {
            if (material.substance >= level::Substance::water &&
                !is_one_of(chooser.choose(material).whole.name, {"water", "lava"}))
                material.substance = level::Substance::slime;
        }
    }

    void choose_blocks(const minecraft::BlockChooser& chooser) {
        choices_.resize(level_.materials.size());
        parallel_for(choices_.size(), [&](std::size_t id) {
            throw_if_canceled(progress_.stop());
            choices_[id] = chooser.choose(level_.materials[id]);
        });
        std::vector<std::string> unmatched;
        for (const auto& [material, choice] : std::views::zip(level_.materials, choices_)) {
            if (material.substance != level::Substance::drawn) continue;
            result_.materials[valid_utf8(material.name)] = choice.whole.name;
            if (choice.is_fallback) unmatched.push_back(valid_utf8(material.name));
        }
        if (unmatched.empty()) return;
        std::ranges::sort(unmatched);
        result_.notes.push_back(
            fmt::format("{} with no colour or telling name became {}; --blocks can name others for {}{}",
                        counted(unmatched.size(), "texture"), options_.default_block,
                        join(unmatched | std::views::take(5) | std::ranges::to<std::vector>(), ", "),
                        unmatched.size() > 5 ? " and the rest" : ""));
        result_.unmatched = std::move(unmatched);
    }

    [[nodiscard]] voxels::Grid voxelize(const voxels::Placement& placement) const {
        const auto& stop = progress_.stop();
        auto cells = voxels::widen_openings(voxels::voxelize(level_, placement, stop), stop);
        if (!level_.rock) return cells;
        return voxels::trim_rock(cells, level_, level_.rock->shell, stop);
    }

    minecraft::Schematic build(const voxels::Grid& cells, const voxels::Placement& placement) {
        minecraft::BuildOptions how{.has_shapes = !options_.no_slabs, .is_mirrored = options_.is_mirrored()};
        if (level_.start) how.start = placement.place(*level_.start);
        for (const auto light : level_.lights) {
            if (!options_.no_lights) how.lights.push_back(placement.place(light));
        }
        how.on_flattened = [&](level::MaterialId id) {
            const auto name = valid_utf8(level_.materials[id].name);
            if (choices_[id].is_users)
                progress_.warnings().add("flattened", name,
                                         "{} has no slabs or stairs, so the slopes of {} are whole blocks.",
                                         choices_[id].whole.name, name);
        };
        return minecraft::build_schematic(cells, choices_, how, progress_.stop());
    }

    LevelFiles& files_;
    const ConvertOptions& options_ = files_.options();
    Progress& progress_ = files_.progress();
    ConvertFormat format_ =
        wanted_format(options_).value_or(options_.alias ? ConvertFormat::mcedit : ConvertFormat::sponge);
    level::Reading reading_{archive::Blob::of_file(files_.input(), to_text(files_.input().filename())), progress_,
                            wanted_by(options_)};
    level::Level& level_ = reading_.level;
    std::vector<minecraft::BlockChoice> choices_;
    protocol::ConvertResult result_;
};

}  // namespace

protocol::ConvertResult convert_level(const ConvertOptions& options, WarmState& warm, Progress& progress) {
    if (options.file.empty() && !options.dump_materials) throw Error{Code::usage, "Name the file to convert."};
    if (options.sky_open && options.no_sky_open)
        throw Error{Code::usage, "Give --sky-open or --no-sky-open, not both."};
    LevelFiles files{options, warm, progress};
    const bool has_build = !options.dump_materials && is_build(files.input());
    if (!options.dump_materials && !has_build && options.alias == ConverterName::mc2source)
        throw Error{Code::wrong_format, "{} is no schematic or world of Minecraft.", to_text(files.input().filename())};
    auto result = options.dump_materials ? dump_materials(files)
                  : has_build            ? convert_build(files)
                                         : LevelConverter{files}.run();
    result.warnings = progress.warnings().all();
    return result;
}

}  // namespace dh::daemon::pipelines
