#include <algorithm>
#include <tuple>

#include "core/avatar/humanoid.hpp"

namespace dh::avatar {

namespace {

/// A bone's name taken apart: `mixamorig:LeftHandIndex1` is the left `handindex`, number 1.
struct ReadName {
    std::string side;
    std::vector<std::string> words;
    std::string number;
    /// Rigify has up to four bones for each part, and only these deform.
    bool is_deforming = false;
    /// Of its others, these are where the parts are, and the rest are handles.
    bool is_original = false;
    bool is_machinery = false;

    [[nodiscard]] std::string joined(std::initializer_list<std::string_view> without = {}) const {
        std::string text;
        for (const auto& word : words) text += is_one_of(word, without) ? "" : word;
        return text;
    }
};

/// Parted at signs, at capitals, and between letters and digits. In lower case.
std::vector<std::string> words_of(std::string name) {
    for (const auto& [wide, plain] :
         {std::pair{"左", " left "}, {"右", " right "}, {"０", "0"}, {"１", "1"}, {"２", "2"}, {"３", "3"}}) {
        if (const auto at = name.find(wide); at != std::string::npos)
            name.replace(at, std::string_view{wide}.size(), plain);
    }
    enum class Letter : std::uint8_t { sign, digit, capital, small };
    const auto kind = [&](std::size_t at) {
        const char letter = at < name.size() ? name[at] : ' ';
        if (letter >= '0' && letter <= '9') return Letter::digit;
        if (letter != lower(letter)) return Letter::capital;
        return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0 ? Letter::small : Letter::sign;
    };
    std::vector<std::string> words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (kind(at) == Letter::sign) continue;
        const auto before = kind(at - 1);
        const bool goes_on = kind(at) == Letter::capital
                                 ? before == Letter::capital && kind(at + 1) != Letter::small
                                 : before == kind(at) || (before == Letter::capital && kind(at) == Letter::small);
        (goes_on ? words.back() : words.emplace_back()) += lower(name[at]);
    }
    return words;
}

ReadName read_name(std::string_view name) {
    ReadName read;
    for (auto& word : words_of(std::string{name.substr(name.find_last_of(":|") + 1)})) {
        // In one letter case, as in `leftupperarm`, nothing parts the side from the rest.
        for (const auto* side : sides) {
            if (word == lower(side).substr(0, 1) || word.starts_with(lower(side))) {
                read.side = side;
                word = word.size() == 1 ? "" : word.substr(lower(side).size());
            }
        }
        read.is_deforming |= word == "def";
        read.is_original |= word == "org";
        read.is_machinery |= is_one_of(word, {"mch", "ik", "fk", "tweak", "ctrl"});
        if (word.empty() ||
            is_one_of(word, {"mixamorig", "def", "org", "bip", "biped", "valve", "valvebiped", "j", "c", "b", "cc",
                             "base", "armature", "character", "bone", "jnt", "joint", "adj", "bind"}))
            continue;
        if (word[0] < '0' || word[0] > '9') {
            read.words.push_back(std::move(word));
        } else if (!read.words.empty() && read.number.empty()) {
            read.number = std::move(word);
        }
    }
    return read;
}

class RigRecogniser {
public:
    explicit RigRecogniser(const Avatar& avatar) : avatar_(avatar), is_mesh_(avatar.nodes.size()) {
        for (const auto& node : avatar.nodes) names_.push_back(read_name(node.name));
        for (const auto& mesh : avatar.meshes) is_mesh_[mesh.node] = true;
    }

    Rig recognise() && {
        for (const std::string side : sides) {
            add_limbs(side);
            for (std::size_t finger = 0; finger < fingers.size(); ++finger) add_finger(side, finger);
        }
        add_trunk();
        // A prop may well have a head, or an arm.
        return rig_.size() < 5 ? Rig{} : std::move(rig_);
    }

private:
    /// The likeliest first.
    template <class Matches>
    [[nodiscard]] std::vector<NodeId> candidates(std::string_view side, Matches matches) const {
        std::vector<NodeId> found;
        for (NodeId node = 0; node < names_.size(); ++node) {
            if (names_[node].side == side && !names_[node].is_machinery && matches(names_[node])) found.push_back(node);
        }
        std::ranges::stable_sort(found, {}, [&](NodeId node) {
            return std::tuple{!names_[node].is_deforming, bool{is_mesh_[node]}, !weighted_[node],
                              !names_[node].is_original, avatar_.lineage(node).size()};
        });
        return found;
    }

    /// Says whether it has that bone now.
    bool add(const std::string& side, const char* part, std::initializer_list<std::string_view> keys) {
        const auto found = candidates(side, [&](const ReadName& name) { return is_one_of(name.joined(), keys); });
        if (!found.empty()) rig_.emplace(side + part, found.front());
        return rig_.contains(side + part);
    }

