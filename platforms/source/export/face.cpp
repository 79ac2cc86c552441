#include "platforms/source/export/face.hpp"

#include <algorithm>
#include <bit>

#include "core/base/base64.hpp"
#include "core/base/json.hpp"
#include "platforms/source/compile/limits.hpp"

namespace dh::source::playermodel {

namespace {

using Role = avatar::Expression::Role;
using Operation = studio::FlexOperation;

constexpr auto native_off = "dh_native_off";

bool is_blink(Role role) {
    return role == Role::blink || role == Role::blink_left || role == Role::blink_right;
}

class FaceBuilder {
public:
    FaceBuilder(compile::Description& model, std::span<Piece> pieces, Context& context)
        : model_(model),
          pieces_(pieces),
          context_(context),
          reach_(expressions_.size()),
          flex_of_(expressions_.size()) {
        for (const auto& piece : pieces) {
            for (const auto& flex : piece.shape.flexes) {
                for (const auto& delta : flex.deltas) {
                    const auto size = glm::abs(delta.position);
                    reach_[flex.name] = std::max({reach_[flex.name], size.x, size.y, size.z});
                }
            }
        }
        for (const auto* own : {"blink", native_off}) std::ignore = names_.add(own, "");
    }

    KeyValues build() && {
        add_eyelids();
        std::size_t left_out = 0;
        for (std::size_t index = 0; index < expressions_.size(); ++index) {
            if (expressions_[index].role != Role::other || !is_usable(index)) continue;
            if (model_.controllers.size() == compile::limit::controllers) {
                ++left_out;
            } else {
                add_flex(index, {controller("expression", names_.add(expressions_[index].name, "shape"))});
            }
        }
        if (left_out > 0)
            context_.adjusted("{} expressions were left out to stay within {} flex controllers.", left_out,
                              compile::limit::controllers);
        for (auto& piece : pieces_) {
            std::erase_if(piece.shape.flexes, [&](const compile::Flex& flex) { return flex_of_[flex.name] == 0; });
            for (auto& flex : piece.shape.flexes) flex.name = flex_of_[flex.name];
        }
        return std::move(keys_);
    }

private:
    bool is_usable(std::size_t index) {
        // A half float rounds what is just under the limit up to it.
        const bool is_too_far = reach_[index] > compile::limit::flex_reach - 0.01F;
        if (is_too_far)
            context_.adjusted(
                "The expression {} was left out: it moves a vertex by {:.0f} inches, and the engine's limit is {}.",
                expressions_[index].name, reach_[index], compile::limit::flex_reach);
        return reach_[index] > 0 && !is_too_far;
    }

    Operation controller(const char* type, const std::string& name) {
        auto& controllers = model_.controllers;
        auto found = std::ranges::find(controllers, name, &compile::FlexController::name);
        if (found == controllers.end()) found = controllers.insert(found, {type, name});
        return {Operation::Kind::controller, static_cast<std::int32_t>(found - controllers.begin())};
    }

    /// It is named after the controller that was added last.
    void add_flex(std::size_t index, std::vector<Operation> rule) {
        if (model_.flex_names.empty()) model_.flex_names.emplace_back("default");
        flex_of_[index] = static_cast<std::int32_t>(model_.flex_names.size());
        model_.flex_names.push_back(model_.controllers.back().name);
        model_.flex_rules.push_back({flex_of_[index], std::move(rule)});
    }

    /// The game's own blink drives it, until an addon turns that off and drives it itself.
    void add_blink(std::size_t index, const std::string& name) {
        using enum Operation::Kind;
        add_flex(index, {this->controller("eyelid", "blink"),
                         {constant, std::bit_cast<std::int32_t>(1.0F)},
                         this->controller("eyelid", native_off),
                         {subtract},
                         {multiply},
                         this->controller("eyelid", names_.add(name, "")),
                         {add}});
    }

