#include "platforms/levels/lumps.hpp"

/// Quake 3's format, and Call of Duty's, which grew from it.
namespace dh::levels {

namespace {

using level::Substance;
using Role = level::Surface::Role;

struct Shader {
    level::MaterialId material = 0;
    /// Of a brush that is made of it.
    Substance contents = Substance::drawn;
};

std::vector<Shader> read_shaders(Reading& reading, const Table& table, bool is_call_of_duty) {
    constexpr std::array made_of{"",        "wood",  "brick", "carpet", "cloth", "concrete", "dirt",   "",
                                 "leaves",  "glass", "grass", "gravel", "ice",   "metal",    "dirt",   "",
                                 "plaster", "rock",  "sand",  "snow",   "",      "wood",     "asphalt"};
    std::vector<Shader> shaders;
    for (const auto index : numbers_from(0, std::ssize(table))) {
        const auto [surface, contents] = table.at<std::array<std::uint32_t, 2>>(index, 64);
        const auto name = lower(table.text<64>(index));
        const bool is_undrawn = (surface & 0x80) != 0 && level::substance_named(name) == Substance::drawn;
        const auto id = reading.texture(name, (surface & 4) != 0 ? std::optional{Substance::sky}
                                              : is_undrawn       ? std::optional{Substance::hidden}
                                                                 : std::nullopt);
        if (const auto type = surface >> 20 & 31; is_call_of_duty && type < made_of.size() && *made_of[type] != '\0')
            reading.level.materials[id].hint = made_of[type];
        // Call of Duty's glass has the bit of Quake's slime.
        shaders.push_back(
            {id, is_call_of_duty && (contents & 0x10) != 0
                     ? Substance::drawn
                     : level::substance_of_contents(is_call_of_duty ? contents & ~0xeU : contents & ~6U, false)});
    }
    return shaders;
}

std::vector<Vec3> points_of(const Table& vertices, std::int64_t first, std::int64_t count, Vec3 origin) {
    std::vector<Vec3> points;
    for (const auto vertex : numbers_from(first, count)) points.push_back(origin + vertices.at<Vec3>(vertex));
    return points;
}

/// They run clockwise.
template <class Index>
void add_triangles(Reading& reading, const std::vector<Vec3>& points, const Table& indices, std::int64_t first,
                   std::int64_t count, level::MaterialId material, Role role) {
    for (const auto triangle : numbers_from(0, count / 3)) {
        const auto corner = [&](int which) {
            return checked_at(points, indices.at<Index>(first + 3 * triangle + which), "vertex");
        };
        reading.level.surfaces.push_back({{corner(2), corner(1), corner(0)}, material, role});
    }
}

bool is_in_the_way(const Reading& reading, const Shader& shader) {
    return shader.contents == Substance::drawn &&
           reading.level.materials[shader.material].substance == Substance::drawn;
}

/// The numbers of the lumps that moved between versions.
struct CallOfDutyLumps {
    std::size_t planes, sides, brushes, soups, vertices, indices, models, entities;
};

class CallOfDutyReader {
public:
    explicit CallOfDutyReader(Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = fmt::format("Call of Duty {} BSP", version_ == 59 ? 1 : version_ == 4 ? 2 : 4);
        for (const auto brush : numbers_from(0, std::ssize(brushes_)))
            first_sides_.push_back(first_sides_.back() + brushes_.at<std::uint16_t>(brush));
        reading_.note("{} brushes account for {} of {} sides", brushes_.size(), first_sides_.back(), sides_.size());
        const auto models = lumps_.table(numbers_.models, 48, "model");
        reading_.add_entities(lumps_.text(numbers_.entities), [&](std::size_t model, const level::Keys& entity) {
            const auto origin = level::vector_in(entity["origin"]);
            const auto ranges = models.at<std::array<std::int32_t, 6>>(static_cast<std::int64_t>(model), 24);
            for (const auto brush : numbers_from(ranges[4], ranges[5])) add_brush(brush, origin);
            // The fourth game has two sets of soups, with two-byte numbers.
            const auto mask = version_ == 22 ? 0xffff : -1;
            for (const auto soup : numbers_from(ranges[0] & mask, ranges[1] & mask)) add_soup(soup, origin);
        });
        for (const auto patch : numbers_from(0, version_ == 59 ? std::ssize(patches_) : 0)) add_collision(patch);
    }

private:
    CallOfDutyLumps find_lumps() {
        if (version_ != 22) {
            lumps_.listed_at(8, version_ == 59 ? 33 : 39, Lumps::Order::size_first);
            return version_ == 59 ? CallOfDutyLumps{2, 3, 4, 6, 7, 8, 27, 29}
                                  : CallOfDutyLumps{4, 5, 6, 7, 8, 9, 35, 37};
        }
        auto head = lumps_.head();
        const auto chunks = head.read_array<std::array<std::uint32_t, 2>>(head.seek(8).read<std::uint32_t>());
        for (std::uint64_t offset = head.position(); const auto [number, size] : chunks) {
            lumps_.set(number, {offset, size});
            offset += (size + 3ULL) / 4 * 4;
        }
        return {4, 5, 8, 9, 10, 11, 37, 39};
    }

    void add_brush(std::int64_t brush, Vec3 origin) {
        std::vector<level::Side> own;
        for (const auto at : numbers_from(0, brushes_.at<std::uint16_t>(brush))) {
            const auto side = first_sides_[brush] + at;
            Vec4 plane{0};
            if (at < 6) {
                // The first six are its box.
                plane[static_cast<int>(at / 2)] = 1;
                plane.w = sides_.at<float>(side);
                plane *= at % 2 == 0 ? -1.0F : 1.0F;
            } else {
                plane = planes_.at<Vec4>(sides_.at<std::int32_t>(side));
            }
            own.push_back(
                {moved(plane, origin), checked_at(shaders_, sides_.at<std::int32_t>(side, 4), "material").material});
        }
        reading_.add_brush(own, checked_at(shaders_, brushes_.at<std::uint16_t>(brush, 2), "material").contents);
    }

