#include "core/level/partition.hpp"
#include "platforms/levels/miptex.hpp"

namespace dh::levels {

namespace {

using level::Substance;

/// It keeps no brushes: its world is what its tree's open leaves carve.
class QuakeReader {
public:
    explicit QuakeReader(Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = is_goldsrc_ ? "GoldSrc BSP" : is_wide_ ? "Quake BSP2" : "Quake BSP";
        reading_.level.rock = level::Rock{};
        read_textures();
        reading_.add_entities(lumps_.text(0), [&](std::size_t model, const level::Keys& entity) {
            const auto origin = level::vector_in(entity["origin"]);
            const auto material = add_faces(static_cast<std::int64_t>(model), origin);
            add_leaves(static_cast<std::int64_t>(model), origin, material, entity["classname"] == "func_water");
        });
    }

private:
    void read_textures() {
        const auto lump = std::make_shared<Buffer>(lumps_.table(2, 1, "texture").bytes());
        if (lump->empty()) return;
        const auto wads = std::make_shared<LumpsByName>(
            lumps_by_name(reading_.companions({".wad", ".lmp"}), reading_.progress.warnings()));
        ByteReader reader{*lump, "The textures"};
        for (const auto offset : reader.read_array<std::int32_t>(reader.read<std::uint32_t>())) {
            const auto name =
                offset < 0 ? "missing" : lower(Table{reader.seek(offset).take(16), 16, "texture"}.text<16>(0));
            textures_.push_back(reading_.texture(name));
            auto& material = reading_.level.materials[textures_.back()];
            add_wad_color(material, wads);
            if (offset < 0 || reader.seek(offset + 24ULL).read<std::uint32_t>() == 0) continue;
            material.color = [=, &reading = reading_, is_goldsrc = is_goldsrc_]() -> std::optional<Vec3> {
                const auto own = Bytes{*lump}.subspan(offset);
                if (is_goldsrc) return color_of_miptex(own, {});
                if (wads->contains("palette.lmp")) return color_of_miptex(own, wads->at("palette.lmp").read_all());
                const auto palette = reading.content().find("gfx/palette.lmp");
                return palette ? color_of_miptex(own, palette->file.head(768, {})) : std::nullopt;
            };
        }
    }

    /// Gives the material of one of them.
    level::MaterialId add_faces(std::int64_t model, Vec3 origin) {
        auto material = level::Level::hidden_material;
        for (const auto face : numbers_from(models_.at<std::int32_t>(model, 56), models_.at<std::int32_t>(model, 60))) {
            const std::size_t counts = is_wide_ ? 12 : 8;
            material = checked_at(textures_, infos_.at<std::int32_t>(index_at(faces_, face, counts, 1, is_wide_), 32),
                                  "texture");
            const auto substance = reading_.level.materials[material].substance;
            if (substance >= Substance::clip) continue;
            level::Polygon corners;
            for (const auto at :
                 numbers_from(faces_.at<std::int32_t>(face, counts - 4), index_at(faces_, face, counts, 0, is_wide_))) {
                const std::int64_t edge = face_edges_.at<std::int32_t>(at);
                corners.push_back(origin +
                                  vertices_.at<Vec3>(index_at(edges_, std::abs(edge), 0, edge < 0 ? 1 : 0, is_wide_)));
            }
            std::ranges::reverse(corners);
            const bool is_kept_sky = substance == Substance::sky && reading_.wanted.sky;
            if (corners.size() >= 3)
                reading_.level.surfaces.push_back({std::move(corners),
                                                   is_kept_sky ? level::Level::hidden_material : material,
                                                   level::Surface::Role::barrier});
        }
        return material;
    }

    [[nodiscard]] level::Split split_of(std::int32_t node, Vec3 origin) const {
        const auto child = [&](std::size_t side) {
            const auto number = index_at(nodes_, node, 4, side, is_wide_);
            // The narrow form counts its nodes up from 0 and its leaves down from the top.
            return static_cast<std::int32_t>(is_wide_ || number < std::ssize(nodes_) ? number : number - 0x10000);
        };
        return {moved(planes_.at<Vec4>(nodes_.at<std::int32_t>(node)), origin), child(0), child(1)};
    }

    void add_leaves(std::int64_t model, Vec3 origin, level::MaterialId material, bool is_water) {
        constexpr int solid = -2;
        constexpr int water = -3;
        constexpr int lava = -5;
        constexpr int sky = -6;
        const Box bounds{origin + models_.at<Vec3>(model), origin + models_.at<Vec3>(model, 12)};
        const auto add = [&](std::int32_t leaf, level::Solid shape) {
            const auto contents = leaves_.at<std::int32_t>(-1 - std::int64_t{leaf});
            auto& solids = reading_.level.solids;
            shape.material = material;
            if (model == 0 && contents != solid && contents != sky) {
                solids.emplace_back(shape).is_carved = true;
                solids.back().material = level::Level::hidden_material;
            }
            if ((contents <= water && contents >= lava) || (is_water && contents == solid)) {
                shape.material = reading_.texture(contents == lava        ? "*lava"
                                                  : contents == water - 1 ? "*slime"
                                                                          : "*water");
                if (reading_.keeps(Substance::water)) solids.push_back(std::move(shape));
            } else if (model != 0 && contents == solid &&
                       reading_.keeps(reading_.level.materials[material].substance)) {
                solids.push_back(std::move(shape));
            }
        };
        level::for_each_leaf(
            bounds.grown(1), models_.at<std::int32_t>(model, 36),
            [&](std::int32_t node) { return split_of(node, origin); }, add, reading_.progress.stop());
    }

    Reading& reading_;
    Lumps lumps_{reading_.file};
    std::string_view magic_ = chars_of(lumps_.listed_at(4, 15).head().take(4));
    bool is_goldsrc_ = magic_[0] == 30;
    bool is_wide_ = is_one_of(magic_, {"BSP2", "2PSB"});
    Table planes_ = lumps_.table(1, 20, "plane");
    Table vertices_ = lumps_.table(3, 12, "vertex");
    Table nodes_ = lumps_.table(5, magic_ == "BSP2" ? 44 : is_wide_ ? 32 : 24, "node");
    Table infos_ = lumps_.table(6, 40, "texture");
    Table faces_ = lumps_.table(7, is_wide_ ? 28 : 20, "face");
    Table leaves_ = lumps_.table(10, magic_ == "BSP2" ? 44 : is_wide_ ? 32 : 28, "leaf");
    Table edges_ = lumps_.table(12, is_wide_ ? 8 : 4, "edge");
    Table face_edges_ = lumps_.table(13, 4, "edge");
    Table models_ = lumps_.table(14, 64, "model");
    std::vector<level::MaterialId> textures_;
};

}  // namespace

void read_quake_bsp(Reading& reading) {
    QuakeReader{reading}.read();
}

}  // namespace dh::levels
