#include "platforms/source/formats/vmt.hpp"
#include "platforms/source/level/level_parts.hpp"
#include "platforms/source/vmf/map.hpp"

namespace dh::source {

namespace {

/// Unlike a `KeyValue` it borrows its text, of which a VMF can have a hundred megabytes.
struct VmfBlock {
    std::string_view name;
    level::Keys keys;
    std::vector<VmfBlock> children;

    [[nodiscard]] bool is(std::string_view wanted) const { return equals_ignoring_case(name, wanted); }
    [[nodiscard]] const VmfBlock* child(std::string_view wanted) const {
        const auto found = std::ranges::find_if(children, [&](const auto& one) { return one.is(wanted); });
        return found == children.end() ? nullptr : &*found;
    }
};

constexpr int most_vmf_blocks = 2'000'000;

/// `count` is of the blocks so far.
void read_vmf_block(level::Scanner& scanner, VmfBlock& block, int depth, int& count) {
    if (depth > 32) scanner.fail("its blocks are nested too deeply");
    while (depth == 0 ? !scanner.at_end() : !scanner.accept('}')) {
        const auto key = scanner.word();
        if (scanner.accept('{')) {
            if (++count > most_vmf_blocks) scanner.fail("it passes the limit of 2,000,000 blocks");
            read_vmf_block(scanner, block.children.emplace_back(VmfBlock{key}), depth + 1, count);
        } else if (const auto value = scanner.word();
                   !block.is("side") || equals_ignoring_case(key, "plane") || equals_ignoring_case(key, "material")) {
            block.keys.pairs.emplace_back(key, value);
        }
    }
}

/// A texture's header has its mean colour.
std::optional<Vec3> reflectivity_of(const archive::FileStack& files, std::string_view name) {
    const auto texture = files.find(fmt::format("materials/{}.vtf", without_suffix(name, ".vtf")));
    return texture ? std::optional{ByteReader{texture->file.head(44, {}), name}.seek(32).read<Vec3>()} : std::nullopt;
}

/// A material that can be had knows better than its name.
void describe_by_vmt(level::Material& material, level::Reading& reading) {
    using enum level::Substance;
    const auto name = material_name(material.name);
    const auto& files = reading.content();
    if (!name || !files.layer_with(vmt_path(*name))) return;
    const auto vmt = find_material(files, *name, reading.progress.warnings()).vmt;
    if (!vmt) return;
    const bool is_liquid = vmt->is_on("%compilewater") || vmt->is_on("%compileslime") || vmt->shader == "water";
    if (is_liquid || material.substance >= water) material.substance = is_liquid ? water : drawn;
    material.color = [&files, texture = std::string{vmt->get("$basetexture")}] {
        return reflectivity_of(files, texture);
    };
}

int power_of(const VmfBlock& displacement) {
    return static_cast<int>(std::clamp(leading_number(displacement.keys["power"]).value_or(2), 1.0, 4.0));
}

std::vector<Vec3> offsets_of(const VmfBlock& displacement, const Transform& place, Vec3 normal) {
    const auto side = (1U << power_of(displacement)) + 1;
    const auto lift = normal * static_cast<float>(leading_number(displacement.keys["elevation"]).value_or(0));
    std::vector<Vec3> offsets;
    for (std::size_t row = 0; row < side; ++row) {
        const auto numbers = [&](std::string_view name) {
            const auto* rows = displacement.child(name);
            auto found = level::numbers_in(rows == nullptr ? "" : rows->keys[fmt::format("row{}", row)]);
            found.resize(std::size_t{3} * side);
            return found;
        };
        const auto ways = numbers("normals");
        const auto distances = numbers("distances");
        const auto moves = numbers("offsets");
        for (std::size_t at = 0; at < ways.size(); at += 3)
            offsets.push_back(lift + place.rotation * (Vec3{ways[at], ways[at + 1], ways[at + 2]} * distances[at / 3] +
                                                       Vec3{moves[at], moves[at + 1], moves[at + 2]}));
    }
    return offsets;
}

/// Takes out the entities that hold a map's record of its blocks, hidden or not, and gives its text.
std::string take_record(VmfBlock& root) {
    std::map<std::string, std::string_view> pieces;
    std::erase_if(root.children, [&](const VmfBlock& block) {
        const auto before = pieces.size();
        for (const auto& [key, value] :
             (block.is("hidden") && block.children.size() == 1 ? block.children[0] : block).keys.pairs) {
            if (auto name = lower(key); name.starts_with(vmf::record_key)) pieces[std::move(name)] = value;
        }
        return pieces.size() > before && !block.is("world");
    });
    std::string text;
    for (const auto& [name, piece] : pieces) text += piece;
    return text;
}

class VmfReader {
public:
    explicit VmfReader(level::Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = "Hammer VMF";
        add_file(reading_.file, {}, "", 0);
        if (camera_ && !reading_.wanted.skybox) drop_sky_room(*camera_);
    }

private:
    void add_file(const archive::Blob& file, const Transform& place, const std::string& folder, int depth) {
        const auto text = read_text(file.read_all(), file.name());
        level::Scanner scanner{text, file.name(), "{}"};
        VmfBlock root;
        int block_count = 0;
        read_vmf_block(scanner, root, 0, block_count);
        if (depth > 0 && root.child("world") == nullptr && root.child("entity") == nullptr)
            reading_.progress.warnings().add("instanceMissing", file.name(), "The instance {} holds no map.",
                                             file.name());
        if (const auto record = take_record(root); depth == 0 && !record.empty() && reading_.wanted.source)
            reading_.progress.warnings().attempt("damagedRecord", file.name(),
                                                 [&] { add_source(vmf::decode_record(record)); });
        for (const auto& block : root.children) {
            throw_if_canceled(reading_.progress.stop());
            const auto kind = lower(block.keys["classname"]);
            const auto own = place * entity_place(block.keys);
            if (block.is("hidden")) ++reading_.skipped["hidden"];
            if (kind == "func_instance") {
                add_instance(folder, block.keys["file"], own, depth + 1);
            } else if (block.is("world") || (block.child("solid") != nullptr && reading_.keeps_entity(block.keys))) {
                for (const auto& child : block.children) add_solid(child, place);
            } else if (block.is("entity")) {
                reading_.add_entity(block.keys, own.position);
                props_.add_entity(block.keys, own);
                if (kind == "sky_camera") camera_ = own.position;
            }
        }
    }

