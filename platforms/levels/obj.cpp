#include "core/geometry/triangulate.hpp"
#include "core/image/channels.hpp"
#include "core/image/read_image.hpp"
#include "platforms/levels/formats.hpp"

namespace dh::levels {

namespace {

void for_each_statement(const archive::Blob& file,
                        const std::function<void(std::string_view word, std::string_view rest)>& visit) {
    const auto text = decode_text_file(file.read_all());
    for (const auto written : split(text, "\r\n")) {
        const auto line = trim(written.substr(0, written.find(" #")));
        const auto word = line.substr(0, line.find_first_of(" \t"));
        visit(lower(word), trim(line.substr(word.size())));
    }
}

void read_mtl(Reading& reading, std::string_view name) {
    const auto found = reading.content().find(name);
    if (!found) return;
    auto id = level::Level::hidden_material;
    std::optional<level::MaterialId> pictured;
    for_each_statement(found->file.open({}), [&](std::string_view word, std::string_view rest) {
        if (word == "newmtl") id = reading.texture(rest, level::Substance::drawn);
        auto& color = reading.level.materials[id].color;
        if (word == "kd" && pictured != id) color = level::known_color(level::vector_in(rest));
        // Options, which start with a dash, come before the file.
        if (rest.starts_with('-')) rest = split(rest, " \t").back();
        const auto picture = word == "map_kd" ? reading.content().find(rest) : std::nullopt;
        if (!picture) return;
        pictured = id;
        color = [file = picture->file] {
            return level::mean_of(image::read_image(file.open({}).read_all(), file.name()));
        };
    });
}

}  // namespace

void read_obj(Reading& reading) {
    reading.kind = "OBJ";
    reading.level.usual_scale = 1;
    reading.level.from_own = level::from_y_up;
    std::vector<Vec3> points;
    auto material = reading.texture("default");
    for_each_statement(reading.file, [&](std::string_view word, std::string_view rest) {
        if (word == "mtllib") read_mtl(reading, rest);
        if (word == "usemtl") material = reading.texture(rest, level::Substance::drawn);
        if (word == "v") points.push_back(level::from_y_up(level::vector_in(rest)));
        if (word != "f") return;
        level::Polygon corners;
        for (const auto corner : split(rest, " \t")) {
            const auto number = static_cast<std::int64_t>(std::clamp(leading_number(corner).value_or(0), -1e12, 1e12));
            corners.push_back(checked_at(points, number < 0 ? std::ssize(points) + number : number - 1, "vertex"));
        }
        std::vector<std::uint32_t> indices;
        geometry::triangulate(corners, geometry::area_normal(corners), indices);
        reading.level.add_triangles(corners, indices, material);
    });
}

}  // namespace dh::levels
