#include "core/geometry/triangulate.hpp"
#include "core/image/channels.hpp"
#include "core/image/read_image.hpp"
#include "platforms/levels/formats.hpp"

namespace dh::levels {

namespace {

void for_each_statement(const archive::Blob& file,
                        const std::function<void(std::string_view word, std::string_view rest)>& visit) {
    auto text = read_text(file.read_all(), file.name());
    for (const std::string_view continued : {"\\\r\n", "\\\n"}) {
        for (auto at = text.find(continued); at != std::string::npos; at = text.find(continued, at))
            text.replace(at, continued.size(), continued.size(), ' ');
    }
    for (const auto written : split(text, "\r\n")) {
        const auto line = trim(written);
        const auto word = lower(line.substr(0, line.find_first_of(" \t")));
        // 3ds Max calls its materials `Material #1` and its pictures `Map #1`.
        const auto comment = line.find(word.contains("mtl") || word.starts_with("map_") ? " # " : " #");
        visit(word, trim(line.substr(0, comment).substr(word.size())));
    }
}

/// From the folder of the file that names it, or else by its last name: it may be a path on its author's computer.
std::optional<archive::Blob> named_file(const Reading& reading, std::string_view folder, std::string_view name) {
    const auto written = std::exchange(name, without_suffix(without_prefix(name, "\""), "\""));
    for (const auto& path :
         {fmt::format("{}{}", folder, name), std::string{name}, fmt::format("{}{}", folder, last_name(name))}) {
        if (auto file = reading.neighbour(path)) return file;
    }
    // Only now is it known that this was a comment.
    const auto comment = written.find(" #");
    return comment == std::string_view::npos ? std::nullopt
                                             : named_file(reading, folder, trim(written.substr(0, comment)));
}

void warn_missing(Reading& reading, std::string_view name) {
    reading.progress.warnings().add("missingTexture", name, "{} was not found, so its colours are not known.", name);
}

void read_picture(Reading& reading, level::Material& material, std::string_view folder, std::string_view statement) {
    // Options come before the file, whose name may have blanks.
    for (const auto word : split(statement, " \t")) {
        if (const auto file = named_file(reading, folder, statement.substr(word.data() - statement.data()))) {
            material.color = [file = *file] { return level::mean_of(image::read_image(file.read_all(), file.name())); };
            return;
        }
        if (!statement.starts_with('-')) break;
    }
    warn_missing(reading, statement);
}

bool read_mtl(Reading& reading, std::string_view name) {
    const auto file = named_file(reading, "", name);
    if (!file) return false;
    const auto folder = without_prefix(folder_part(name), "\"");
    auto id = level::Level::hidden_material;
    std::map<level::MaterialId, std::string> pictures;
    for_each_statement(*file, [&](std::string_view word, std::string_view rest) {
        if (word == "newmtl") id = reading.texture(rest, level::Substance::drawn);
        if (word == "map_kd") pictures[id] = rest;
        if (word == "kd")
            reading.level.materials[id].color =
                level::known_color(level::vector_in(level::without_decimal_commas(rest, file->name())));
    });
    for (const auto& [material, statement] : pictures)
        read_picture(reading, reading.level.materials[material], folder, statement);
    return true;
}

/// One name with blanks in it, or several.
void read_libraries(Reading& reading, std::string_view names) {
    if (read_mtl(reading, names)) return;
    bool has_any = false;
    for (const auto name : split(names, " \t")) has_any |= read_mtl(reading, name);
    if (!has_any) warn_missing(reading, names);
}

}  // namespace

void read_obj(Reading& reading) {
    reading.kind = "OBJ";
    reading.level.usual_scale = 1;
    reading.level.from_own = level::from_y_up;
    std::vector<Vec3> points;
    auto material = reading.texture("default");
    for_each_statement(reading.file, [&](std::string_view word, std::string_view rest) {
        if (word == "mtllib") read_libraries(reading, rest);
        if (word == "usemtl") material = reading.texture(rest, level::Substance::drawn);
        if (word == "v")
            points.push_back(
                level::from_y_up(level::vector_in(level::without_decimal_commas(rest, reading.file.name()))));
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
