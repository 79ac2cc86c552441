#include "platforms/source/export/biped.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace dh::source::playermodel {

namespace {

struct StockBone {
    const char* name;
    std::int32_t parent;
    std::array<double, 3> position;
    /// Pitch, yaw and roll.
    std::array<double, 3> degrees;
};

/// The male skeleton of Garry's Mod, by Maxime Lebled, Facepunch Studios and Valve (robotboy655/gmod-animations).
constexpr auto stock_bones = std::to_array<StockBone>({
    {"Bip01_Pelvis", -1, {0, -0.5336, 38.5669}, {0, 0, 90}},
    {"Bip01_Spine", 0, {0, 3.3451, -2.9819}, {4.9442, 90, 90}},
    {"Bip01_Spine1", 1, {4.0183, 0, 0}, {0, -1.6754, 0}},
    {"Bip01_Spine2", 2, {3.5186, 0, 0}, {0, 5.7488, 0}},
    {"Bip01_Spine4", 3, {8.9426, 0, 0}, {0, 11.1209, 0}},
    {"Bip01_Neck1", 4, {3.3073, 0, 0}, {0, 22.9457, 180}},
    {"Bip01_Head1", 5, {3.5937, 0, 0}, {0, 23.2957, 0}},
    {"forward", 6, {2, -3, 0}, {0, -76, -90}},
    {"Bip01_R_Clavicle", 4, {2.0334, 1.0008, -1.9376}, {73.712, 168.6188, -95.5965}},
    {"Bip01_R_UpperArm", 8, {6.0281, 0, 0}, {-0.4621, -33.6238, 93.9352}},
    {"Bip01_R_Forearm", 9, {11.6926, 0, 0}, {0, -3.4591, 0}},
    {"Bip01_R_Hand", 10, {11.4817, 0, 0}, {6.1081, 2.5321, -89.6643}},
    {"Anim_Attachment_RH", 11, {2.6761, -1.7124, 0}, {0, -90, -90}},
    {"Bip01_L_Clavicle", 4, {2.0333, 1.0008, 1.9377}, {-73.7119, 168.6193, 91.4805}},
    {"Bip01_L_UpperArm", 13, {6.0281, 0, 0}, {2.7388, -33.5279, -90.5052}},
    {"Bip01_L_Forearm", 14, {11.6926, 0, 0}, {0, -3.4591, 0}},
    {"Bip01_L_Hand", 15, {11.4817, 0, 0}, {-6.1085, 2.5321, 90.1367}},
    {"Anim_Attachment_LH", 16, {2.6761, -1.7124, 0}, {0, 90, 90}},
    {"Bip01_R_Thigh", 0, {-3.8905, 0, 0}, {2.9705, -90.2993, -90}},
    {"Bip01_R_Calf", 18, {17.8482, 0, 0}, {0, 1.9588, 0}},
    {"Bip01_R_Foot", 19, {16.5253, 0, 0}, {2.3365, -61.4, 2.2122}},
    {"Bip01_R_Toe0", 20, {6.8795, 0, 0}, {-0.1691, -33.4821, -4.66}},
    {"Bip01_L_Thigh", 0, {3.8905, 0, 0}, {2.9702, -89.7008, -90}},
    {"Bip01_L_Calf", 22, {17.8482, 0, 0}, {0, 1.9595, 0}},
    {"Bip01_L_Foot", 23, {16.5253, 0, 0}, {-2.3366, -61.4003, -1.5994}},
    {"Bip01_L_Toe0", 24, {6.8795, 0, 0}, {-0.169, -33.4821, -0.4182}},
    {"Bip01_L_Finger4", 16, {3.8597, -0.1424, -1.192}, {8.7198, -50.4131, -27.4529}},
    {"Bip01_L_Finger41", 26, {1.3126, 0, 0}, {0.5538, -25.1941, 0}},
    {"Bip01_L_Finger42", 27, {0.7294, 0, 0}, {0.2848, -13.9973, 0}},
    {"Bip01_L_Finger3", 16, {3.9423, 0.0468, -0.4314}, {4.2014, -46.4467, -8.8816}},
    {"Bip01_L_Finger31", 29, {1.5391, 0, 0}, {0.2555, -14.1977, 0}},
    {"Bip01_L_Finger32", 30, {1.1963, 0, 0}, {0.4218, -24.6831, 0}},
    {"Bip01_L_Finger2", 16, {3.8837, -0.0468, 0.4314}, {1.2508, -33.6823, 4.9218}},
    {"Bip01_L_Finger21", 32, {1.7196, 0, 0}, {0.316, -20.9976, 0}},
    {"Bip01_L_Finger22", 33, {1.2092, 0, 0}, {0.1767, -12.3988, 0}},
    {"Bip01_L_Finger1", 16, {3.8599, -0.138, 1.3325}, {-2.4494, -30.4652, 20.3084}},
    {"Bip01_L_Finger11", 35, {1.7194, 0, 0}, {0.2334, -20.7989, 0}},
    {"Bip01_L_Finger12", 36, {1.0997, 0, 0}, {0.1487, -13.9991, 0}},
    {"Bip01_L_Finger0", 16, {0.806, -0.3489, 1.3213}, {-38.9318, -45.224, -69.1476}},
    {"Bip01_L_Finger01", 38, {1.7898, 0, 0}, {0.4232, 13.0934, 0}},
    {"Bip01_L_Finger02", 39, {1.207, 0, 0}, {0.6455, 20.7903, 0}},
    {"Bip01_R_Finger4", 11, {3.8597, -0.1326, 1.1931}, {-9.084, -50.3653, 27.4527}},
    {"Bip01_R_Finger41", 41, {1.3126, 0, 0}, {-0.6837, -25.1914, 0}},
    {"Bip01_R_Finger42", 42, {0.7294, 0, 0}, {-0.3515, -13.9957, 0}},
    {"Bip01_R_Finger3", 11, {3.9423, 0.0503, 0.431}, {-4.5438, -46.4213, 8.8808}},
    {"Bip01_R_Finger31", 44, {1.5391, 0, 0}, {-0.3354, -14.1962, 0}},
    {"Bip01_R_Finger32", 45, {1.1963, 0, 0}, {-0.5536, -24.6808, 0}},
    {"Bip01_R_Finger2", 11, {3.8837, -0.0503, -0.431}, {-1.5128, -33.6724, -4.922}},
    {"Bip01_R_Finger21", 47, {1.7196, 0, 0}, {-0.4569, -20.9952, 0}},
    {"Bip01_R_Finger22", 48, {1.2092, 0, 0}, {-0.2556, -12.3974, 0}},
    {"Bip01_R_Finger1", 11, {3.8598, -0.1489, -1.3313}, {2.2097, -30.4814, -20.3067}},
    {"Bip01_R_Finger11", 50, {1.7194, 0, 0}, {-0.3789, -20.7967, 0}},
    {"Bip01_R_Finger12", 51, {1.0997, 0, 0}, {-0.2413, -13.9981, 0}},
    {"Bip01_R_Finger0", 11, {0.806, -0.3598, -1.3183}, {38.5955, -45.4903, 68.9956}},
    {"Bip01_R_Finger01", 53, {1.7898, 0, 0}, {-0.361, 13.0952, 0}},
    {"Bip01_R_Finger02", 54, {1.207, 0, 0}, {-0.5511, 20.7929, 0}},
});

}  // namespace

