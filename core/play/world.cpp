#include "core/play/world.hpp"

#include <array>

namespace dh::play {

namespace {

constexpr std::size_t max_copies = 65'536;

std::unique_ptr<Behaviour> behaviour_of(const logic::Component& component, World& world, Object& object) {
    for (auto* make : {play_movers, play_buttons, play_paths, play_triggers, play_trigger_effects, play_deciders,
                       play_looks, play_screen_effects, play_sounds}) {
        if (auto behaviour = make(component, world, object)) return behaviour;
    }
    throw Error{Code::internal, "Nothing plays a component of {}.", object.name};
}

}  // namespace

Vec3 vector_of(const logic::Value& value) {
    auto list = logic::list_of(value);
    list.resize(3);
    return {list[0], list[1], list[2]};
}

World::World(logic::Level level, Rules rules)
    : level_(std::move(level)),
      player_plan_{.id = std::string{logic::player_target}, .pose = {level_.start}},
      dice(rules.seed),
      player(*this, objects_.emplace_back(player_plan_)) {
    player.facing = level_.start_facing;
    player.team = rules.team;
    living_[player_plan_.id] = {&player.object};
    std::vector<Object*> made;
    for (const auto& plan : level_.objects) {
        plans_.emplace(plan.id, &plan);
        if (!plan.is_template) made.push_back(&add(plan));
    }
    start(made);
    ambience.update();
    serve_queue();
}

Object& World::add(const logic::ObjectPlan& plan) {
    auto& object = objects_.emplace_back(plan);
    living_[plan.id].push_back(&object);
    if (!plan.volumes.empty()) with_volumes_.push_back(&object);
    for (const auto& component : plan.wiring.components) {
        auto& behaviour = *object.behaviours.emplace_back(behaviour_of(component, *this, object));
        if (const auto reach = behaviour.reach()) player.add_sensor(behaviour, object, *reach);
    }
    return object;
}

void World::start(const std::vector<Object*>& made) {
    for (auto* object : made) {
        // Its own round's copy of a parent, even where names are shared.
        const auto twin =
            object->id == object->plan.id
                ? made.end()
                : std::ranges::find(made, object->plan.parent, [](const Object* other) { return other->plan.id; });
        if (auto* parent = twin == made.end() ? find(object->plan.parent, *object) : *twin) object->set_parent(parent);
    }
    for (auto* object : made) {
        for (const auto& behaviour : object->behaviours) behaviour->start();
    }
}

void World::spawn(std::span<const logic::Ref> ids, const Transform& frame, bool shares_names) {
    if (objects_.size() + ids.size() > level_.objects.size() + max_copies) {
        warnings.add("tooManyCopies", "copies", "The limit of {} copies was reached, and no more were made.",
                     max_copies);
        return;
    }
    ++copies_;
    const auto batch = std::make_shared<std::map<std::string, Object*>>();
    std::vector<Object*> made;
    for (const auto& id : ids) {
        const auto* plan = plan_of(id);
        if (plan == nullptr || batch->contains(id)) continue;
        auto& copy = *made.emplace_back(&add(*plan));
        copy.id = fmt::format("{}#{}", id, copies_);
        copy.set_pose(frame * plan->pose);
        batch->emplace(id, &copy);
        if (!shares_names) copy.batch = batch;
    }
    start(made);
}

void World::kill(Object& object) {
    if (&object == &player.object) return object.set_parent(nullptr);
    if (!std::exchange(object.look.is_alive, false)) return;
    if (object.is_wired(logic::Output::on_killed)) fire(object, logic::Output::on_killed, &object);
    for (const auto& behaviour : object.behaviours) behaviour->end();
    for (auto* child : std::vector{object.children()}) kill(*child);
    object.set_parent(nullptr);
    std::erase(living_[object.plan.id], &object);
    std::erase(renamed_, &object);
    if (!object.plan.volumes.empty()) std::erase(with_volumes_, &object);
    ambience.reconsider();
}

void World::rename(Object& object, std::string name) {
    object.name = std::move(name);
    if (!std::ranges::contains(renamed_, &object)) renamed_.push_back(&object);
}

const logic::ObjectPlan* World::plan_of(const std::string& id) const {
    const auto found = plans_.find(id);
    return found == plans_.end() ? nullptr : found->second;
}

std::vector<Object*> World::find_all(const std::string& target, Object& asker, Object* activator) {
    const auto alone = [](Object* object) {
        return object != nullptr && object->look.is_alive ? std::vector{object} : std::vector<Object*>{};
    };
    if (target == logic::activator_target) return alone(activator);
    if (target == logic::caller_target) return alone(&asker);
    if (target.starts_with(logic::renamed_target)) {
        auto named = renamed_;
        std::erase_if(named, [&](const Object* object) {
            return !logic::name_matches(target.substr(logic::renamed_target.size()), object->name);
        });
        return named;
    }
    if (asker.batch && asker.batch->contains(target)) return alone(asker.batch->at(target));
    const auto found = living_.find(target);
    return found == living_.end() ? alone(nullptr) : found->second;
}

Object* World::find(const std::string& target, Object& asker, Object* activator) {
    if (target.empty()) return nullptr;
    const auto all = find_all(target, asker, activator);
    return all.empty() ? nullptr : all.front();
}

Object* World::named_by(const Signal& signal, Object& receiver) {
    const auto text = logic::text_of(signal.value);
    if (auto* object = find(text, signal.caller == nullptr ? receiver : *signal.caller, signal.activator))
        return object;
    const auto named = std::ranges::find_if(
        objects_, [&](const Object& object) { return object.look.is_alive && logic::name_matches(text, object.name); });
    return named == objects_.end() ? nullptr : &*named;
}

bool World::is_clear(Vec3 from, Vec3 to) const {
    const std::array line{from, to};
    return std::ranges::none_of(with_volumes_,
                                [&](const Object* object) { return object->overlaps(line, Volumes::opaque); });
}

bool World::send(Object& target, const Signal& signal) {
    if (&target == &player.object && player.receive(signal)) return true;
    bool is_taken = false;
    for (const auto& behaviour : target.behaviours) is_taken = behaviour->receive(signal) || is_taken;
    return is_taken || receive_basic(*this, target, signal);
}

void World::fire(Object& caller, logic::Output output, Object* activator, logic::Value value) {
    queue.post(caller, output, activator, value, now_);
    journal.add_event({now_, &caller, output, std::move(value)});
}

void World::show(Effect::Kind kind, const Object& object, logic::Value value) {
    journal.add(journal.effects, Effect{now_, kind, &object, std::move(value)});
}

void World::set_alarm(Behaviour& behaviour, Tick tick) {
    alarms_.push({tick, behaviour.alarm_ = ++alarms_set_, &behaviour});
}

void World::serve_queue() {
    if (!queue.has_due(now_)) return;
    queue.serve(now_, [&](const EventQueue::Event& event) {
        std::vector<Object*> reached;
        for (const auto& target : event.connection->targets)
            std::ranges::copy(find_all(target, *event.signal.caller, event.signal.activator),
                              std::back_inserter(reached));
        for (auto* object : reached) {
            if (object->look.is_alive) send(*object, event.signal);
        }
        return reached;
    });
}

void World::settle() {
    player.touch_sensors();
    ambience.update();
    serve_queue();
}

void World::advance(Tick ticks, const std::stop_token& stop) {
    for (const auto end = now_ + ticks; now_ < end;) {
        throw_if_canceled(stop);
        ++now_;
        while (!alarms_.empty() && alarms_.top().tick <= now_) {
            const auto alarm = alarms_.top();
            alarms_.pop();
            if (alarm.behaviour->alarm_ != alarm.number || !alarm.behaviour->self.look.is_alive) continue;
            alarm.behaviour->sleep();
            alarm.behaviour->wake();
        }
        settle();
    }
}

}  // namespace dh::play
