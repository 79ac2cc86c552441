#include "daemon/pipelines/convert_build.hpp"

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "core/voxels/reach.hpp"
#include "daemon/pipelines/block_looks.hpp"
#include "daemon/pipelines/block_output.hpp"
#include "daemon/pipelines/bounds.hpp"
#include "daemon/pipelines/unused_options.hpp"
#include "platforms/gltf/block_mesh.hpp"
#include "platforms/levels/write_obj.hpp"
#include "platforms/minecraft/block_data.hpp"
#include "platforms/minecraft/kinds.hpp"
#include "platforms/minecraft/read_schematic.hpp"

namespace dh::daemon::pipelines {

namespace {

namespace vmf = source::vmf;
using protocol::ConvertFormat;
using voxels::Cuboid;
using voxels::Index3;

/// Both corners are inside.
std::optional<Cuboid> box_of(const std::optional<std::string>& bounds) {
    if (!bounds) return std::nullopt;
    const auto [one, other] = corners_in(*bounds);
    return Cuboid{Index3{glm::floor(glm::min(one, other))}, Index3{glm::floor(glm::max(one, other))} + 1};
}

std::string faults_of(const vmf::Map& map) {
    std::vector<std::string> faults;
    for (const auto& [name, count, most] : vmf::limits_of(map)) {
        if (count > most) faults.push_back(fmt::format("{} {} of at most {}", name, count, most));
    }
    return join(faults, ", ");
}

class BuildConverter {
public:
    explicit BuildConverter(LevelFiles& files) : files_(files) {}

    protocol::ConvertResult run() && {
        const bool stays_schematic = is_schematic(format_);
        if (stays_schematic && (options_.is_mirrored() || options_.obj))
            throw Error{Code::usage, "--mirror and --obj do not apply from one schematic to another."};
        warn_of_unused(options_, stays_schematic ? Conversion::blocks_to_blocks : Conversion::blocks_to_shapes,
                       progress_.warnings());
        progress_.plan((stays_schematic ? 2 : 3) - (options_.info ? 1 : 0));
        progress_.start_step("read");
        auto [blocks, corner] = read();
        progress_.finish_step(counted(result_.blocks, "block"));
        if (options_.list) return std::move(result_);
        if (stays_schematic) {
            if (!options_.info)
                progress_.run_step("write", [&, &own = blocks] { return write_blocks(own, format_, files_, result_); });
        } else {
            format_ == ConvertFormat::vmf ? convert_to_map(blocks, corner) : convert_to_glb(blocks);
        }
        return std::move(result_);
    }

private:
    minecraft::Placed read() {
        const auto& input = files_.input();
        const auto box = box_of(options_.bounds);
        const bool is_world = minecraft::regions_of(input).has_value();
        const auto named = is_world && lower(to_text(input.filename())) == "level.dat" ? input.parent_path() : input;
        result_.name = valid_utf8(to_text(os::is_folder(named) ? named.filename() : named.stem()));
        auto found = is_world
                         ? minecraft::read_world(input, box, stop_)
                         : minecraft::read_schematic(archive::Blob::of_file(input, to_text(input.filename())), stop_);
        auto& placed = found.blocks;
        const Cuboid whole{placed.corner, placed.corner + placed.schematic.cells.size()};
        Cuboid part{glm::max(whole.lower, box.value_or(whole).lower), glm::min(whole.upper, box.value_or(whole).upper)};
        part.upper.y = std::min(part.upper.y, options_.max_height.value_or(INT16_MAX) + 1);
        const bool is_outside = glm::any(glm::lessThan(part.size(), Index3{1}));
        if (!is_outside && part != whole) placed = {minecraft::composed({&placed, 1}, part, stop_), part.lower};
        if (is_outside || placed.schematic.blocks() == 0)
            throw Error{Code::wrong_format, "{} has no blocks{}.", result_.name,
                        box || options_.max_height ? " in the part that was chosen" : ""};

        require_within_max_cells(placed.schematic, result_.name, options_);

        result_.kind = found.kind;
        result_.maps = {result_.name};
        result_.scale = options_.build_scale();
        if (found.entities > 0) result_.skipped["entities"] = found.entities;
        describe_blocks(placed.schematic, result_);
        for (const auto& [name, count] : result_.block_counts) {
            if (minecraft::find_block_data(name) == nullptr) result_.unknown[name] = count;
        }
        if (!result_.unknown.empty())
            warn("unknownBlock", "These blocks are modded or not known, and are shaped by their names: {}.",
                 commonest(result_.unknown));
        return std::move(placed);
    }

