#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "core/avatar/humanoid.hpp"
#include "platforms/source/export/skeleton.hpp"

namespace dh::source::playermodel {

namespace {

using avatar::NodeId;

constexpr float most_growth = 1.3F;
constexpr float stock_eye_height = 64;
constexpr std::array trunk{"Pelvis", "Spine", "Spine1", "Spine2", "Spine4", "Neck1", "Head1"};

/// The avatar's node for each of ValveBiped's parts that it has.
std::map<std::string, NodeId, std::less<>> parts_of(const avatar::Rig& rig) {
    std::map<std::string, NodeId, std::less<>> parts;
    const auto add = [&](const std::string& part, const std::string& standard) {
        if (rig.contains(standard)) parts[part] = rig.at(standard);
    };
    // Spine4 is just below the neck, where no humanoid rig has a bone.
    for (const auto& [part, standard] : {std::pair{"Pelvis", "Hips"},
                                         {"Spine", "Spine"},
                                         {rig.contains("UpperChest") ? "Spine1" : "Spine2", "Chest"},
                                         {"Spine2", "UpperChest"},
                                         {"Neck1", "Neck"},
                                         {"Head1", "Head"}})
        add(part, standard);
    for (const std::string side : avatar::sides) {
        const auto prefix = side.substr(0, 1) + '_';
        for (const auto& [part, standard] : {std::pair{"Clavicle", "Shoulder"},
                                             {"UpperArm", "UpperArm"},
                                             {"Forearm", "LowerArm"},
                                             {"Hand", "Hand"},
                                             {"Thigh", "UpperLeg"},
                                             {"Calf", "LowerLeg"},
                                             {"Foot", "Foot"},
                                             {"Toe0", "Toes"}})
            add(prefix + part, side + standard);
        for (std::size_t joint = 0; joint < 3 * avatar::fingers.size(); ++joint)
            add(fmt::format("{}Finger{}{}", prefix, joint / 3, std::array{"", "1", "2"}[joint % 3]),
                side + avatar::fingers[joint / 3] + avatar::finger_joints[joint % 3]);
    }
    return parts;
}

class Fitter {
public:
    explicit Fitter(Context& context) : context_(context), places_(biped_.size()) {}

    Skeleton fit() && {
        choose_scale();
        for (const auto& [part, node] : parts_) places_[stock(part)] = skeleton_.place(avatar_.nodes[node].position());
        places_[0] = skeleton_.place(hips());
        fill_trunk();
        skeleton_.eyes = skeleton_.place(eyes());
        skeleton_.bone_of.assign(avatar_.nodes.size(), -1);
        for (std::size_t bone = 0; bone < biped_.size(); ++bone) add_bone(bone);
        return std::move(skeleton_);
    }

private:
    [[nodiscard]] std::size_t stock(std::string_view part) const { return find_biped_bone(biped_, part).value_or(0); }

    [[nodiscard]] std::optional<Vec3> between(const char* one, const char* other) const {
        if (!avatar_.rig.contains(one) || !avatar_.rig.contains(other)) return std::nullopt;
        return (avatar_.nodes[avatar_.rig.at(one)].position() + avatar_.nodes[avatar_.rig.at(other)].position()) / 2.0F;
    }

    [[nodiscard]] float height_of(Vec3 place) const { return (stance_.upright * Vec4{place, 1}).y; }

    /// Some rigs call a bone at the floor or at the waist their hips.
    [[nodiscard]] Vec3 hips() const {
        const auto own = avatar_.nodes[parts_.at("Pelvis")].position();
        const auto thighs = between("LeftUpperLeg", "RightUpperLeg").value_or(own);
        return std::abs(height_of(own) - height_of(thighs)) > 0.3F * height_of(thighs) ? thighs : own;
    }

    /// Between the eye bones; else over the head bone, at the viewpoint's height or two fifths of the way up the head.
    [[nodiscard]] Vec3 eyes() const {
        if (const auto centre = between("LeftEye", "RightEye")) return *centre;
        const auto head = parts_.find("Head1");
        const auto base = head == parts_.end() ? between("LeftUpperArm", "RightUpperArm").value_or(Vec3{0})
                                               : avatar_.nodes[head->second].position();
        float top = height_of(base);
        avatar_.for_each_vertex([&](const avatar::Vertex& vertex) {
            if (head == parts_.end() || vertex.nodes[0] == head->second)
                top = std::max(top, height_of(vertex.position));
        });
        const float rise = avatar_.eyes.viewpoint ? height_of(*avatar_.eyes.viewpoint) - height_of(base)
                                                  : 0.4F * (top - height_of(base));
        return base + Vec3{glm::inverse(stance_.upright) * Vec4{0, rise, 0, 0}};
    }

    void choose_scale() {
        if (stance_.unit != 1) context_.adjusted("Its lengths were multiplied by {:g} to give meters.", stance_.unit);
        const bool by_eyes = context_.settings.fit == protocol::Fit::eyes;
        const float own = inches_a_meter * height_of(by_eyes ? eyes() : hips());
        if (own < 0.01F) throw Error{Code::no_hip_bone, "The hips of {} are no higher than its soles.", avatar_.name};
        skeleton_.scale = by_eyes ? stock_eye_height / own : std::min(biped_[0].position.z / own, most_growth);
        const avatar::Mat4 z_up{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1};
        skeleton_.to_model = glm::scale(glm::translate(avatar::Mat4{1}, biped_[0].position * Vec3{1, 1, 0}),
                                        Vec3{inches_a_meter * skeleton_.scale}) *
                             z_up * stance_.upright;
    }