Biped stock_biped() {
    Biped bones;
    for (const auto& [name, parent, position, degrees] : stock_bones)
        bones.push_back({std::string{"ValveBiped."} + name,
                         parent,
                         {position[0], position[1], position[2]},
                         glm::radians(Vec3{degrees[2], degrees[0], degrees[1]})});
    return bones;
}

Biped biped_in(const studio::Mdl& animations) {
    auto bones = stock_biped();
    for (auto& bone : bones) {
        const auto own = std::ranges::find_if(
            animations.bones, [&](const studio::Bone& one) { return equals_ignoring_case(one.name, bone.name); });
        if (own == animations.bones.end()) continue;
        bone.position = own->reference.position;
        bone.angles = compile::euler_angles(own->reference.rotation);
    }
    if (bones[0].position.z < 1) throw Error{Code::file_damaged, "{} has its pelvis on the floor.", animations.name};
    return bones;
}

std::optional<std::int32_t> find_biped_bone(std::span<const compile::Bone> bones, std::string_view part) {
    const auto found = std::ranges::find(bones, part, part_of);
    return found == bones.end() ? std::nullopt : std::optional{static_cast<std::int32_t>(found - bones.begin())};
}

std::string_view part_of(const compile::Bone& bone) {
    return bone.name.starts_with("ValveBiped.") ? without_prefix(without_prefix(bone.name, "ValveBiped."), "Bip01_")
                                                : "";
}

}  // namespace dh::source::playermodel
