#include "platforms/source/import/world/water.hpp"

#include <algorithm>

#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/import/world/brushes.hpp"

namespace dh::source {

namespace {

constexpr float least_box_fill = 0.9F;
constexpr float water_tolerance = 0.1F * meters_per_unit;

/// Takes in `other` when the two make a box together.
bool absorb(Box& box, const Box& other) {
    const auto agree =
        glm::lessThan(glm::abs(box.lower - other.lower) + glm::abs(box.upper - other.upper), Vec3{water_tolerance});
    if (glm::dot(Vec3{agree}, Vec3{1}) < 2 || !box.grown(water_tolerance).touches(other)) return false;
    box.add(other);
    return true;
}

void add_joined(std::vector<scene::WaterBox>& boxes, scene::WaterBox added) {
    for (;;) {
        const auto other = std::ranges::find_if(boxes, [&](const scene::WaterBox& one) {
            return one.material == added.material && absorb(added.box, one.box);
        });
        if (other == boxes.end()) break;
        boxes.erase(other);
    }
    boxes.push_back(added);
}

struct WaterFace {
    const PlacedFace* face;
    /// Its corners and its centre, in the scene's frame.
    std::vector<Vec3> points;
    Box box;
    bool faces_up;
};

class WaterFinder {
public:
    WaterFinder(const MapContext& context, std::size_t model, Counts& counts)
        : context_(context), model_(model), counts_(counts) {
        std::vector<Vec3> corners;
        for (const auto& face : context.faces) {
            if (face.model != model || (face.tex_info->flags & bsp::surface::water) == 0) continue;
            context.progress.warnings().attempt("badGeometry", "faces", [&] {
                context.surfaces.read_corners(*face.face, corners);
                const bool faces_up = checked_at(context.surfaces.planes, face.face->plane, "plane").normal.z > 0.5F;
                corners.push_back(context.surfaces.centre_of(*face.face));
                std::ranges::transform(corners, corners.begin(), scene_position);
                faces_.push_back({&face, corners, Box::around(corners), faces_up});
            });
        }
    }

    void add_to(MapWater& water) {
        std::vector<scene::WaterBox> boxes;
        for (const auto& [brush, hull] : brush_hulls(context_, model_, bsp::contents::liquid)) {
            const auto box = Box::around(hull.points);
            const auto material = material_of(*brush, box);
            const bool is_boxed =
                material && volume_of(hull) >= least_box_fill * box.size().x * box.size().y * box.size().z;
            ++counts_["waterBrushes"];
            ++counts_[is_boxed ? "waterBrushesBoxed" : "waterBrushesNotBoxes"];
            if (is_boxed) add_joined(boxes, {box, *material});
            if (!is_boxed && model_ != 0) return;
        }
        const auto is_in_a_box = [&](Vec3 point) {
            return std::ranges::any_of(boxes, [&](const scene::WaterBox& one) {
                return one.box.grown(water_tolerance).holds({point, point});
            });
        };
        for (const auto& face : faces_) {
            if (std::ranges::all_of(face.points, is_in_a_box)) water.faces.insert(face.face);
        }
        counts_["waterBoxes"] += boxes.size();
        if (!boxes.empty()) water.boxes[model_] = std::move(boxes);
    }

private:
    [[nodiscard]] std::optional<scene::MaterialId> water_material(std::int16_t tex_info) const {
        if (tex_info < 0 || tex_info >= std::ssize(context_.surfaces.tex_infos)) return std::nullopt;
        const auto& info = context_.surfaces.tex_infos[tex_info];
        std::ignore = checked_at(context_.surfaces.tex_data, info.tex_data, "texdata");
        return (info.flags & bsp::surface::water) == 0 ? std::nullopt : context_.slots[info.tex_data].material;
    }

    /// A brush's sides name the material as it was before the compiler patched it, so its surface comes first.
    [[nodiscard]] std::optional<scene::MaterialId> material_of(const bsp::Brush& brush, const Box& box) {
        const auto surface = std::ranges::find_if(faces_, [&](const WaterFace& face) {
            return face.faces_up && std::abs(face.box.upper.y - box.upper.y) < water_tolerance &&
                   box.grown(water_tolerance).touches(face.box);
        });
        if (surface != faces_.end()) return water_material(surface->face->face->tex_info);
        ++counts_["waterBrushesWithoutSurface"];
        for (const auto& side : std::span{context_.tree.sides}.subspan(brush.first_side, brush.side_count)) {
            if (const auto material = water_material(side.tex_info)) return material;
        }
        const auto* leaf = context_.tree.leaf_at(source_position(box.centre()));
        return leaf != nullptr && leaf->water >= 0 && leaf->water < std::ssize(leaf_water_)
                   ? water_material(leaf_water_[leaf->water].tex_info)
                   : std::nullopt;
    }

    const MapContext& context_;
    std::size_t model_;
    Counts& counts_;
    std::vector<WaterFace> faces_;
    std::vector<bsp::LeafWater> leaf_water_ = context_.map.records<bsp::LeafWater>(bsp::Lump::leaf_water);
};

}  // namespace

MapWater find_water(const MapContext& context, Counts& counts) {
    MapWater water;
    for (const auto& [node, model, entity] : context.nodes) {
        if (model &&
            (model == 0 || (entity != nullptr && is_one_of(entity->class_name(), {"func_water_analog", "func_water"}))))
            WaterFinder{context, *model, counts}.add_to(water);
    }
    counts["waterFacesReplaced"] = water.faces.size();
    return water;
}

}  // namespace dh::source