    /// What it lacks of the spine lies between what it has, as in ValveBiped.
    void fill_trunk() {
        const auto shoulders = skeleton_.place(between("LeftUpperArm", "RightUpperArm").value_or(Vec3{0}));
        if (!parts_.contains("Neck1") && !parts_.contains("Head1")) places_[stock("Spine4")] = shoulders;
        std::size_t below = 0;
        for (std::size_t above = 1; above < trunk.size(); ++above) {
            const auto top = places_[stock(trunk[above])];
            if (!top) continue;
            const auto height = [&](std::size_t link) { return stock_frames_[stock(trunk[link])].position.z; };
            for (auto link = below + 1; link < above; ++link)
                places_[stock(trunk[link])] =
                    glm::mix(places_[stock(trunk[below])].value_or(*top), *top,
                             (height(link) - height(below)) / (height(above) - height(below)));
            below = above;
        }
        for (const std::string side : {"L_", "R_"}) {
            auto& clavicle = places_[stock(side + "Clavicle")];
            if (!clavicle) clavicle = glm::mix(shoulders, places_[stock(side + "UpperArm")].value_or(shoulders), 0.25F);
        }
    }

    /// Along its own limb, for an arm's or a leg's two bones and for a finger's.
    [[nodiscard]] std::optional<Vec3> aim_of(std::size_t bone, const Transform& parent) const {
        const auto part = part_of(biped_[bone]);
        const auto from = places_[bone];
        const bool is_finger = part.substr(1).starts_with("_Finger");
        if (!from || (!is_finger && !is_one_of(part.substr(1), {"_UpperArm", "_Forearm", "_Thigh", "_Calf"})))
            return std::nullopt;
        const auto child = std::ranges::find(biped_, static_cast<std::int32_t>(bone), &compile::Bone::parent);
        if (const auto to = child == biped_.end() ? std::nullopt : places_[child - biped_.begin()]) return *to - *from;
        if (!is_finger) return std::nullopt;
        const auto onwards = parent.rotation * Vec3{1, 0, 0};
        for (const auto tip : children_[parts_.find(part)->second]) {
            const auto way = direction_or(skeleton_.place(avatar_.nodes[tip].position()) - *from, Vec3{0});
            if (glm::dot(way, onwards) > 0.5F) return way;
        }
        return onwards;
    }

    void add_bone(std::size_t index) {
        const auto& bone = biped_[index];
        const auto part = part_of(bone);
        const auto parent = bone.parent < 0 ? -1 : find_biped_bone(skeleton_.bones, part_of(biped_[bone.parent]));
        if (!parent || (part.contains("Finger") && !places_[index])) return;
        const auto above = *parent < 0 ? Transform{} : skeleton_.frames[*parent];
        // A bone that it lacks is as far from its parent as the stock one, for a body of this size.
        Transform frame{places_[index].value_or(above * (bone.position * size_near(part))),
                        above.rotation * Quat{bone.angles}};
        if (const auto aim = aim_of(index, above))
            frame.rotation = swing(frame.rotation * Vec3{1, 0, 0}, *aim) * frame.rotation;
        const auto added = skeleton_.add(bone.name, *parent, frame);
        skeleton_.bones.back().is_merged = is_one_of(part, {"R_Hand", "Anim_Attachment_RH"});
        if (const auto node = parts_.find(part); node != parts_.end()) skeleton_.bone_of[node->second] = added;
    }

    [[nodiscard]] float size_near(std::string_view part) const {
        if (!part.starts_with("Anim_")) return skeleton_.place(hips()).z / biped_[0].position.z;
        return glm::length(skeleton_.bones[skeleton_["R_Hand"]].position) /
               glm::length(biped_[stock("R_Hand")].position);
    }

    Context& context_;
    const avatar::Avatar& avatar_ = context_.avatar;
    const Biped& biped_ = context_.biped;
    avatar::Stance stance_ = avatar::stance_of(avatar_);
    std::map<std::string, NodeId, std::less<>> parts_ = parts_of(avatar_.rig);
    std::vector<std::vector<NodeId>> children_ = avatar_.children();
    std::vector<Transform> stock_frames_ = compile::frames_of(biped_);
    /// For each of ValveBiped's bones.
    std::vector<std::optional<Vec3>> places_;
    Skeleton skeleton_;
};

}  // namespace

std::int32_t Skeleton::add(std::string name, std::int32_t parent, const Transform& frame) {
    const auto local = parent < 0 ? frame : frames[parent].inverse() * frame;
    bones.push_back({std::move(name), parent, local.position, compile::euler_angles(glm::normalize(local.rotation))});
    frames.push_back(frame);
    return static_cast<std::int32_t>(bones.size() - 1);
}

Skeleton fit_biped(Context& context) {
    return Fitter{context}.fit();
}

}  // namespace dh::source::playermodel
