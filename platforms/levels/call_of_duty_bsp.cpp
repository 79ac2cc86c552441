#include "platforms/levels/quake3_records.hpp"

namespace dh::levels {

namespace {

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

void read_call_of_duty_bsp(Reading& reading) {
    CallOfDutyReader{reading}.read();
}

}  // namespace dh::levels
