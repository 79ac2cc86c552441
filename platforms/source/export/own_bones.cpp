#include <algorithm>
#include <numeric>

#include "core/avatar/edit.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/export/skeleton.hpp"

namespace dh::source::playermodel {

namespace {

using avatar::NodeId;

/// In the order in which they are merged away.
enum class Worth : std::uint8_t { none, still, swinging, required };

class OwnBones {
public:
    OwnBones(Skeleton& skeleton, Context& context)
        : skeleton_(skeleton),
          context_(context),
          worth_(nodes_.size()),
          depth_(nodes_.size()),
          swings_(nodes_.size()) {}

    void add() && {
        std::vector<NodeId> order(nodes_.size());
        std::ranges::iota(order, 0);
        for (const auto node : order) depth_[node] = avatar_.lineage(node).size();
        std::ranges::stable_sort(order, {}, [&](NodeId node) { return depth_[node]; });
        avatar_.for_each_vertex(
            [&](const avatar::Vertex& vertex) { carried_[vertex.nodes[0]].add({vertex.position, vertex.position}); });
        find_springs();
        weigh();
        merge_down_to_limit();
        for (const auto node : order) {
            if (skeleton_.bone_of[node] >= 0) continue;
            const auto above = nodes_[node].parent;
            auto parent = above ? skeleton_.bone_of[*above] : -1;
            if (parent < 0 && (weighted_[node] || worth_[node] != Worth::none)) parent = nearest_bone(node);
            skeleton_.bone_of[node] = worth_[node] == Worth::none ? parent : add_bone(node, parent);
        }
        std::ranges::replace(skeleton_.bone_of, -1, 0);
    }

private:
    /// For a node that hangs on no humanoid bone, as Rigify's face does once its controls are gone: the one nearest to
    /// what it carries.
    [[nodiscard]] std::int32_t nearest_bone(NodeId node) const {
        const auto place = skeleton_.place(carried_[node].lower.x <= carried_[node].upper.x ? carried_[node].centre()
                                                                                            : nodes_[node].position());
        std::pair best{std::numeric_limits<float>::max(), 0};
        for (std::int32_t bone = 1; bone < std::ssize(skeleton_.bones) && !part_of(skeleton_.bones[bone]).empty();
             ++bone) {
            const auto parent = skeleton_.bones[bone].parent;
            const auto from = skeleton_.frames[parent].position;
            const auto along = (part_of(skeleton_.bones[bone]) == "forward" ? skeleton_.eyes + 2.0F * forwards
                                                                            : skeleton_.frames[bone].position) -
                               from;
            const float share =
                std::clamp(glm::dot(place - from, along) / (glm::dot(along, along) + 1e-6F), 0.0F, 1.0F);
            best = std::min(best, {glm::distance(place, from + share * along), parent});
        }
        // What lies at the floor between the feet is a root's.
        return place.z < 1 ? 0 : best.second;
    }

    /// Those that move something.
    void find_springs() {
        for (NodeId node = 0; node < nodes_.size() && context_.settings.spring_bones; ++node) {
            if (!weighted_[node]) continue;
            for (const auto above : avatar_.lineage(node)) {
                if (skeleton_.bone_of[above] >= 0) break;
                swings_[above] = nodes_[above].spring.has_value();
            }
        }
        for (const auto& name : context_.settings.still_bones) {
            const auto top = avatar_.find(name);
            if (!top)
                context_.progress.warnings().add("unknownBone", name,
                                                 "stillBones names {}, which is no bone of the avatar.", name);
            for (const auto node : top ? avatar::branch_of(avatar_, *top) : std::vector<NodeId>{})
                swings_[node] = false;
        }
    }

    [[nodiscard]] const char* eye_name(NodeId node) const {
        for (const auto* eye : {"LeftEye", "RightEye"}) {
            if (avatar_.rig.contains(eye) && avatar_.rig.at(eye) == node) return eye;
        }
        return nullptr;
    }

