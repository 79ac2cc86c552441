#include "platforms/source/formats/studio/animation.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace dh::source::studio {

namespace {

constexpr std::int64_t max_bone_frames = 1 << 22;
constexpr std::uint8_t no_bone = 255;

using Triple = std::array<std::uint16_t, 3>;

/// Bits of a bone's flags, in an animation that is stored frame by frame.
namespace by_frame {
constexpr std::uint8_t still_half_position = 0x01;
constexpr std::uint8_t still_rotation = 0x02;
constexpr std::uint8_t half_position = 0x04;
constexpr std::uint8_t rotation = 0x08;
constexpr std::uint8_t full_position = 0x10;
constexpr std::uint8_t still_full_position = 0x20;
constexpr std::uint8_t still_sorted_rotation = 0x40;
constexpr std::uint8_t sorted_rotation = 0x80;
}  // namespace by_frame

Vec3 from_halves(Triple halves) {
    return {glm::unpackHalf1x16(halves[0]), glm::unpackHalf1x16(halves[1]), glm::unpackHalf1x16(halves[2])};
}

float fourth_part(Vec3 three, bool is_negative) {
    return std::sqrt(std::max(0.0F, 1 - glm::dot(three, three))) * (is_negative ? -1.0F : 1.0F);
}

Quat from_48_bits(Triple bits) {
    const auto three = Vec3{bits[0], bits[1], (bits[2] & 0x7fff) * 2} / 32768.0F - 1.0F;
    return {fourth_part(three, bits[2] >> 15 != 0), three};
}

Quat from_64_bits(std::uint64_t bits) {
    constexpr std::uint64_t mask = (1 << 21) - 1;
    const auto three = (Vec3{bits & mask, bits >> 21 & mask, bits >> 42 & mask} - 1048576.0F) / 1048576.5F;
    return {fourth_part(three, bits >> 63 != 0), three};
}

/// The largest part is the one left out, and two bits say where the other three begin.
Quat from_sorted_48_bits(Triple bits) {
    const auto three = (Vec3{bits[0] & 0x7fff, bits[1] & 0x7fff, bits[2] & 0x7fff} - 16384.0F) / 23168.0F;
    const Vec4 stored{three, fourth_part(three, bits[2] >> 15 != 0)};
    const int first = (bits[0] >> 15) * 2 + (bits[1] >> 15);
    const auto part = [&](int axis) { return stored[(axis + 4 - first) % 4]; };
    return {part(3), part(0), part(1), part(2)};
}

/// Some frames that are stored together.
struct Section {
    std::size_t first = 0;
    std::size_t count = 0;
    LinkedReader file;
    std::int64_t start = 0;

    [[nodiscard]] ByteReader at(std::int64_t offset) const { return file.at(start + offset); }
};

/// Three channels, each in runs: some values, of which the last repeats to the run's end.
std::vector<Vec3> read_runs(const Section& section, std::int64_t at) {
    std::vector<Vec3> values(section.count, Vec3{0});
    const auto offsets = section.at(at).read<std::array<std::int16_t, 3>>();
    for (int axis = 0; axis < 3; ++axis) {
        if (offsets[axis] <= 0) continue;
        auto reader = section.at(at + offsets[axis]);
        for (std::size_t frame = 0; frame < section.count;) {
            const auto [stored, length] = reader.read<std::array<std::uint8_t, 2>>();
            if (length == 0) break;
            std::int16_t value = 0;
            for (int step = 0; step < std::max(length, stored) && frame < section.count; ++step) {
                if (step < stored) value = reader.read<std::int16_t>();
                if (step < length) values[frame++][axis] = value;
            }
        }
    }
    return values;
}

class AnimationReader {
public:
    AnimationReader(const Mdl& mdl, const Placed<AnimationRecord>& record, Bytes blocks)
        : mdl_(mdl), record_(record), blocks_(blocks), frames_(record.frame_count) {
        for (const auto& bone : mdl.bones) {
            const auto still = (record.flags & motion::delta) != 0 ? Transform{} : bone.reference;
            bones_.push_back({{still.position}, {still.rotation}});
        }
    }

