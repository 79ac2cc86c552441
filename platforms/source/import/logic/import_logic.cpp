#include "platforms/source/import/logic/import_logic.hpp"

#include <set>

#include "platforms/source/import/logic/connections.hpp"

namespace dh::source {

namespace {

std::map<std::size_t, Subject> subjects_in(LogicContext& context) {
    const auto& map = context.map;
    std::map<std::size_t, Subject> subjects;
    for (std::size_t index = 0; index < map.nodes.size(); ++index) {
        if (const auto* entity = map.nodes[index].entity)
            subjects.emplace(index, Subject{context, *entity, map.scene.nodes[index], map.nodes[index].model});
    }
    for (const auto& prop : context.props.placed) {
        if (subjects.contains(prop.node)) subjects.at(prop.node).prop = &prop;
    }
    return subjects;
}

void build_subject(Subject& subject) {
    // An attachment's name may follow the parent's.
    const auto parent = subject.entity.get("parentname");
    const auto parents = subject.context.index.named(parent.substr(0, parent.find(',')));
    if (!parents.empty()) subject.node.parent = subject.ids_of(parents).front();
    if (subject.node.parent == subject.node.id) subject.node.parent.clear();
    const auto* rule = rule_for(subject.entity.class_name());
    if (rule != nullptr && rule->build != nullptr) rule->build(subject);
}

/// Of the classes that have no name of their own in the reasons, only those that were wired to something.
void list_left_out(const std::map<std::size_t, Subject>& subjects, const LogicContext& context, LogicReport& report) {
    std::set<std::string> wired;
    std::set<std::string> targets;
    for (const auto& dropped : report.dropped) {
        wired.insert(dropped.id);
        if (!targets.insert(dropped.target).second) continue;
        for (const auto index : context.index.named(dropped.target)) wired.insert(subjects.at(index).node.id);
    }
    for (const auto& [index, subject] : subjects) {
        const auto class_name = subject.entity.class_name();
        const auto* rule = rule_for(class_name);
        const auto own_reason = subject.silence.empty() ? subject.idleness : subject.silence;
        if (rule != nullptr && !rule->is_partial && own_reason.empty()) continue;
        const auto why = own_reason.empty() ? why_left_out(class_name) : own_reason;
        if (rule != nullptr || why != "unsupportedClass" || wired.contains(subject.node.id))
            report.left_out.push_back({subject.node.id, subject.node.name, valid_utf8(class_name), why});
    }
}

}  // namespace

std::string import_logic(const MapContext& map, const MapProps& props, LogicReport& report) {
    SoundLibrary sounds{map.files, map.name, map.scene, map.progress};
    Soundscapes soundscapes{map.files, map.name, sounds, map.scene, map.progress};
    LogicContext context{map, props, EntityIndex{map.nodes}, sounds, soundscapes};
    auto subjects = subjects_in(context);
    map.progress.expect_items(subjects.size());
    for (auto& entry : subjects) {
        auto& subject = entry.second;
        map.progress.warnings().attempt("lumpUnreadable", "logic", [&] { build_subject(subject); });
        map.progress.item_done(subject.node.name);
    }
    link_waypoints_backwards(map.scene.nodes);
    connect_subjects(subjects, context, report);
    list_left_out(subjects, context, report);
    sounds.finish();
    return fmt::format("{} of {} mapped, {} in {}, {}", report.connections - report.dropped.size(),
                       counted(report.connections, "connection"), counted(map.scene.audio.sounds.size(), "sound"),
                       counted(map.scene.recordings.size(), "file"),
                       counted(map.scene.audio.ambiences.size(), "soundscape"));
}

}  // namespace dh::source
