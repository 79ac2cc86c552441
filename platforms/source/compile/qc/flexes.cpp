#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

/// A vertex belongs to a VTA's that is this near, since a VTA has fewer digits.
constexpr float match_reach = 0.387F;

/// A VTA against the vertices of one mesh.
class Shapes {
public:
    Shapes(const Smd& file, const Mesh& mesh, const Place& place) : file_(file), owners_(mesh.vertices.size()) {
        if (file.shapes.empty()) place.fail("{} has no vertex animation.", file.name);
        auto base = file.shapes.begin()->second;
        std::ranges::stable_sort(base, {}, [](const SmdPoint& point) { return point.position.z; });
        for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
            const auto& vertex = mesh.vertices[index];
            std::pair best{match_reach, 0.0F};
            const auto consider = [&](const SmdPoint& point) {
                if (std::abs(point.position.z - vertex.position.z) > best.first) return false;
                const std::pair fit{glm::distance(point.position, vertex.position),
                                    -glm::dot(point.normal, vertex.normal)};
                if (fit < best) std::tie(best, owners_[index]) = std::pair{fit, point};
                return true;
            };
            const auto middle = std::ranges::lower_bound(base, vertex.position.z, {},
                                                         [](const SmdPoint& point) { return point.position.z; });
            for (auto above = middle; above != base.end() && consider(*above);) ++above;
            for (auto below = middle; below != base.begin() && consider(*(below - 1));) --below;
        }
    }

    /// For each vertex: how far a frame has it from where it rests.
    [[nodiscard]] std::vector<FlexDelta> moves_in(int frame, const Place& place) const {
        if (!file_.shapes.contains(frame)) place.fail("{} has no frame {}.", file_.name, frame);
        std::map<std::size_t, const SmdPoint*> moved;
        // The first frame only says where the vertices are.
        if (frame != file_.shapes.begin()->first) {
            for (const auto& point : file_.shapes.at(frame)) moved[point.number] = &point;
        }
        std::vector<FlexDelta> moves(owners_.size());
        for (std::uint32_t vertex = 0; vertex < moves.size(); ++vertex) {
            const auto& owner = owners_[vertex];
            const auto found = owner ? moved.find(owner->number) : moved.end();
            moves[vertex] = owner && found != moved.end() ? FlexDelta{vertex, found->second->position - owner->position,
                                                                      found->second->normal - owner->normal}
                                                          : FlexDelta{vertex};
        }
        return moves;
    }

    /// Moves the mesh into a frame, which the others then count from.
    void rest_in(const FlexRecipe& recipe, Mesh& mesh) {
        for (const auto& move : moves_in(recipe.frame, recipe.place)) {
            auto& vertex = mesh.vertices[move.vertex];
            vertex.position += move.position;
            vertex.normal = direction_or(vertex.normal + move.normal, vertex.normal);
            if (auto& owner = owners_[move.vertex]) {
                owner->position += move.position;
                owner->normal += move.normal;
            }
        }
    }

private:
    const Smd& file_;
    std::vector<std::optional<SmdPoint>> owners_;
};

Flex flex_of(const FlexRecipe& recipe, const Mesh& mesh, std::span<const FlexDelta> moves) {
    auto flex = recipe.flex;
    if (flex.other_side != 0) flex.split = recipe.split;
    for (auto delta : moves) {
        if (flex.other_side == 0) {
            const float right = right_share(recipe.split, mesh.vertices[delta.vertex].position.x + delta.position.x);
            delta.position *= right;
            delta.normal *= right;
        }
        if (glm::dot(delta.position, delta.position) > 1e-6F || glm::dot(delta.normal, delta.normal) > 1e-3F)
            flex.deltas.push_back(delta);
    }
    return flex;
}

void set_lag(std::span<Flex> flexes, float decay) {
    float farthest = 0;
    for (const auto& flex : flexes) {
        for (const auto& delta : flex.deltas) farthest = std::max(farthest, glm::length(delta.position));
    }
    for (auto& flex : flexes) flex.lag_below = farthest * decay;
}

}  // namespace

void add_flexes(SubModel& model, const ChoiceRecipe& choice) {
    std::vector<std::map<const Smd*, Shapes>> shapes(model.meshes.size());
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        for (const auto& recipe : choice.flexes)
            shapes[mesh].try_emplace(recipe.shapes, *recipe.shapes, model.meshes[mesh], recipe.place);
        for (const auto& recipe : choice.flexes) {
            if (recipe.is_default) shapes[mesh].at(recipe.shapes).rest_in(recipe, model.meshes[mesh]);
        }
    }
    for (const auto& recipe : choice.flexes) {
        if (recipe.is_default) continue;
        std::vector<Flex> flexes;
        flexes.reserve(model.meshes.size());
        for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh)
            flexes.push_back(flex_of(recipe, model.meshes[mesh],
                                     shapes[mesh].at(recipe.shapes).moves_in(recipe.frame, recipe.place)));
        set_lag(flexes, recipe.decay);
        for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
            if (!flexes[mesh].deltas.empty()) model.meshes[mesh].flexes.push_back(std::move(flexes[mesh]));
        }
    }
}

}  // namespace dh::source::compile