    /// A node that lies on one of ValveBiped's bones is its twin: an outfit's, Rigify's or MMD's copy of it.
    void weigh() {
        const auto humanoid = skeleton_.bone_of;
        std::set<std::int32_t> fitted(humanoid.begin(), humanoid.end());
        fitted.erase(-1);
        for (NodeId node = 0; node < nodes_.size(); ++node) {
            if (humanoid[node] >= 0) continue;
            worth_[node] = eye_name(node) != nullptr || nodes_[node].is_named_by_rig ? Worth::required
                           : swings_[node]                                           ? Worth::swinging
                           : weighted_[node]                                         ? Worth::still
                                                                                     : Worth::none;
            const auto twin = std::ranges::find_if(fitted, [&](std::int32_t bone) {
                return glm::distance(skeleton_.frames[bone].position, skeleton_.place(nodes_[node].position())) < 0.02F;
            });
            if (worth_[node] > Worth::still || twin == fitted.end()) continue;
            skeleton_.bone_of[node] = *twin;
            worth_[node] = Worth::none;
        }
    }

    /// A chain loses its end first, so that every chain still swings from its root.
    void merge_down_to_limit() {
        std::vector<NodeId> wanted;
        for (NodeId node = 0; node < nodes_.size(); ++node) {
            if (worth_[node] != Worth::none) wanted.push_back(node);
        }
        const auto room = compile::limit::bones - skeleton_.bones.size();
        if (wanted.size() <= room) return;
        auto depth = depth_;
        for (const auto node : wanted) {
            if (swings_[node])
                depth[node] =
                    std::ranges::count_if(avatar_.lineage(node), [&](NodeId above) { return swings_[above]; });
        }
        std::ranges::stable_sort(wanted, {},
                                 [&](NodeId node) { return std::pair{worth_[node], SIZE_MAX - depth[node]}; });
        const auto merged = std::span{wanted}.first(wanted.size() - room);
        if (worth_[merged.back()] == Worth::required)
            throw Error{Code::too_many_bones,
                        "{} needs {} bones even after merging, and the engine's limit is {}. Name fewer customBones in "
                        "its rig.",
                        avatar_.name, skeleton_.bones.size() + std::ranges::count(worth_, Worth::required),
                        compile::limit::bones};
        context_.adjusted("{} bones, {} of them springs, were merged into their parents to stay within {}.",
                          merged.size(), std::ranges::count_if(merged, [&](NodeId node) { return swings_[node]; }),
                          compile::limit::bones);
        for (const auto node : merged) worth_[node] = Worth::none;
    }

    /// The engine swings a bone's Z, and pitches it about its X.
    [[nodiscard]] Quat aimed(const avatar::Node& node, Vec3 tip) const {
        const auto own = skeleton_.turn(node);
        return swing(own * Vec3{0, 0, 1}, tip - skeleton_.place(node.position())) * own;
    }

    std::int32_t add_bone(NodeId id, std::int32_t parent) {
        const auto& node = nodes_[id];
        const auto* eye = eye_name(id);
        const auto name = names_.add(eye != nullptr ? eye : node.name, "bone");
        if (name != node.name) skeleton_.renamed[name] = node.name;
        const auto place = skeleton_.place(node.position());
        if (!swings_[id] || !node.spring)
            return skeleton_.add(name, parent, {place, eye != nullptr ? facing_forwards : skeleton_.turn(node)});

        const auto tip = skeleton_.place(node.spring->tip);
        const auto bone = skeleton_.add(name, parent, {place, aimed(node, tip)});
        gravity_[bone] = node.spring->gravity * inches_a_meter * skeleton_.scale;
        skeleton_.bones[bone].procedure =
            jiggle_of(*node.spring, glm::distance(place, tip), gravity_[bone] - gravity_[parent], context_.settings);
        return bone;
    }

    Skeleton& skeleton_;
    Context& context_;
    const avatar::Avatar& avatar_ = context_.avatar;
    const std::vector<avatar::Node>& nodes_ = avatar_.nodes;
    std::vector<bool> weighted_ = avatar_.weighted_nodes();
    std::vector<Box> carried_ = std::vector<Box>(nodes_.size());
    std::vector<Worth> worth_;
    std::vector<std::size_t> depth_;
    std::vector<bool> swings_;
    std::map<std::int32_t, float> gravity_;
    PlainNames names_;
};

}  // namespace

void add_own_bones(Skeleton& skeleton, Context& context) {
    OwnBones{skeleton, context}.add();
}

}  // namespace dh::source::playermodel
