#include "tests/support/stage.hpp"

#include "core/play/script.hpp"
#include "platforms/digitalheaven/map_file.hpp"
#include "platforms/digitalheaven/map_reader.hpp"

namespace dh::test {

void Stage::start(std::string_view entities, play::Rules rules) {
    map.add_entity({{{"classname", "info_player_start"}, {"origin", "-5000 0 0"}}});
    for (auto& entity : source::parse_entities(entities, progress.warnings())) {
        const Box box{source::to_vector(entity.get("lower")), source::to_vector(entity.get("upper"))};
        if (box.size() == Vec3{0}) {
            map.add_entity(std::move(entity));
            continue;
        }
        map.begin_brush_entity(std::move(entity));
        map.add_box(box.lower, box.upper, {"floor"});
        map.add_brush(box);
    }
    import();
    const TempFolder temp;
    scene.provenance.pallet = "local.maps.stage";
    digitalheaven::PalletSet pallets{temp.path(), scene, {"com.example.game"}, progress};
    world = std::make_unique<play::World>(
        digitalheaven::read_level(bytes_of(digitalheaven::map_text(scene, pallets)), "stage"), rules);
}

void Stage::move_to(Vec3 feet) const {
    world->player.put_at(source::scene_position(feet));
    world->settle();
}

void Stage::send(const std::string& name, logic::Input input, logic::Value value) const {
    play::run_step(*world, {play::Step::Kind::send, name, input, std::move(value)}, {});
}

play::Object& Stage::object(std::string_view name) const {
    auto& objects = world->objects();
    const auto found = std::ranges::find(objects.rbegin(), objects.rend(), name, &play::Object::name);
    if (found == objects.rend()) throw std::logic_error{"no such object"};
    return *found;
}

bool Stage::is_at(std::string_view name, Vec3 place, Vec3 own_point) const {
    const auto actual = source::source_position(object(name).pose() * source::scene_position(own_point));
    if (!is_near(actual, place, 0.05F)) MESSAGE(fmt::format("{} is at {} {} {}", name, actual.x, actual.y, actual.z));
    return is_near(actual, place, 0.05F);
}

Times Stage::times_of(std::string_view name, logic::Output output) const {
    Times times;
    for (const auto& event : world->journal.events) {
        if (event.object->name == name && event.output == output) times.push_back(play::seconds_at(event.tick));
    }
    return times;
}

Strings Stage::sounds() const {
    Strings lines;
    for (const auto& event : world->journal.sounds)
        lines.push_back(fmt::format(
            "{} {}", std::array{"play", "change", "stop"}[static_cast<std::size_t>(event.action)], event.sound));
    return lines;
}

std::vector<logic::Value> Stage::effects(play::Effect::Kind kind) const {
    std::vector<logic::Value> values;
    for (const auto& effect : world->journal.effects) {
        if (effect.kind == kind) values.push_back(effect.value);
    }
    return values;
}

}  // namespace dh::test