    std::vector<BoneMotion> read() && {
        if ((record_.flags & motion::all_zeros) == 0) read_sections();
        for (auto& bone : bones_) {
            if (!std::ranges::all_of(bone.positions, is_in_reach))
                throw Error{Code::file_damaged, "{} is damaged: it moves a bone to nowhere.", mdl_.name};
            collapse(bone.positions);
            collapse(bone.rotations);
        }
        return std::move(bones_);
    }

private:
    template <class T>
    static void collapse(std::vector<T>& keys) {
        if (std::ranges::adjacent_find(keys, std::not_equal_to{}) == keys.end()) keys = {keys.front()};
    }

    /// The keys of one section, to be filled.
    template <class T>
    std::span<T> keys_of(std::vector<T>& keys, const Section& section) const {
        keys.resize(frames_, T{keys.front()});
        return std::span{keys}.subspan(section.first, section.count);
    }

    void read_sections() {
        if (record_.section_frames <= 0) return read_section(record_.data, 0, frames_);
        const std::size_t length = record_.section_frames;
        const auto places =
            mdl_.reader().at(record_.at + record_.sections).read_array<BlockPlace>(frames_ / length + 2);
        // A long one keeps its last frame apart.
        const auto together = frames_ > length ? frames_ - 1 : frames_;
        for (std::size_t first = 0; first < together; first += length)
            read_section(places[first / length], first, std::min(length, together - first));
        if (together < frames_) read_section(places.back(), together, 1);
    }

    void read_section(BlockPlace place, std::size_t first, std::size_t count) {
        if (place.block != 0 && blocks_.empty())
            throw Error{Code::file_missing, "Its frames are in {}, which is missing.", mdl_.block_file};
        const auto section =
            place.block == 0
                ? Section{first, count, mdl_.reader(), record_.at + place.offset}
                : Section{first,
                          count,
                          {blocks_, mdl_.block_file},
                          std::int64_t{checked_at(mdl_.blocks, place.block, "animation block").start} + place.offset};
        if ((record_.flags & motion::by_frames) != 0) return read_frames(section);

        std::int64_t at = 0;
        for (std::size_t tracks = 0; tracks < bones_.size(); ++tracks) {
            const auto head = section.at(at).read<TrackHead>();
            if (head.bone == no_bone) break;
            read_track(section, head, at + std::int64_t{sizeof(head)});
            if (head.next <= 0) break;
            at += head.next;
        }
    }

    void read_track(const Section& section, TrackHead head, std::int64_t at) {
        const auto& bone = checked_at(mdl_.bones, head.bone, "bone").record;
        const auto has = [&](std::uint8_t flag) { return (head.flags & flag) != 0; };
        const float base = has(track::delta) ? 0 : 1;
        auto& [positions, rotations] = bones_[head.bone];
        if (has(track::rotation_48)) {
            std::ranges::fill(keys_of(rotations, section), unit_rotation(from_48_bits(section.at(at).read<Triple>())));
            at += sizeof(Triple);
        } else if (has(track::rotation_64)) {
            std::ranges::fill(keys_of(rotations, section),
                              unit_rotation(from_64_bits(section.at(at).read<std::uint64_t>())));
            at += sizeof(std::uint64_t);
        } else if (has(track::angle_runs)) {
            std::ranges::transform(read_runs(section, at), keys_of(rotations, section).begin(), [&](Vec3 steps) {
                return unit_rotation(Quat{steps * bone.angle_step + bone.angles * base});
            });
            at += sizeof(Triple);
        }
        if (has(track::half_position)) {
            std::ranges::fill(keys_of(positions, section), from_halves(section.at(at).read<Triple>()));
        } else if (has(track::position_runs)) {
            std::ranges::transform(read_runs(section, at), keys_of(positions, section).begin(),
                                   [&](Vec3 steps) { return steps * bone.position_step + bone.position * base; });
        }
    }

