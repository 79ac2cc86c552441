#include "daemon/pipelines/playback.hpp"

#include "core/base/json.hpp"
#include "core/logic/logic_json.hpp"

namespace dh::daemon {

namespace {

/// The protocol may not include the runtime, so each has these enums, and they are joined by their numbers.
template <class Kind, class Action>
constexpr auto numbers_of_kinds() {
    const auto numbers = [](auto... values) { return std::array{std::to_underlying(values)...}; };
    return numbers(Kind::teleport, Kind::set_velocity, Kind::add_velocity, Kind::damage, Kind::death, Kind::broken,
                   Kind::burst, Kind::message, Kind::fade, Kind::shake, Kind::stop_shake, Kind::ambience, Action::play,
                   Action::change, Action::stop);
}
static_assert(numbers_of_kinds<protocol::EffectKind, protocol::SoundAction>() ==
              numbers_of_kinds<play::Effect::Kind, play::SoundEvent::Action>());

template <int Length>
protocol::Numbers numbers_of(glm::vec<Length, float> vector) {
    protocol::Numbers numbers(Length);
    for (int axis = 0; axis < Length; ++axis) numbers[axis] = short_number(vector[axis]);
    return numbers;
}

protocol::Pose pose_of(const play::Object& object) {
    const auto& [position, turn] = object.pose();
    return {numbers_of(position), numbers_of(xyzw_of(turn))};
}

protocol::Happening happening_of(const auto& entry) {
    return {play::seconds_at(entry.tick), entry.object->name, entry.object->id};
}

std::shared_ptr<const Json> shared_value(const logic::Value& value) {
    return std::holds_alternative<std::monostate>(value) ? nullptr
                                                         : std::make_shared<const Json>(logic::value_json(value));
}

protocol::PlaySound sound_of(const play::SoundEvent& event) {
    protocol::PlaySound sound{happening_of(event), static_cast<protocol::SoundAction>(event.action), event.voice,
                              event.sound};
    if (event.recording != nullptr) sound.file = event.recording->file;
    if (event.recording != nullptr && event.recording->loop) sound.loop = numbers_of(*event.recording->loop);
    if (event.position) sound.position = numbers_of(*event.position);
    sound.volume = short_number(event.volume);
    sound.pitch = short_number(event.pitch);
    sound.range = short_number(event.range);
    sound.loops = event.loops;
    sound.fade = short_number(event.fade);
    return sound;
}

protocol::ObjectState state_of(const play::Object& object, play::Tick now) {
    const auto& look = object.look;
    protocol::ObjectState state{pose_of(object),
                                object.id,
                                object.name,
                                std::nullopt,
                                look.is_alive,
                                look.visible,
                                look.collides,
                                numbers_of(look.color),
                                short_number(look.scale),
                                look.skin};
    if (object.id != object.plan.id) state.copy_of = object.plan.id;
    if (!look.clip.empty())
        state.clip = {look.clip, look.clip_time + look.playback_rate * play::seconds_at(now - look.clip_tick),
                      short_number(look.playback_rate)};
    if (look.brightness) state.brightness = short_number(*look.brightness);
    return state;
}

protocol::PlayerState player_of(const play::World& world) {
    const auto& player = world.player;
    const auto& ambience = world.ambience.name();
    return {numbers_of(player.feet()),
            short_number(player.facing.yaw),
            short_number(player.facing.pitch),
            numbers_of(player.push),
            short_number(player.gravity),
            short_number(player.health),
            player.object.name,
            ambience.empty() ? std::nullopt : std::optional{ambience}};
}

}  // namespace

void Playback::pass_time(double seconds, const std::stop_token& stop) {
    ticks_owed_ += seconds * play::ticks_per_second;
    const double ticks = std::floor(ticks_owed_ + 1e-6);
    ticks_owed_ -= ticks;
    world.advance(static_cast<play::Tick>(ticks), stop);
}

std::vector<protocol::ObjectState> Playback::changed_objects() {
    std::vector<protocol::ObjectState> changed;
    for (std::size_t index = 0; const auto& object : world.objects()) {
        const bool is_new = index == told_.size();
        if (is_new) told_.push_back({object.plan.pose, play::starting_look(object.plan)});
        auto& told = told_[index++];
        const bool is_new_copy = is_new && object.id != object.plan.id;
        if (&object == &world.player.object ||
            (!is_new_copy && told.look == object.look && play::is_same_place(told.pose, object.pose())))
            continue;
        told = {object.pose(), object.look};
        changed.push_back(state_of(object, world.now()));
    }
    return changed;
}

protocol::PlayResult Playback::news(Warnings& warnings) {
    protocol::PlayResult result{
        .time = play::seconds_at(world.now()), .objects = changed_objects(), .player = player_of(world)};
    const auto journal = std::exchange(world.journal, {});
    for (const auto& event : journal.events)
        result.events.push_back({happening_of(event), name_of(event.output), shared_value(event.value)});
    std::ranges::transform(journal.sounds, std::back_inserter(result.sounds), sound_of);
    for (const auto& effect : journal.effects)
        result.effects.push_back(
            {happening_of(effect), static_cast<protocol::EffectKind>(effect.kind), shared_value(effect.value)});
    if (journal.left_out > 0)
        warnings.add("tooManyEvents", "result", "{} of the events, sounds and effects are not listed.",
                     journal.left_out);
    for (const auto& warning : world.warnings.all()) {
        if (warned_.insert(warning).second) warnings.add(warning.code, warning.subject, "{}", warning.message);
    }
    result.warnings = warnings.all();
    return result;
}

std::map<std::string, protocol::Pose> Playback::movers() {
    const auto moves = [](const logic::Component& component) {
        return std::visit(
            []<class T>(const T&) {
                return std::is_base_of_v<logic::Travel, T> || std::is_same_v<T, logic::Spinner> ||
                       std::is_same_v<T, logic::PathMover>;
            },
            component);
    };
    std::map<std::string, protocol::Pose> poses;
    for (const auto& object : world.objects()) {
        if (object.look.is_alive && std::ranges::any_of(object.plan.wiring.components, moves))
            poses.emplace(poses.contains(object.name) ? object.name + '@' + object.id : object.name, pose_of(object));
    }
    return poses;
}

}  // namespace dh::daemon
