#include <glm/gtc/constants.hpp>

#include "core/level/sectors.hpp"
#include "platforms/levels/lumps.hpp"

namespace dh::levels {

namespace {

struct Tile {
    Vec2 size{0};
    /// Column by column.
    archive::Blob pixels;
};

void add_tiles(std::map<int, Tile>& tiles, const archive::Blob& art) {
    const std::size_t start = chars_of(art.head(8)) == "BUILDART" ? 8 : 0;
    const auto [version, claimed, first, last] =
        ByteReader{art.read(start, 16), art.name()}.read<std::array<std::int32_t, 4>>();
    if (version != 1 || first < 0 || last < first || last > INT16_MAX)
        throw Error{Code::file_damaged, "{} is no ART file.", art.name()};
    const std::size_t count = last - first + 1;
    const auto sizes = ByteReader{art.read(start + 16, 4 * count), art.name()}.read_array<std::uint16_t>(2 * count);
    for (std::size_t index = 0, offset = start + 16 + 8 * count; index < count; ++index) {
        const auto area = std::size_t{sizes[index]} * sizes[count + index];
        if (area > 0)
            tiles[first + static_cast<int>(index)] = {{sizes[index], sizes[count + index]},
                                                      art.slice(offset, area, art.name())};
        offset += area;
    }
}

/// Build's Y runs south, and its Z down in sixteenths.
class BuildReader {
public:
    BuildReader(Reading& reading, const archive::Blob& map)
        : reading_(reading), name_(map.name()), bytes_(map.read_all()) {}

    void read() {
        const auto version = reader_.seek(0).read<std::int32_t>();
        if (version < 7 || version > 9)
            throw Error{Code::unsupported_version,
                        "{} is no Build map of version 7, 8 or 9. Blood's maps are not read.", name_};
        reading_.kind = fmt::format("Build map, version {}", version);
        reading_.level.usual_scale = 128;
        reading_.level.from_own = level::from_y_south;
        const auto eye = place_of(reader_.read<glm::ivec3>());
        reading_.level.start = eye;
        const auto next_table = [&](std::size_t stride, std::string_view what) {
            return Table{reader_.take(reader_.read<std::uint16_t>() * stride), stride, what};
        };
        const auto start_sector = reader_.skip(2).read<std::int16_t>();
        sectors_ = next_table(40, "sector");
        walls_ = next_table(32, "wall");
        const auto sprites = next_table(44, "sprite");
        reading_.note("{}, {}, {}", counted(sectors_.size(), "sector"), counted(walls_.size(), "wall"),
                      counted(sprites.size(), "sprite"));

        auto files = reading_.companions({".grp", ".dat", ".art"});
        files.insert(files.begin(), reading_.file);
        auto& warnings = reading_.progress.warnings();
        for (const auto& [name, lump] : lumps_by_name(files, warnings)) {
            if (name.ends_with(".art"))
                warnings.attempt("damagedArchive", name, [&, &art = lump] { add_tiles(tiles_, art); });
            if (name == "palette.dat") palette_ = lump;
        }
        reading_.note("{} with a picture", counted(tiles_.size(), "tile"));
        if (tiles_.empty() || !palette_)
            warnings.add("missingTexture", name_,
                         "No {} is beside {}, so its colours are not known{}. --art names the game's GRP.",
                         tiles_.empty() ? "ART file" : "PALETTE.DAT", name_,
                         tiles_.empty() ? ", nor its sprites' sizes" : "");
        std::vector<level::Sector> sectors;
        for (const auto number : numbers_from(0, std::ssize(sectors_))) sectors.push_back(read_sector(number));
        const auto is_sloped = [](const level::Sector& one) {
            return Vec2{one.floor.slope} != Vec2{0} || Vec2{one.ceiling.slope} != Vec2{0};
        };
        reading_.note("{} with a slope", counted(std::ranges::count_if(sectors, is_sloped), "sector"));
        if (start_sector >= 0 && start_sector < std::ssize(sectors))
            weigh_scale(eye.z - sectors[start_sector].floor.at(Vec2{eye}));
        level::add_sectors(reading_.level, std::move(sectors), reading_.wanted.doors);
        for (const auto sprite : numbers_from(0, std::ssize(sprites))) add_sprite(sprites, sprite);
    }

private:
    static Vec3 place_of(glm::ivec3 own) { return Vec3{own} * Vec3{1, -1, -1 / 16.0F}; }
    [[nodiscard]] Vec2 corner(std::int64_t wall) const { return Vec2{walls_.at<glm::ivec2>(wall)} * Vec2{1, -1}; }
    [[nodiscard]] Vec2 end_of(std::int64_t wall) const { return corner(walls_.at<std::int16_t>(wall, 8)); }

    /// The games disagree on the size of a unit, but all start the player at the height of the eyes.
    void weigh_scale(float eye_height) {
        constexpr float minecraft_eye_height = 1.62F;
        const float proportional = eye_height / minecraft_eye_height;
        if (proportional < 16) return;  // It was left on the floor.
        // The editor's grid is of powers of two.
        const float suggested = std::exp2(std::floor(std::log2(proportional)));
        reading_.note("the player's eye is {:.0f} units up, which suggests --scale {:g}", eye_height, suggested);
        if (reading_.wanted.source_scale > proportional)
            reading_.progress.warnings().add(
                "coarseScale", name_, "At a scale over {:.0f}, the doorways of {} may be too small to walk through.",
                proportional, name_);
    }

