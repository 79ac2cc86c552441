#include "platforms/levels/miptex.hpp"

namespace dh::levels {

namespace {

/// All dialects: they differ in how a side's plane is written, and in what follows its texture on the line.
class MapTextReader {
public:
    explicit MapTextReader(Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = "map text";
        while (!scanner_.at_end() && !scanner_.is_next('{')) scanner_.word();
        while (!scanner_.at_end()) read_entity();
        for (const auto& [dialect, count] : dialects_) reading_.note("{} as {}", counted(count, "shape"), dialect);
    }

private:
    void read_entity() {
        level::Keys entity;
        std::optional<bool> is_kept;
        for (scanner_.expect('{'); !scanner_.accept('}');) {
            if (!scanner_.accept('{')) {
                const auto key = scanner_.word();
                entity.pairs.emplace_back(key, scanner_.word());
                continue;
            }
            if (!is_kept) is_kept = reading_.keeps_entity(entity);
            origin_ = level::vector_in(entity["origin"]);
            is_pool_ = equals_ignoring_case(entity["classname"], "func_water");
            *is_kept ? read_shape() : skip_block();
        }
        if (!is_kept) reading_.add_entity(entity, level::vector_in(entity["origin"]));
    }

    /// A texture's name may start with a brace, so only one that stands alone counts.
    void skip_block() {
        for (int depth = 1; depth > 0;) {
            const auto word = scanner_.bare_word();
            depth += word == "{" ? 1 : word == "}" ? -1 : 0;
        }
    }

    /// Call of Duty's `contents detail;` and `layer "name"`.
    void skip_notes() {
        while (!scanner_.is_next('(') && !scanner_.is_next('}')) {
            scanner_.word();
            scanner_.skip_line();
        }
    }

    void read_shape() {
        const auto ahead = lower(level::Scanner{scanner_}.word());
        if (!ahead.starts_with("brushdef") && !ahead.starts_with("patch") && !is_one_of(ahead, {"mesh", "curve"}))
            return read_brush("");
        ++dialects_[std::string{scanner_.word()}];
        scanner_.expect('{');
        ahead.starts_with("brushdef") ? read_brush(ahead) : read_patch(ahead);
        skip_block();
    }

    Vec3 point() {
        scanner_.expect('(');
        const auto place = scanner_.vector();
        while (!scanner_.accept(')')) scanner_.number();
        return place;
    }

    level::MaterialId texture() {
        const auto name = lower(scanner_.is_next('"') ? scanner_.word() : scanner_.bare_word());
        const auto known = reading_.level.materials.size();
        const auto id = reading_.texture(name);
        if (id >= known) add_wad_color(reading_.level.materials[id], wads_);
        return id;
    }

    void read_brush(std::string_view dialect) {
        sides_.clear();
        Vec4 sum_of_points{0};
        for (skip_notes(); !scanner_.accept('}'); skip_notes()) {
            Vec4 plane{0};
            if (dialect == "brushdef3") {
                scanner_.expect('(');
                plane = Vec4{scanner_.vector(), 0};
                plane.w = -scanner_.number();
                scanner_.expect(')');
                plane = moved(plane, origin_);
            } else {
                const std::array points{point(), point(), point()};
                plane = level::plane_through(points[2], points[1], points[0]);
                sum_of_points += Vec4{points[0] + points[1] + points[2], 3};
            }
            if (!dialect.empty()) {
                for (scanner_.expect('('); !scanner_.accept(')');) point();
            }
            sides_.push_back({plane, texture()});
            if (dialect.empty() && sides_.size() == 1) ++dialects_[scanner_.is_next('[') ? "Valve 220" : "Quake"];
            scanner_.skip_line();
        }
        const auto contents = is_pool_ ? std::optional{level::Substance::water} : std::nullopt;
        auto solid = level::solid_behind(sides_);
        if (!solid && sum_of_points.w > 0) {
            // Some generators wind their points the other way round. Those mostly lie about the brush.
            for (auto& side : sides_)
                side.plane *= glm::dot(side.plane, sum_of_points * Vec4{1, 1, 1, -1}) > 0 ? -1.0F : 1.0F;
            solid = level::solid_behind(sides_);
        }
        reading_.add_solid(std::move(solid), contents);
    }

    /// Call of Duty 2's: a row is in brackets, and a point starts with `v`.
    void read_mesh_rows(std::vector<Vec3>& points, std::size_t& rows) {
        for (; scanner_.accept('('); ++rows) {
            while (!scanner_.accept(')')) {
                scanner_.word();
                points.push_back(scanner_.vector());
                scanner_.skip_line();
            }
        }
    }

    void read_patch(std::string_view dialect) {
        while (is_one_of(level::Scanner{scanner_}.word(), {"contents", "toolFlags", "layer"})) {
            scanner_.word();
            scanner_.skip_line();
        }
        const auto material = texture();
        std::vector<Vec3> points;
        std::size_t rows = 0;
        skip_notes();
        if (dialect.starts_with("patch")) {
            point();
            for (scanner_.expect('('); scanner_.accept('('); ++rows) {
                while (!scanner_.accept(')')) points.push_back(point());
            }
        } else {
            read_mesh_rows(points, rows);
        }
        skip_block();
        const auto substance = reading_.level.materials[material].substance;
        if (rows == 0 || substance >= level::Substance::water || !reading_.keeps(substance)) return;
        if (dialect == "mesh" || dialect.starts_with("patchterrain")) {
            reading_.level.add_grid(points, points.size() / rows, material, level::Surface::Role::ground);
        } else {
            reading_.level.add_patch(points, points.size() / rows, material);
        }
    }

    Reading& reading_;
    std::string text_ = decode_text_file(reading_.file.read_all());
    level::Scanner scanner_{text_, reading_.file.name()};
    std::map<std::string, std::size_t> dialects_;
    std::shared_ptr<const LumpsByName> wads_ = std::make_shared<LumpsByName>(
        lumps_by_name(reading_.companions({".wad", ".lmp"}), reading_.progress.warnings()));
    std::vector<level::Side> sides_;
    /// Doom 3 writes an entity's brushes from its origin.
    Vec3 origin_{0};
    bool is_pool_ = false;
};

}  // namespace

void read_map_text(Reading& reading) {
    MapTextReader{reading}.read();
}

}  // namespace dh::levels