    /// Its solids are read just as the map's will be, so that those which nobody touched come out the same.
    void add_source(vmf::Record record) {
        auto& wanted = reading_.wanted;
        const auto& map = record.map;
        if (wanted.source_scale.value_or(map.scale) != map.scale || (wanted.source_mirrored && !record.is_mirrored)) {
            reading_.progress.warnings().add(
                "recordUnused", reading_.name,
                "It was made from a build at another scale or handedness, so its blocks are chosen anew.");
            return;
        }
        wanted.skybox = wanted.entities = wanted.liquids = true;
        // One that was moved would be a wall.
        wanted.doors = false;
        level::Source source{
            {std::move(record.schematic), "The VMF's record of its blocks"}, map.scale, map.centre, record.is_mirrored};
        std::vector<level::MaterialId> ids;
        for (const auto& material : map.materials) {
            ids.push_back(material_of(material.name));
            if (!material.block.empty()) source.blocks[lower(material.name)] = material.block;
        }
        for (const auto& [box, look] : map.entities[0].solids) {
            std::array<level::Side, 6> sides;
            for (std::size_t side = 0; side < 6; ++side) {
                const Vec3 way{voxels::toward(side)};
                sides[side] = {{level::from_y_up(way), glm::dot(way, Vec3{side % 2 == 0 ? box.lower : box.upper})},
                               ids[look[side]]};
            }
            reading_.add_brush(sides);
        }
        source.solids = std::exchange(reading_.level.solids, {});
        reading_.skipped.clear();
        reading_.source = std::move(source);
    }

