#include "platforms/digitalheaven/map_reader.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/logic/logic_json.hpp"
#include "platforms/digitalheaven/layout.hpp"

namespace dh::digitalheaven {

namespace {

using Shapes = std::shared_ptr<const std::vector<logic::Shape>>;

float number_in(const Json& json) {
    return logic::bounded(json.get<double>());
}

Vec3 point_in(const Json& numbers, std::size_t first = 0) {
    return {number_in(numbers.at(first)), number_in(numbers.at(first + 1)), number_in(numbers.at(first + 2))};
}

Shapes shapes_in(const Json& hulls) {
    std::vector<logic::Shape> shapes;
    for (const auto& numbers : hulls) {
        auto& shape = shapes.emplace_back();
        for (std::size_t first = 0; first == 0 || first < numbers.size(); first += 3)
            shape.points.push_back(point_in(numbers, first));
        shape.bounds = Box::around(shape.points);
    }
    return std::make_shared<const std::vector<logic::Shape>>(std::move(shapes));
}

void add_collider(logic::ObjectPlan& object, const Json& collider, std::span<const Shapes> hull_sets, bool is_prop) {
    const auto kind = collider.at("kind").get<std::string>();
    const auto set = static_cast<std::int64_t>(number_in(collider.at("hullSet")));
    if (set < 0 || set >= std::ssize(hull_sets)) throw Error{Code::file_damaged, "There is no hull set {}.", set};
    if (kind == "ladder") return;
    object.volumes.push_back({hull_sets[set], kind != "trigger", kind == "solid" && !is_prop});
    if (kind != "trigger") object.collides = collider.value("enabled", true);
}

logic::ObjectPlan object_in(const Json& json, std::span<const Shapes> hull_sets) {
    const auto& turn = json.at("rotation");
    logic::ObjectPlan object{
        .id = json.at("id"),
        .name = json.at("name"),
        .pose = {point_in(json.at("position")), unit_rotation({number_in(turn.at(3)), point_in(turn)})},
        .scale = std::max(logic::bounded(json.value("scale", 1.0)), 1e-6F),
        .parent = json.value("parent", ""),
        .is_template = json.value("template", false),
        .visible = json.value("visible", true)};
    if (json.contains("tint")) object.color = {point_in(json["tint"]), number_in(json["tint"].at(3))};
    if (json.contains("instance")) object.skin = static_cast<int>(number_in(json["instance"].value("skin", Json(0))));
    if (json.contains("connections")) object.wiring.connections = logic::read_connections(json["connections"]);
    for (const auto& component : json.at("components")) {
        if (auto logic = logic::read_component(component)) object.wiring.components.push_back(std::move(*logic));
        if (component["$type"] == "dh.collider") add_collider(object, component, hull_sets, json.contains("instance"));
    }
    return object;
}

void find_start(logic::Level& level, const Json& objects) {
    for (const auto& object : objects) {
        for (const auto& component : object.at("components")) {
            if (component["$type"] != "dh.spawnPoint") continue;
            level.start = point_in(object.at("position"));
            level.start_facing = {number_in(component.at("yaw")), number_in(component.at("pitch"))};
            return;
        }
    }
}

}  // namespace

logic::Level read_level(Bytes file, std::string_view name) {
    if (chars_of(file).starts_with("VBSP") || chars_of(file).starts_with("glTF"))
        throw Error{Code::wrong_format, "{} is no map file; import the map as a pallet, and give its .map.json.", name};
    const auto json = parse_json(read_text(file, name), name, JsonDialect::jsonc);
    if (!json.contains("format") || json["format"] != map_format)
        throw Error{Code::wrong_format, "{} is no map file; give the .map.json of an imported map.", name};
    if (const auto version = json.value("version", Json{}); version != map_format_version)
        throw Error{Code::unsupported_version, "{} is of version {}, and only {} is read.", name, compact_json(version),
                    map_format_version};

    std::string place = "its hull sets";
    try {
        std::vector<Shapes> hull_sets;
        if (json.contains("hullSets"))
            std::ranges::transform(json["hullSets"], std::back_inserter(hull_sets), shapes_in);
        logic::Level level;
        place = "its audio";
        if (json.contains("audio")) level.audio = logic::read_audio(json["audio"]);
        place = "its objects";
        for (const auto& object : json.at("objects")) {
            place = fmt::format("object {}", compact_json(object.value("name", Json(level.objects.size() + 1))));
            level.objects.push_back(object_in(object, hull_sets));
        }
        place = "its first spawn";
        find_start(level, json["objects"]);
        return level;
    } catch (const Json::exception& exception) {
        throw Error{Code::file_damaged, "{} is damaged in {}: {}.", name, place, reason_of(exception)};
    } catch (const Error& error) {
        throw Error{error.code(), "{} is damaged in {}: {}", name, place, error.what()};
    }
}

}  // namespace dh::digitalheaven
