#include "daemon/pipelines/play.hpp"

#include "core/base/json.hpp"
#include "core/os/file.hpp"
#include "core/play/script.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/playback.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/digitalheaven/map_reader.hpp"

namespace dh::daemon::pipelines {

namespace {

constexpr double max_run_seconds = 24 * 60 * 60;
constexpr double max_step_seconds = 60;

std::shared_ptr<Playback> load_playback(const protocol::OpenPlayOptions& options) {
    const auto path = resolve_path(options, options.map, "map");
    return std::make_shared<Playback>(digitalheaven::read_level(os::read_file(path), to_text(path.filename())),
                                      play::Rules{options.seed, options.team});
}

std::vector<play::Step> script_of(const protocol::RunPlayOptions& options) {
    if (options.script && options.steps) throw Error{Code::invalid_params, "Give either script or steps."};
    if (options.steps) return play::read_script(*options.steps, max_run_seconds);
    if (!options.script) return {{.value = 1.0F}};
    const auto text = read_text(os::read_file(resolve_path(options, *options.script, "script")), *options.script);
    return play::read_script(parse_json(text, *options.script, JsonDialect::jsonc), max_run_seconds);
}

Vec3 vector_given(const std::vector<double>& numbers, std::string_view name) {
    if (numbers.size() != 3) throw Error{Code::invalid_params, "{} is three numbers.", name};
    return {logic::bounded(numbers[0]), logic::bounded(numbers[1]), logic::bounded(numbers[2])};
}

}  // namespace

protocol::PlayResult run_play(const protocol::RunPlayOptions& options, WarmState& /*warm*/, Progress& progress) {
    progress.plan(2);
    progress.start_step("load");
    const auto script = script_of(options);
    const auto playback = load_playback(options);
    auto& world = playback->world;
    progress.finish_step(counted(world.level().objects.size(), "object"));

    progress.start_step("play");
    progress.expect_items(script.size());
    for (const auto& step : script) {
        play::run_step(world, step, progress.stop());
        progress.item_done(step.object);
    }
    auto result = playback->news(progress.warnings());
    result.movers = playback->movers();
    progress.finish_step(fmt::format("{} s, {}", result.time, counted(result.events.size(), "event")));
    return result;
}

protocol::PlayResult open_play(const protocol::OpenPlayOptions& options, WarmState& warm, Progress& progress) {
    const auto playback = load_playback(options);
    auto result = playback->news(progress.warnings());
    result.session = warm.sessions.add(playback);
    return result;
}

protocol::PlayResult step_play(const protocol::StepPlayOptions& options, WarmState& warm, Progress& progress) {
    const auto script = options.steps ? play::read_script(*options.steps, max_step_seconds) : std::vector<play::Step>{};
    const auto playback = warm.sessions.get(options.session);
    const std::scoped_lock lock{playback->mutex};
    auto& world = playback->world;
    auto& player = world.player;
    if (options.velocity) player.velocity = vector_given(*options.velocity, "velocity");
    if (options.position) player.put_at(vector_given(*options.position, "position"));
    player.facing = {logic::bounded(options.yaw.value_or(player.facing.yaw)),
                     logic::bounded(options.pitch.value_or(player.facing.pitch))};
    if (auto* used = options.use ? player.object_in_reach() : nullptr)
        world.send(*used, {logic::Input::use, {}, &player.object, &player.object});
    world.settle();
    for (const auto& step : script) play::run_step(world, step, progress.stop());
    playback->pass_time(options.seconds, progress.stop());
    return playback->news(progress.warnings());
}

}  // namespace dh::daemon::pipelines