    void add_instance(const std::string& folder, std::string_view name, const Transform& place, int depth) {
        constexpr int most_instances = 20'000;
        if (depth > 16 || ++instances_ > most_instances)
            throw Error{Code::limit_exceeded, "{} has instances that hold themselves, or over {}.",
                        reading_.file.name(), most_instances};
        for (const auto& path : {folder + std::string{name}, std::string{name}}) {
            const auto found = name.empty()
                                   ? std::nullopt
                                   : reading_.neighbour(std::string{without_suffix(lower(path), ".vmf")} + ".vmf");
            if (found) return add_file(*found, place, std::string{folder_part(path)}, depth);
        }
        ++reading_.skipped["instances"];
        reading_.progress.warnings().add("instanceMissing", name, "The instance {} was not found.", name);
    }

    level::MaterialId material_of(std::string_view written) {
        const auto known = reading_.level.materials.size();
        const auto id = reading_.texture(lower(written));
        if (id >= known) describe_by_vmt(reading_.level.materials[id], reading_);
        return id;
    }

    void add_solid(const VmfBlock& solid, const Transform& place) {
        if (solid.is("hidden")) ++reading_.skipped["hidden"];
        if (!solid.is("solid")) return;
        std::vector<level::Side> sides;
        std::map<std::size_t, const VmfBlock*> displaced;
        for (const auto& side : solid.children) {
            if (!side.is("side")) continue;
            auto numbers = level::numbers_in(level::without_decimal_commas(side.keys["plane"], reading_.file.name()));
            numbers.resize(9);
            const auto point = [&](std::size_t at) { return Vec3{numbers[at], numbers[at + 1], numbers[at + 2]}; };
            if (const auto* displacement = side.child("dispinfo")) displaced[sides.size()] = displacement;
            sides.push_back({placed_plane(place, level::plane_through(point(6), point(3), point(0))),
                             material_of(side.keys["material"])});
        }
        for (const auto& [index, displacement] : displaced) add_displaced(sides, sides[index], *displacement, place);
        if (displaced.empty()) reading_.add_brush(sides);
        if (std::ranges::none_of(sides, [&](auto side) {
                return reading_.level.materials[side.material].substance == level::Substance::sky;
            }))
            return;
        if (const auto sky = level::solid_behind(sides)) skies_.push_back(sky->bounds());
    }

    void add_displaced(std::span<const level::Side> sides, const level::Side& side, const VmfBlock& displacement,
                       const Transform& place) {
        std::vector<Vec4> planes;
        for (const auto& one : sides) planes.push_back(one.plane);
        level::Polygon corners;
        for (const Vec3 corner : geometry::face_on(side.plane, planes)) {
            if (std::ranges::none_of(corners, [&](Vec3 known) { return glm::distance(known, corner) < 0.1F; }))
                corners.insert(corners.begin(), corner);
        }
        if (corners.size() != 4) {
            ++reading_.skipped["degenerate"];
            return;
        }
        add_displacement(
            reading_.level,
            {corners, place * level::vector_in(displacement.keys["startposition"]), power_of(displacement)},
            offsets_of(displacement, place, side.plane), side.material);
    }

    /// It has no tree to say where the room is, so that is the box of the nearest sky on each side of the camera.
    void drop_sky_room(Vec3 camera) {
        Box room;
        for (const Vec3 way : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
            const auto ray = Box::around(std::array{camera, camera + 1e5F * way});
            const auto distance = [&](const Box& sky) {
                return sky.touches(ray) ? glm::dot(sky.centre() - camera, way) : 1e9F;
            };
            const auto nearest = std::ranges::min_element(skies_, {}, distance);
            if (nearest == skies_.end() || !nearest->touches(ray)) return;
            room.add(*nearest);
        }
        if (const auto start = reading_.level.start; start && room.holds({*start, *start})) return;
        reading_.drop("skybox", [&](const Box& box) { return room.grown(128).holds(box); });
    }

    level::Reading& reading_;
    PropSolids props_{reading_, [this] { return reading_.content(); }};
    std::vector<Box> skies_;
    std::optional<Vec3> camera_;
    int instances_ = 0;
};

}  // namespace

void read_vmf_level(level::Reading& reading) {
    VmfReader{reading}.read();
}

}  // namespace dh::source
