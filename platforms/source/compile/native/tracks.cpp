#include <glm/gtc/packing.hpp>

#include <algorithm>

#include "core/base/error.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;

constexpr float largest_step_count = 32767;

bool is_delta(const Animation& animation) {
    return (animation.flags & motion::delta) != 0;
}

/// What a track stores of a pose: how far it is from the bone's own.
BoneSteps offsets_of(const Transform& pose, const Bone& bone, bool is_delta) {
    auto angles = euler_angles(pose.rotation) - (is_delta ? Vec3{0} : bone.angles);
    for (int axis = 0; axis < 3; ++axis) angles[axis] = std::remainder(angles[axis], glm::two_pi<float>());
    return {pose.position - (is_delta ? Vec3{0} : bone.position), angles};
}

/// Rounds towards zero: the reader takes the root of what the three parts leave of one, which must not be negative.
std::uint64_t packed_rotation(Quat rotation) {
    rotation = glm::normalize(rotation);
    std::uint64_t bits = rotation.w < 0 ? 1ULL << 63 : 0;
    for (int shift = 0; const float part : {rotation.x, rotation.y, rotation.z})
        bits |= static_cast<std::uint64_t>(std::min(static_cast<int>(part * 1048576) + 1048576, 2097151))
                << std::exchange(shift, shift + 21);
    return bits;
}

/// Three angles and then three positions, each in steps for every frame.
using Channels = std::array<std::vector<std::int16_t>, 6>;

bool is_zero(const std::vector<std::int16_t>& channel) {
    return std::ranges::count(channel, 0) == std::ssize(channel);
}

/// Gives the track's flags.
std::uint8_t add_still(LinkedWriter& file, const Transform& pose, bool turns, bool moves) {
    if (turns) file.add(packed_rotation(pose.rotation));
    if (moves) file.add(glm::packHalf(pose.position));
    return (turns ? track::rotation_64 : 0) | (moves ? track::half_position : 0);
}

std::uint8_t add_moving(LinkedWriter& file, const Channels& channels, bool moves) {
    const auto lists = file.add(std::array<std::int16_t, 3>{});
    if (moves) file.add(std::array<std::int16_t, 3>{});
    for (int channel = 0; channel < 6; ++channel) {
        if (is_zero(channels[channel])) continue;
        file.set(lists + 2 * channel, static_cast<std::int16_t>(file.end() - lists - channel / 3 * 6));
        add_runs(file, channels[channel]);
    }
    return track::angle_runs | (moves ? track::position_runs : 0);
}

}  // namespace

std::vector<BoneSteps> steps_for(const Description& model) {
    std::vector<BoneSteps> steps(model.bones.size(), {Vec3{128}, Vec3{glm::pi<float>() / 8}});
    for (const auto& animation : model.animations) {
        for (const auto& frame : animation.frames) {
            for (std::size_t bone = 0; bone < steps.size(); ++bone) {
                const auto [position, angles] = offsets_of(frame[bone], model.bones[bone], is_delta(animation));
                steps[bone] = {glm::max(steps[bone].position, glm::abs(position)),
                               glm::max(steps[bone].angles, glm::abs(angles))};
            }
        }
    }
    for (auto& step : steps) step = {step.position / largest_step_count, step.angles / largest_step_count};
    return steps;
}

Offset add_tracks(LinkedWriter& file, const Animation& animation, std::span<const Bone> bones,
                  std::span<const BoneSteps> steps) {
    file.align(16);
    const auto start = file.end();
    std::optional<Offset> last;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        Channels channels;
        for (const auto& frame : animation.frames) {
            const auto [position, angles] = offsets_of(frame[bone], bones[bone], is_delta(animation));
            for (int axis = 0; axis < 3; ++axis) {
                channels[axis].push_back(
                    static_cast<std::int16_t>(std::lround(angles[axis] / steps[bone].angles[axis])));
                channels[3 + axis].push_back(
                    static_cast<std::int16_t>(std::lround(position[axis] / steps[bone].position[axis])));
            }
        }
        const bool turns = !std::ranges::all_of(std::span{channels}.first(3), is_zero);
        const bool moves = !std::ranges::all_of(std::span{channels}.last(3), is_zero);
        if (!turns && !moves) continue;
        const auto head = file.add(TrackHead{});
        if (last) file.set(*last + 2, static_cast<std::int16_t>(head - *last));
        const bool is_still = std::ranges::all_of(channels, [](const auto& values) {
            return std::ranges::count(values, values.front()) == std::ssize(values);
        });
        const auto flags = is_still ? add_still(file, animation.frames.front()[bone], turns, moves)
                                    : add_moving(file, channels, moves);
        file.set(head, TrackHead{static_cast<std::uint8_t>(bone),
                                 static_cast<std::uint8_t>(flags | (is_delta(animation) ? track::delta : 0))});
        if (file.end() - head > INT16_MAX)
            throw Error{Code::limit_exceeded, "The animation {} is too long: the bone {} takes over 32 KB of it.",
                        animation.name, bones[bone].name};
        last = head;
    }
    if (!last) file.add(TrackHead{UINT8_MAX});
    return start;
}

}  // namespace dh::source::compile