    void add_eyelids() {
        constexpr std::size_t most_blinks = 16;
        const auto& eyes = context_.avatar.eyes;
        std::vector<std::string> blinks;
        std::vector<std::string> closed_eyes;
        for (std::size_t index = 0; index < expressions_.size(); ++index) {
            const auto role = expressions_[index].role;
            if (is_blink(role) && eyes.blinks && blinks.size() < most_blinks) {
                blinks.push_back(is_usable(index) ? fmt::format("dh_blink_{}", blinks.size()) : "-");
                closed_eyes.emplace_back(role == Role::blink ? "both" : role == Role::blink_left ? "left" : "right");
                if (blinks.back() != "-") add_blink(index, blinks.back());
            } else if ((role == Role::look_up || role == Role::look_down) && eyes.looks && is_usable(index)) {
                const auto name = names_.add(role == Role::look_up ? "dh_look_up" : "dh_look_down", "");
                add_flex(index, {controller("eyelid", name)});
                keys_.emplace_back(role == Role::look_up ? "eyeLookUp" : "eyeLookDown", name);
            }
        }
        if (std::ranges::count(blinks, "-") < std::ssize(blinks))
            keys_.insert(keys_.end(), {{"eyeBlink", join(blinks, " ")},
                                       {"eyeBlinkEyes", join(closed_eyes, " ")},
                                       {"eyeBlinkOff", native_off}});
    }

    compile::Description& model_;
    std::span<Piece> pieces_;
    Context& context_;
    const std::vector<avatar::Expression>& expressions_ = context_.avatar.expressions;
    /// For each expression: its farthest move along an axis, and its flex or 0.
    std::vector<float> reach_;
    std::vector<std::int32_t> flex_of_;
    PlainNames names_;
    KeyValues keys_;
};

/// Up, down, left and right, in the frame of the model's eye bone, which looks along X with Z up.
std::array<Quat, 4> eye_poses(const avatar::Eyes& eyes, std::size_t side, const avatar::Node& node,
                              const Skeleton& skeleton) {
    if (eyes.poses) {
        auto poses = (*eyes.poses)[side];
        const auto to_bone = glm::conjugate(facing_forwards) * skeleton.turn(node);
        for (auto& pose : poses) pose = to_bone * pose * glm::conjugate(to_bone);
        return poses;
    }
    const auto range = glm::radians(eyes.range);
    return {Quat{Vec3{0, -range.x, 0}}, Quat{Vec3{0, range.y, 0}}, Quat{Vec3{0, 0, side == 0 ? range.w : range.z}},
            Quat{Vec3{0, 0, side == 0 ? -range.z : -range.w}}};
}

void add_eye_bones(KeyValues& keys, const Skeleton& skeleton, const avatar::Avatar& avatar) {
    for (std::size_t side = 0; const std::string name : {"Left", "Right"}) {
        const auto node = avatar.rig.at(name + "Eye");
        keys.emplace_back("eye" + name, skeleton.bones[skeleton.bone_of[node]].name);
        std::vector<std::string> turns;
        std::vector<float> degrees;
        for (const auto pose : eye_poses(avatar.eyes, side, avatar.nodes[node], skeleton)) {
            turns.push_back(fmt::format("{:f} {:f} {:f} {:f}", pose.x, pose.y, pose.z, pose.w));
            degrees.push_back(glm::degrees(2 * std::acos(std::min(std::abs(pose.w), 1.0F))));
        }
        if (avatar.eyes.looks) keys.emplace_back("eyePose" + name, join(turns, " "));
        if (side++ == 0)
            keys.emplace_back("eyeLimits", fmt::format("{0:.2f} {1:.2f} {2:.2f} {3:.2f} {3:.2f} {2:.2f}", degrees[0],
                                                       degrees[1], degrees[2], degrees[3]));
    }
}

}  // namespace

KeyValues add_face(compile::Description& model, std::span<Piece> pieces, const Skeleton& skeleton, Context& context) {
    const auto& avatar = context.avatar;
    auto keys = FaceBuilder{model, pieces, context}.build();
    if (avatar.rig.contains("LeftEye") && avatar.rig.contains("RightEye") && (avatar.eyes.looks || !keys.empty()))
        add_eye_bones(keys, skeleton, avatar);
    if (keys.empty()) return keys;
    auto behaviour = parse_json(avatar.eyes.behaviour, "dh.eyes");
    behaviour.merge_patch({{"$type", "dh.eyes"},
                           {"blink", {{"enabled", avatar.eyes.blinks}}},
                           {"look", {{"enabled", avatar.eyes.looks}}}});
    keys.emplace_back("eyes", to_base64(bytes_of(compact_json(behaviour))));
    return keys;
}

}  // namespace dh::source::playermodel