    template <class... Args>
    void warn(std::string_view code, fmt::format_string<Args...> format, Args&&... args) {
        progress_.warnings().add(code, result_.name, format, std::forward<Args>(args)...);
    }

    /// Counts what has no shape, and refuses a build that has nothing else.
    voxels::Build shaped(const minecraft::Schematic& blocks) {
        auto build = minecraft::build_of(blocks, options_, stop_);
        std::uint64_t shapeless = 0;
        for (std::size_t place = 0; place < blocks.palette.size(); ++place) {
            const auto& kind = build.kinds[place];
            if (kind.boxes.empty() && !kind.is_wet && !blocks.palette[place].is_air()) shapeless += kind.count;
        }
        if (shapeless == result_.blocks)
            throw Error{Code::wrong_format, "{} has nothing solid, only {}.", result_.name,
                        commonest(result_.block_counts)};
        if (shapeless > 0) result_.skipped["shapeless"] = shapeless;
        return build;
    }

    struct Made {
        vmf::Map map;
        std::uint64_t filled_cells = 0;
    };

    Made map_of(voxels::Build build) {
        std::vector<vmf::Material> materials;
        const auto reach = voxels::settle(build, stop_);
        const auto looks = looks_.for_map(build, materials);
        return {vmf::make_map(build, voxels::make_brushes(build, looks, stop_), reach.floor, std::move(materials),
                              looks_.table(), options_),
                reach.filled_cells};
    }