    /// The later games' curves and terrain are only had from what is drawn.
    void add_soup(std::int64_t soup, Vec3 origin) {
        const auto& shader = checked_at(shaders_, soups_.at<std::uint16_t>(soup), "material");
        if (!is_in_the_way(reading_, shader)) return;
        const std::size_t at = version_ == 22 ? 12 : 4;
        const auto points =
            points_of(vertices_, soups_.at<std::int32_t>(soup, at), soups_.at<std::uint16_t>(soup, at + 4), origin);
        add_triangles<std::uint16_t>(
            reading_, points, indices_, soups_.at<std::int32_t>(soup, at + 8), soups_.at<std::uint16_t>(soup, at + 6),
            reading_.wanted.surface_materials ? shader.material : level::Level::hidden_material,
            version_ == 59 ? Role::paint : Role::barrier);
    }

    void add_collision(std::int64_t patch) {
        const auto& shader = checked_at(shaders_, patches_.at<std::uint16_t>(patch), "material");
        if (!is_in_the_way(reading_, shader)) return;
        const auto [one, other] = patches_.at<std::array<std::uint16_t, 2>>(patch, 4);
        const auto [first, second] = patches_.at<std::array<std::int32_t, 2>>(patch, 8);
        if (patches_.at<std::uint8_t>(patch, 2) == 0) {
            reading_.level.add_patch(points_of(patch_vertices_, second, std::int64_t{one} * other, Vec3{0}), one,
                                     shader.material);
        } else {
            add_triangles<std::uint16_t>(reading_, points_of(patch_vertices_, first, one, Vec3{0}), patch_indices_,
                                         second, other, shader.material, Role::ground);
        }
    }

    Reading& reading_;
    Lumps lumps_{reading_.file};
    std::uint32_t version_ = lumps_.head().seek(4).read<std::uint32_t>();
    CallOfDutyLumps numbers_ = find_lumps();
    std::vector<Shader> shaders_ = read_shaders(reading_, lumps_.table(0, 72, "material"), true);
    Table planes_ = lumps_.table(numbers_.planes, 16, "plane");
    Table sides_ = lumps_.table(numbers_.sides, 8, "side");
    Table brushes_ = lumps_.table(numbers_.brushes, 4, "brush");
    Table soups_ = lumps_.table(numbers_.soups, version_ == 22 ? 24 : 16, "soup");
    Table vertices_ = lumps_.table(numbers_.vertices, version_ == 59 ? 44 : 68, "vertex");
    Table indices_ = lumps_.table(numbers_.indices, 2, "index");
    Table patches_ = lumps_.table(24, 16, "patch");
    Table patch_vertices_ = lumps_.table(25, 12, "vertex");
    Table patch_indices_ = lumps_.table(26, 2, "index");
    std::vector<std::int64_t> first_sides_{0};
};

}  // namespace

void read_quake3_bsp(Reading& reading) {
    constexpr int patch = 2;
    constexpr int mesh = 3;
    reading.kind = "Quake 3 BSP";
    Lumps lumps{reading.file};
    const auto shaders = read_shaders(reading, lumps.listed_at(8, 17).table(1, 72, "shader"), false);
    const auto planes = lumps.table(2, 16, "plane");
    const auto models = lumps.table(7, 40, "model");
    const auto brushes = lumps.table(8, 12, "brush");
    const auto sides = lumps.table(9, 8, "side");
    const auto vertices = lumps.table(10, 44, "vertex");
    const auto indices = lumps.table(11, 4, "index");
    const auto faces = lumps.table(13, 104, "face");
    reading.add_entities(lumps.text(0), [&](std::size_t model, const level::Keys& entity) {
        const auto origin = level::vector_in(entity["origin"]);
        const auto ranges = models.at<std::array<std::int32_t, 4>>(static_cast<std::int64_t>(model), 24);
        for (const auto brush : numbers_from(ranges[2], ranges[3])) {
            const auto [first, count, shader] = brushes.at<std::array<std::int32_t, 3>>(brush);
            std::vector<level::Side> own;
            for (const auto side : numbers_from(first, count))
                own.push_back({moved(planes.at<Vec4>(sides.at<std::int32_t>(side)), origin),
                               checked_at(shaders, sides.at<std::int32_t>(side, 4), "shader").material});
            reading.add_brush(own, checked_at(shaders, shader, "shader").contents);
        }
        for (const auto face : numbers_from(ranges[0], ranges[1])) {
            const auto [number, fog, type, first, count, first_index, index_count] =
                faces.at<std::array<std::int32_t, 7>>(face);
            const auto& shader = checked_at(shaders, number, "shader");
            if ((type != patch && type != mesh) || !is_in_the_way(reading, shader)) continue;
            const auto points = points_of(vertices, first, count, origin);
            if (type == patch) {
                reading.level.add_patch(points, faces.at<std::uint32_t>(face, 96), shader.material);
            } else if (reading.wanted.props) {
                add_triangles<std::int32_t>(reading, points, indices, first_index, index_count, shader.material,
                                            Role::barrier);
            }
        }
    });
}

void read_call_of_duty_bsp(Reading& reading) {
    CallOfDutyReader{reading}.read();
}

}  // namespace dh::levels