    void add_limbs(const std::string& side) {
        add(side, "Eye", {"eye", "faceeye", "目"});
        const bool has_arm =
            add(side, "UpperArm", {"upperarm", "uparm", "armupper", "arm", "shldr", "shldrbend", "腕"});
        add(side, has_arm ? "Shoulder" : "UpperArm", {"shoulder", "肩"});
        add(side, "Shoulder", {"clavicle", "collar"});
        add(side, "LowerArm", {"lowerarm", "forearm", "armlower", "forearmbend", "elbow", "ひじ", "肘"});
        add(side, "Hand", {"hand", "wrist", "手首"});
        const bool has_thigh = add(side, "UpperLeg", {"upperleg", "upleg", "legupper", "thigh", "thighbend", "足"});
        const bool has_calf = add(side, "LowerLeg", {"lowerleg", "leglower", "calf", "shin", "knee", "ひざ", "膝"});
        // Mixamo's leg is below the knee, and MMD's above it.
        if (!has_thigh && (!has_calf || !add(side, "UpperLeg", {"leg"}))) add(side, "UpperLeg", {"hip"});
        if (!has_calf) add(side, "LowerLeg", {"leg"});
        add(side, "Foot", {"foot", "ankle", "足首"});
        add(side, "Toes", {"toes", "toe", "ball", "つま先", "足先ex"});
    }

    void add_finger(const std::string& side, std::size_t finger) {
        constexpr std::array others{"thumbmetacarpal", "pointer", "mid", "ring", "pinky"};
        constexpr std::array japanese{"親指", "人指", "中指", "薬指", "小指"};
        auto joints = candidates(side, [&](const ReadName& name) {
            auto key = name.joined({"f", "proximal", "intermediate", "distal"});
            if (key == "finger") return name.number.starts_with(static_cast<char>('0' + finger));
            key = without_suffix(without_prefix(without_prefix(key, "hand"), "finger"), "finger");
            return is_one_of(key, {lower(fingers[finger]), others[finger], japanese[finger]});
        });
        if (joints.empty()) return;
        // Those that hang together with the likeliest, and not a second armature's.
        const auto first = joints.front();
        std::erase_if(joints,
                      [&](NodeId node) { return !avatar_.is_within(node, first) && !avatar_.is_within(first, node); });
        if (names_[first].is_deforming) std::erase_if(joints, [&](NodeId node) { return !names_[node].is_deforming; });
        std::ranges::sort(joints, {}, [&](NodeId node) { return avatar_.lineage(node).size(); });
        for (std::size_t joint = 0; joint < std::min(joints.size(), finger_joints.size()); ++joint)
            rig_.emplace(side + fingers[finger] + finger_joints[joint], joints[joint]);
    }

    /// Rigify numbers one spine from the hips to the head.
    bool add_rigify_trunk() {
        const auto numbered = [&](std::string_view number) {
            return candidates("",
                              [&](const ReadName& name) { return name.joined() == "spine" && name.number == number; });
        };
        if (numbered("006").empty() || numbered("").empty()) return false;
        for (const auto& [bone, number] : {std::pair{"Hips", ""},
                                           {"Spine", "001"},
                                           {"Chest", "002"},
                                           {"UpperChest", "003"},
                                           {"Neck", "004"},
                                           {"Head", "006"}}) {
            if (const auto found = numbered(number); !found.empty()) rig_[bone] = found.front();
        }
        return true;
    }

    [[nodiscard]] std::optional<NodeId> fork_of(const std::string& one, const std::string& other) const {
        if (!rig_.contains(one) || !rig_.contains(other)) return std::nullopt;
        for (const auto node : avatar_.lineage(rig_.at(one))) {
            if (avatar_.is_within(rig_.at(other), node)) return node;
        }
        return std::nullopt;
    }

    void add_trunk() {
        if (add_rigify_trunk()) return;
        add("", "Head", {"head", "頭"});
        add("", "Neck", {"neck", "necklower", "necktwist", "首"});
        add("", "Jaw", {"jaw"});
        if (!add("", "Hips", {"hips", "pelvis", "hip", "下半身", "lowerbody"})) {
            if (const auto fork = fork_of("LeftUpperLeg", "RightUpperLeg")) rig_["Hips"] = *fork;
        }
        // The spine is whatever leads from the hips to where the arms part.
        const auto top = fork_of("LeftUpperArm", "RightUpperArm");
        if (!top || !rig_.contains("Hips")) return;
        auto spine = avatar_.lineage(*top);
        std::erase_if(spine, [&](NodeId node) {
            return avatar_.is_within(rig_.at("Hips"), node) || (rig_.contains("Neck") && rig_.at("Neck") == node);
        });
        if (!spine.empty()) rig_["Spine"] = spine.back();
        if (spine.size() > 1) rig_["Chest"] = spine[(spine.size() - 1) / 2];
        if (spine.size() > 2) rig_["UpperChest"] = spine.front();
    }

    const Avatar& avatar_;
    std::vector<bool> weighted_ = avatar_.weighted_nodes();
    std::vector<bool> is_mesh_;
    std::vector<ReadName> names_;
    Rig rig_;
};

}  // namespace

Rig recognise_rig(const Avatar& avatar) {
    return RigRecogniser{avatar}.recognise();
}

}  // namespace dh::avatar