    /// A part around the middle of the brushes, which is tried before it is offered.
    std::string advice_for(const vmf::Map& map, const minecraft::Schematic& blocks) {
        const auto size = blocks.cells.size();
        std::vector<Index3> places;
        for (const auto& entity : map.entities) {
            for (const auto& [box, look] : entity.solids)
                places.push_back(Index3{glm::dvec3{box.lower} / map.scale} + map.centre);
        }
        const auto middle = [&](int axis) {
            const auto half = places.begin() + std::ssize(places) / 2;
            std::ranges::nth_element(places, half, {}, [&](Index3 place) { return place[axis]; });
            return *half;
        };
        auto centre = glm::clamp(middle(0), Index3{0}, size - 1);
        const auto distance = [&](Index3 place) {
            return std::max({std::abs(place.x - centre.x), std::abs(place.y - centre.y), std::abs(place.z - centre.z)});
        };
        const auto last = places.begin() + std::min<std::ptrdiff_t>(7000, std::ssize(places) - 1);
        std::ranges::nth_element(places, last, {}, distance);
        const int farthest = std::min(distance(*last), static_cast<int>(15'000 / map.scale));
        if (options_.is_mirrored()) centre.z = size.z - 1 - centre.z;
        const std::array whole{minecraft::Placed{blocks}};
        for (int reach = farthest; reach > 0; reach = reach * 7 / 8) {
            const Cuboid part{glm::max(centre - reach, 0), glm::min(centre + reach, size)};
            const auto piece = minecraft::composed(whole, part, stop_);
            if (piece.blocks() == 0 || !faults_of(map_of(minecraft::build_of(piece, options_, stop_)).map).empty())
                continue;
            const auto [from, to] = part.moved(corner_);
            return fmt::format("A part of it fits: --bounds {},{},{},{},{},{}. ", from.x, from.y, from.z, to.x - 1,
                               to.y - 1, to.z - 1);
        }
        return "";
    }

    void check(const vmf::Map& map, const minecraft::Schematic& blocks) {
        for (const auto& [name, count, most] : vmf::limits_of(map)) result_.limits[std::string{name}] = {count, most};
        result_.brushes = result_.limits["brushes"].count;
        const auto faults = faults_of(map);
        if (!faults.empty() && !options_.force && !options_.info) {
            const auto [reach, most] = result_.limits["coordinates"];
            throw Error{Code::limit_exceeded,
                        "{} would not compile: {}. {}{} --force writes it anyway.",
                        result_.name,
                        faults,
                        advice_for(map, blocks),
                        reach > most ? "A smaller --scale brings it within the world's bounds."
                                     : "--stairs slab and --profile dev give fewer brushes."};
        }
        if (!faults.empty()) warn("overLimit", "It will not compile with the stock tools: {}.", faults);
        if (map.scale > 36 && result_.slabs + result_.stairs > 0)
            warn("highSteps", "At a scale over 36, players must jump up slabs and stairs.");
        if (map.scale < 40 && std::ranges::contains(map.entities, "func_door_rotating", &vmf::Entity::kind))
            warn("narrowDoors", "At a scale under 40, a doorway of one block is too narrow for a player.");
        if (std::cmp_less(map.spawns, 2 * options_.spawns))
            warn("fewSpawns", "Its floor has room for {} of {} spawns.", map.spawns, 2 * options_.spawns);
    }

    void convert_to_map(const minecraft::Schematic& blocks, Index3 corner) {
        corner_ = corner;
        if (result_.scale < 1 || result_.scale > 1024)
            throw Error{Code::invalid_params, "--scale must be from 1 to 1024 for a VMF."};
        progress_.start_step("merge");
        Made made;
        Buffer original;
        in_parallel({[&] { made = map_of(shaped(blocks)); },
                     [&] {
                         original = minecraft::write_schematic(
                             blocks, blocks.is_old ? ConvertFormat::mcedit : ConvertFormat::sponge3, "", stop_);
                     }});
        const auto& [map, filled_cells] = made;
        if (filled_cells > 0)
            result_.notes.push_back(fmt::format("filled {} that cannot be reached", counted(filled_cells, "cell")));
        check(map, blocks);
        progress_.finish_step(fmt::format("{} brushes", result_.limits["brushes"].count));
        if (options_.info) return;

        progress_.start_step("write");

        const auto text = vmf::write_vmf(map, vmf::encode_record(map, options_.is_mirrored(), original));
        const auto path = files_.place(options_.out, result_.name, ".vmf", text);
        if (const auto folder = looks_.write_materials(map, path.parent_path()))
            result_.files.push_back(to_text(*folder));
        finish(blocks, path, text);
    }

    std::vector<voxels::MeshPart> mesh_of(voxels::Build build) {
        for (auto& kind : build.kinds) {
            if (kind.name == "barrier") kind.boxes.clear();
        }
        std::vector<voxels::MeshPart> parts;
        const auto looks = looks_.for_mesh(build, parts);
        const auto skin = voxels::make_skin(build, looks, stop_);
        if (skin.empty()) throw Error{Code::wrong_format, "{} has nothing that can be seen.", result_.name};
        voxels::add_quads(parts, skin, build.cells.size() * Index3{1, 0, 1} / 2);
        return parts;
    }

    void convert_to_glb(const minecraft::Schematic& blocks) {
        result_.scale = 1;
        if (options_.info) return;
        progress_.start_step("mesh");
        const auto glb = gltf::write_block_glb(mesh_of(shaped(blocks)), result_.name);
        progress_.finish_step(counted(result_.block_counts.size(), "kind") + " of block");
        progress_.start_step("write");
        finish(blocks, files_.place(options_.out, result_.name, ".glb", glb), glb);
    }

    /// What goes beside the main file, and that last.
    void finish(const minecraft::Schematic& blocks, const Path& path, Bytes content) {
        if (options_.obj) {
            const auto parts = mesh_of(minecraft::build_of(blocks, options_, stop_));
            const auto beside = [&](std::string_view ending, const std::string& text) {
                const auto stem = to_text(extension_of(path) == ending ? path.filename() : path.stem());
                const auto own = files_.write(to_text(path.parent_path()) + '/', stem, ending, bytes_of(text));
                result_.files.push_back(to_text(own));
                return to_text(own.filename());
            };
            beside(".obj", levels::write_obj(parts, options_.build_scale(), beside(".mtl", levels::write_mtl(parts))));
        }
        write_preview(blocks, files_, result_);
        files_.write(path, content);
        result_.out = to_text(path);
        progress_.finish_step(counted(content.size(), "byte"));
    }

    LevelFiles& files_;
    const protocol::ConvertOptions& options_ = files_.options();
    Progress& progress_ = files_.progress();
    const std::stop_token& stop_ = progress_.stop();
    ConvertFormat format_ = wanted_format(options_).value_or(ConvertFormat::vmf);
    BlockLooks looks_{files_};
    /// Where the blocks start, in what `--bounds` counts from.
    Index3 corner_{0};
    protocol::ConvertResult result_;
};

}  // namespace

bool is_build(const Path& input) {
    return minecraft::regions_of(input) ||
           minecraft::looks_like_nbt(archive::Blob::of_file(input, to_text(input.filename())));
}

protocol::ConvertResult convert_build(LevelFiles& files) {
    return BuildConverter{files}.run();
}

protocol::ConvertResult dump_materials(LevelFiles& files) {
    const BlockLooks looks{files};
    protocol::ConvertResult result;
    for (const auto& [block, entry] : looks.table().entries())
        result.material_table[block] = {{"top", entry[0]}, {"side", entry[1]}, {"bottom", entry[2]}};
    return result;
}

}  // namespace dh::daemon::pipelines