    level::MaterialId texture(int tile) {
        return reading_.level.material(std::to_string(tile), [&] {
            if (!tiles_.contains(tile) || !palette_) return level::Material{};
            return level::Material{.color = [pixels = tiles_[tile].pixels, palette = *palette_] {
                return level::mean_of_indexed(pixels.read_all(), palette.head(768), 255, 63);
            }};
        });
    }

    /// `side` is 0 for the ceiling and 1 for the floor.
    level::Sector::Plane read_plane(std::int64_t sector, std::size_t side) {
        const auto bits = sectors_.at<std::uint16_t>(sector, 12 + 2 * side);
        const auto [tile, steepness] = sectors_.at<std::array<std::int16_t, 2>>(sector, 16 + 8 * side);
        level::Sector::Plane plane{{0, 0, place_of({0, 0, sectors_.at<std::int32_t>(sector, 4 + 4 * side)}).z},
                                   texture(tile)};
        if (side == 0 && (bits & 1) != 0)
            plane.material = reading_.wanted.sky ? level::Level::rock_material : reading_.texture("sky");
        const auto first = sectors_.at<std::int16_t>(sector);
        if (const auto along = end_of(first) - corner(first); (bits & 2) != 0 && along != Vec2{0}) {
            const auto rise = Vec2{-along.y, along.x} / glm::length(along) * (static_cast<float>(steepness) / 4096);
            plane.slope += Vec3{rise, -glm::dot(rise, corner(first))};
        }
        return plane;
    }

    level::Sector read_sector(std::int64_t number) {
        const auto [first, count] = sectors_.at<std::array<std::int16_t, 2>>(number);
        if (count <= 0) return {};
        level::Sector sector{read_plane(number, 1), read_plane(number, 0)};
        for (const auto wall : numbers_from(first, count)) {
            const auto [next, other_wall, neighbour, bits, tile] = walls_.at<std::array<std::int16_t, 5>>(wall, 8);
            if (next < first || next >= first + count || neighbour >= std::ssize(sectors_))
                throw Error{Code::file_damaged, "{} is damaged: wall {} leaves its sector.", name_, wall};
            sector.walls.push_back({corner(wall), end_of(wall),
                                    neighbour < 0 ? std::nullopt : std::optional<std::size_t>{neighbour}, texture(tile),
                                    texture(tile)});
        }
        sector.is_door = sectors_.at<std::int16_t>(number, 34) != 0 && sector.ceiling.slope == sector.floor.slope;
        return sector;
    }

    void add_sprite(const Table& sprites, std::int64_t sprite) {
        const auto [bits, tile] = sprites.at<std::array<std::uint16_t, 2>>(sprite, 12);
        const bool is_on_wall = (bits & 0x30) == 0x10;
        const auto& wanted = reading_.wanted;
        if (!wanted.sprites || (bits & 0x30) == 0 || (bits & 0x8000) != 0 ||
            (wanted.only_blocking_sprites && (bits & 1) == 0)) {
            ++reading_.skipped["sprites"];
            return;
        }
        if (!tiles_.contains(tile)) {
            ++reading_.skipped["spritesWithoutArt"];
            return;
        }
        const auto half =
            tiles_[tile].size * Vec2{sprites.at<std::uint8_t>(sprite, 20), sprites.at<std::uint8_t>(sprite, 21)} / 8.0F;
        const float angle = static_cast<float>(sprites.at<std::int16_t>(sprite, 28)) * glm::pi<float>() / -1024;
        const Vec3 ahead{std::cos(angle), std::sin(angle), 0};
        const Vec3 up{0, 0, 1};
        const auto centre =
            place_of(sprites.at<glm::ivec3>(sprite)) + (is_on_wall && (bits & 0x80) == 0 ? half.y : 0) * up;
        std::vector<level::Side> sides;
        for (const auto& axis : {Vec4{glm::cross(ahead, up), half.x}, Vec4{is_on_wall ? up : ahead, half.y},
                                 Vec4{is_on_wall ? ahead : up, wanted.sprite_thickness / 2}}) {
            for (const float way : {1.0F, -1.0F})
                sides.push_back({moved({way * Vec3{axis}, axis.w}, centre), texture(tile)});
        }
        reading_.add_brush(sides);
    }

    Reading& reading_;
    std::string name_;
    Buffer bytes_;
    ByteReader reader_{bytes_, name_};
    Table sectors_;
    Table walls_;
    std::map<int, Tile> tiles_;
    std::optional<archive::Blob> palette_;
};

}  // namespace

void read_build_map(Reading& reading) {
    if (!chars_of(reading.file.head(12)).starts_with("KenSilverman")) return BuildReader{reading, reading.file}.read();
    auto maps = lumps_in(reading.file);
    std::erase_if(maps, [](const auto& lump) { return !lump.name.ends_with(".map"); });
    std::vector<std::string> names;
    names.reserve(maps.size());
    for (const auto& map : maps) names.push_back(map.bytes.name().substr(0, map.name.size()));
    if (const auto chosen = reading.choose(std::move(names))) BuildReader{reading, maps[*chosen].bytes}.read();
}

}  // namespace dh::levels
