#include <algorithm>
#include <complex>

#include "core/avatar/springs.hpp"
#include "platforms/source/compile/qc/vocabulary.hpp"
#include "platforms/source/export/skeleton.hpp"

namespace dh::source::playermodel {

namespace {

struct Damper {
    double stiffness = 0;
    double damping = 0;
};

/// The spring whose two roots, over one of the chain's steps, are those of the chain's own recurrence.
Damper damper_of(const avatar::Spring& spring) {
    const double held = 1 - std::clamp(spring.pull, 1e-4F, 0.95F);
    const double kept = 1 - std::clamp(spring.lost, 0.0F, 0.95F);
    const double half_sum = held * (1 + kept) / 2;
    const auto spread = std::sqrt(std::complex{half_sum * half_sum - held * kept});
    const double rate = avatar::spring_steps_a_second;
    return {rate * rate * (std::log(half_sum + spread) * std::log(half_sum - spread)).real(),
            -rate * std::log(held * kept)};
}

/// The game's step of `h` seconds is stable while `stiffness h² + 2 damping h` is under 4. Slowing the whole spring by
/// this much gets it there, and leaves it as bouncy as it was.
double slowing_for(Damper damper, double frame_rate) {
    constexpr double bound = 3.6;
    const double stiff = damper.stiffness / (frame_rate * frame_rate);
    const double damp = damper.damping / frame_rate;
    return std::min(1.0, bound / (damp + std::sqrt(damp * damp + stiff * bound)));
}

}  // namespace

studio::JiggleRecord jiggle_of(const avatar::Spring& spring, float length, float weight,
                               const protocol::PlayermodelSettings& settings) {
    using namespace studio::jiggle_flag;
    studio::JiggleRecord jiggle{flexible | keeps_length | yaw_limit | pitch_limit};
    const auto set = [&](const std::string& key, std::initializer_list<double> values) {
        std::ranges::transform(
            values, &jiggle.values[std::ranges::find(compile::jiggle_keys, key, &compile::JiggleKey::name)->first],
            [](double value) { return static_cast<float>(value); });
    };
    const auto damper = damper_of(spring);
    const double slowing = slowing_for(damper, settings.jiggle_stable_frame_rate);
    const auto stop = static_cast<float>(settings.jiggle_safety_stop);
    const auto limit = spring.limit.value_or(avatar::SwingLimit{stop, stop});
    set("length", {std::max(length, 0.05F)});
    // A softer spring must bear less, to droop as far.
    set("tip_mass", {std::clamp(weight * slowing * slowing, -1e5, 1e5)});
    for (const auto& [axis, degrees] : {std::pair<std::string, float>{"pitch", limit.pitch}, {"yaw", limit.yaw}}) {
        const double reach = glm::radians(std::clamp(degrees, 0.0F, 180.0F));
        set(axis + "_stiffness", {damper.stiffness * slowing * slowing});
        set(axis + "_damping", {damper.damping * slowing});
        set(axis + "_constraint", {0 - reach, reach});
    }
    return jiggle;
}

}  // namespace dh::source::playermodel