    /// Later engines store what stands still once, and then each frame whole.
    void read_frames(const Section& section) {
        using namespace by_frame;
        auto head = section.at(0);
        const auto [stills, frames, frame_size] = head.read<std::array<std::int32_t, 3>>();
        const auto flags = head.skip(12).take(bones_.size());
        read_pose(section.at(stills), section, flags,
                  {still_rotation, still_sorted_rotation, still_half_position, still_full_position});
        for (std::size_t frame = 0; frame < section.count; ++frame) {
            read_pose(section.at(frames + static_cast<std::int64_t>(frame) * frame_size),
                      {section.first + frame, 1, section.file}, flags,
                      {rotation, sorted_rotation, half_position, full_position});
        }
    }

    void read_pose(ByteReader reader, const Section& frames, Bytes flags, std::array<std::uint8_t, 4> kinds) {
        const auto [plain, sorted, half, full] = kinds;
        for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
            const auto has = [&](int flag) { return (flags[bone] & flag) != 0; };
            if (has(plain | sorted)) {
                const auto decode = has(plain) ? from_48_bits : from_sorted_48_bits;
                std::ranges::fill(keys_of(bones_[bone].rotations, frames),
                                  unit_rotation(decode(reader.read<Triple>())));
            }
            if (has(half | full)) {
                std::ranges::fill(keys_of(bones_[bone].positions, frames),
                                  has(half) ? from_halves(reader.read<Triple>()) : reader.read<Vec3>());
            }
        }
    }

    const Mdl& mdl_;
    const Placed<AnimationRecord>& record_;
    Bytes blocks_;
    std::size_t frames_;
    std::vector<BoneMotion> bones_;
};

Animation read_one(const Mdl& mdl, std::size_t index, Bytes blocks) {
    const auto& record = mdl.animations[index];
    if (record.frame_count < 1) throw Error{Code::file_damaged, "It is damaged: it has no frames."};
    if (record.frame_count * std::ssize(mdl.bones) > max_bone_frames) {
        throw Error{Code::limit_exceeded, "It has {} frames of {} bones; the limit is {} in all.", record.frame_count,
                    mdl.bones.size(), max_bone_frames};
    }
    const float rate = record.frames_per_second;
    return {static_cast<std::size_t>(record.frame_count), rate > 1e-3F && rate < 1e6F ? rate : 30,
            AnimationReader{mdl, record, blocks}.read()};
}

/// Both run through their frames in the same time.
template <class T, class Mix>
void mix_keys(std::vector<T>& keys, const std::vector<T>& others, std::size_t frames, Mix mix) {
    if (others.size() > 1) keys.resize(frames, T{keys.front()});
    for (std::size_t key = 0; key < keys.size(); ++key)
        keys[key] = mix(keys[key], others[key * (others.size() - 1) / std::max<std::size_t>(1, keys.size() - 1)]);
}

}  // namespace

Animation read_animation(const Mdl& mdl, const Blend& blend, Bytes blocks) {
    auto sum = read_one(mdl, blend.front().first, blocks);
    float total = blend.front().second;
    for (const auto& [index, share] : std::span{blend}.subspan(1)) {
        const auto next = read_one(mdl, index, blocks);
        total += share;
        const float part = share / total;
        if (sum.frames == 1) sum.frames = next.frames;
        for (std::size_t bone = 0; bone < sum.bones.size(); ++bone) {
            mix_keys(sum.bones[bone].positions, next.bones[bone].positions, sum.frames,
                     [&](Vec3 a, Vec3 b) { return glm::mix(a, b, part); });
            mix_keys(sum.bones[bone].rotations, next.bones[bone].rotations, sum.frames,
                     [&](Quat a, Quat b) { return glm::slerp(a, b, part); });
        }
    }
    return sum;
}

}  // namespace dh::source::studio
