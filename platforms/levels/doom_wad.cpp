#include "core/level/sectors.hpp"
#include "platforms/levels/lumps.hpp"

namespace dh::levels {

namespace {

/// The colours of flats and wall textures. A wall's is that of its first patch.
class DoomArt {
public:
    DoomArt() = default;
    explicit DoomArt(LumpsByName lumps) : lumps_(std::move(lumps)) {
        if (!lumps_.contains("playpal") || !lumps_.contains("pnames")) return;
        palette_ = lumps_.at("playpal").head(768);
        const auto patch_lump = lumps_.at("pnames").read_all();
        ByteReader counted{patch_lump, "PNAMES"};
        const Table patches{counted.take(counted.skip(4).remaining()), 8, "patch"};
        for (const auto* name : {"texture1", "texture2"}) {
            if (!lumps_.contains(name)) continue;
            const auto bytes = lumps_.at(name).read_all();
            ByteReader reader{bytes, name};
            for (const auto offset : reader.read_array<std::uint32_t>(reader.read<std::uint32_t>())) {
                const Table texture{reader.seek(offset).take(28), 28, "texture"};
                if (const auto patch = texture.at<std::uint16_t>(0, 26); patch < patches.size())
                    first_patches_[lower(texture.text<8>(0))] = lower(patches.text<8>(patch));
            }
        }
    }

    [[nodiscard]] std::optional<Vec3> color_of(const std::string& name) const {
        const auto patch = first_patches_.find(name);
        const auto lump = lumps_.find(patch == first_patches_.end() ? name : patch->second);
        if (lump == lumps_.end()) return std::nullopt;
        const auto bytes = lump->second.read_all();
        if (patch == first_patches_.end()) return level::mean_of_indexed(bytes, palette_);
        Buffer pixels;
        ByteReader reader{bytes, name};
        const auto width = reader.read<std::uint16_t>();
        for (const auto column : reader.seek(8).read_array<std::uint32_t>(width)) {
            for (reader.seek(column); pixels.size() < bytes.size() && reader.read<std::uint8_t>() != 0xff;
                 reader.skip(1)) {
                const auto length = reader.read<std::uint8_t>();
                pixels.append(reader.skip(1).take(length));
            }
        }
        return level::mean_of_indexed(pixels, palette_);
    }

private:
    LumpsByName lumps_;
    Buffer palette_;
    std::map<std::string, std::string> first_patches_;
};

class DoomReader {
public:
    explicit DoomReader(Reading& reading) : reading_(reading) {}

    void read(std::span<const NamedLump> lumps) {
        auto wads = reading_.companions({".wad"});
        wads.insert(wads.begin(), reading_.file);
        auto& warnings = reading_.progress.warnings();
        warnings.attempt("badTexture", reading_.name,
                         [&] { art_ = std::make_shared<DoomArt>(lumps_by_name(wads, warnings)); });
        lumps.front().name == "textmap" ? read_text(lumps.front().bytes) : read_binary(lumps);
        for (const auto& line : lines_) {
            add_side(line.front, line.back, line.from, line.to, false);
            add_side(line.back, line.front, line.to, line.from, line.is_special);
        }
        for (auto& sector : sectors_) {
            // Shut sectors that nothing can open are decoration.
            sector.is_door = sector.is_door && sector.ceiling.slope.z <= sector.floor.slope.z;
            if (start_ && holds(sector, *start_)) reading_.level.start = Vec3{*start_, sector.floor.slope.z};
        }
        reading_.note("{}, {}", counted(sectors_.size(), "sector"), counted(lines_.size(), "line"));
        level::add_sectors(reading_.level, std::move(sectors_), reading_.wanted.doors);
    }

private:
    struct SideOfLine {
        level::MaterialId upper, lower, middle;
        std::int64_t sector;
    };

    /// A side that is not there is negative.
    struct Line {
        std::int64_t from, to, front, back;
        bool is_special;
    };

    static bool holds(const level::Sector& sector, Vec2 place) {
        return std::ranges::count_if(sector.walls,
                                     [&](const auto& wall) {
                                         return (wall.from.y > place.y) != (wall.to.y > place.y) &&
                                                place.x < glm::mix(wall.from.x, wall.to.x,
                                                                   (place.y - wall.from.y) / (wall.to.y - wall.from.y));
                                     }) %
                   2 ==
               1;
    }

    level::MaterialId texture(std::string_view written) {
        const auto name = lower(written);
        if (name.empty() || name == "-") return level::Level::hidden_material;
        const bool is_sky = name.starts_with("f_sky") || name.starts_with("sky");
        if (is_sky && reading_.wanted.sky) return level::Level::rock_material;
        return reading_.level.material(name, [&] {
            return level::Material{.substance = is_sky ? level::Substance::sky : level::Substance::drawn,
                                   .color = [art = art_, name] { return art->color_of(name); }};
        });
    }

    void add_sector(float floor, float ceiling, std::string_view floor_flat, std::string_view ceiling_flat,
                    bool is_tagged) {
        sectors_.push_back(
            {{{0, 0, floor}, texture(floor_flat)}, {{0, 0, ceiling}, texture(ceiling_flat)}, {}, is_tagged});
    }

    void add_thing(Vec2 place, int type) {
        constexpr int first_player = 1;
        constexpr int deathmatch = 11;
        if (type == first_player || (type == deathmatch && !start_)) start_ = place;
        if (type > 4 && type != deathmatch) ++reading_.skipped["things"];
    }

    void add_side(std::int64_t number, std::int64_t other, std::int64_t from, std::int64_t to, bool is_door) {
        if (number < 0) return;
        const auto& side = checked_at(sides_, number, "side");
        const auto sector_of = [&](const SideOfLine& one) {
            return static_cast<std::size_t>(&checked_at(sectors_, one.sector, "sector") - sectors_.data());
        };
        const auto neighbour = other < 0 ? std::nullopt : std::optional{sector_of(checked_at(sides_, other, "side"))};
        if (neighbour == sector_of(side)) return;
        sectors_[sector_of(side)].is_door |= is_door;
        sectors_[sector_of(side)].walls.push_back({checked_at(vertices_, from, "vertex"),
                                                   checked_at(vertices_, to, "vertex"), neighbour,
                                                   neighbour ? side.lower : side.middle, side.upper});
    }

    void read_binary(std::span<const NamedLump> lumps) {
        const bool is_hexen = std::ranges::contains(lumps, "behavior", &NamedLump::name);
        reading_.kind = is_hexen ? "Hexen WAD" : "Doom WAD";
        const auto for_each = [&](std::string_view name, std::size_t stride,
                                  const std::function<void(const Table&, std::int64_t)>& visit) {
            const auto lump = std::ranges::find(lumps, name, &NamedLump::name);
            if (lump == lumps.end())
                throw Error{Code::file_damaged, "{} of {} has no {}.", reading_.name, reading_.file.name(), name};
            const auto bytes = lump->bytes.read_all();
            const Table table{bytes, stride, name};
            for (const auto index : numbers_from(0, std::ssize(table))) visit(table, index);
        };
        const auto place = [](const Table& table, std::int64_t at, std::size_t offset) {
            return Vec2{table.at<std::int16_t>(at, offset), table.at<std::int16_t>(at, offset + 2)};
        };
        for_each("vertexes", 4, [&](const Table& table, std::int64_t at) { vertices_.push_back(place(table, at, 0)); });
        for_each("sectors", 26, [&](const Table& table, std::int64_t at) {
            add_sector(place(table, at, 0).x, place(table, at, 0).y, table.text<8>(at, 4), table.text<8>(at, 12),
                       table.at<std::uint16_t>(at, 24) != 0);
        });
        for_each("sidedefs", 30, [&](const Table& table, std::int64_t at) {
            sides_.push_back({texture(table.text<8>(at, 4)), texture(table.text<8>(at, 12)),
                              texture(table.text<8>(at, 20)), table.at<std::uint16_t>(at, 28)});
        });
        for_each("linedefs", is_hexen ? 16 : 14, [&](const Table& table, std::int64_t at) {
            const auto index = [&](std::size_t offset) -> std::int64_t {
                return table.at<std::uint16_t>(at, offset) == 0xffff ? -1 : table.at<std::uint16_t>(at, offset);
            };
            lines_.push_back({index(0), index(2), index(is_hexen ? 12 : 10), index(is_hexen ? 14 : 12),
                              table.at<std::uint8_t>(at, 6) != 0});
        });
        for_each("things", is_hexen ? 20 : 10, [&](const Table& table, std::int64_t at) {
            add_thing(place(table, at, is_hexen ? 2 : 0), table.at<std::int16_t>(at, is_hexen ? 10 : 6));
        });
    }

    void add_block(const std::string& kind, const level::Keys& keys) {
        const auto number = [&](std::string_view key, double fallback = 0) {
            return static_cast<float>(std::clamp(leading_number(keys[key]).value_or(fallback), -1e7, 1e7));
        };
        const auto index = [&](std::string_view key) { return static_cast<int>(number(key, -1)); };
        if (kind == "vertex") vertices_.emplace_back(number("x"), number("y"));
        if (kind == "thing") add_thing({number("x"), number("y")}, index("type"));
        if (kind == "sector")
            add_sector(number("heightfloor"), number("heightceiling"), keys["texturefloor"], keys["textureceiling"],
                       index("id") > 0);
        if (kind == "sidedef")
            sides_.push_back({texture(keys["texturetop"]), texture(keys["texturebottom"]),
                              texture(keys["texturemiddle"]), index("sector")});
        if (kind == "linedef")
            lines_.push_back({index("v1"), index("v2"), index("sidefront"), index("sideback"), index("special") > 0});
    }

    void read_text(const archive::Blob& lump) {
        reading_.kind = "UDMF WAD";
        const auto text = decode_text_file(lump.read_all());
        level::Scanner scanner{text, lump.name(), "{}=;"};
        const auto value = [&] {
            scanner.expect('=');
            const auto word = scanner.word();
            while (!scanner.accept(';')) scanner.word();
            return word;
        };
        while (!scanner.at_end()) {
            const auto kind = lower(scanner.word());
            if (!scanner.accept('{')) {
                value();
                continue;
            }
            level::Keys keys;
            while (!scanner.accept('}')) {
                const auto key = scanner.word();
                keys.pairs.emplace_back(key, value());
            }
            add_block(kind, keys);
        }
    }

    Reading& reading_;
    std::shared_ptr<const DoomArt> art_ = std::make_shared<DoomArt>();
    std::vector<Vec2> vertices_;
    std::vector<SideOfLine> sides_;
    std::vector<Line> lines_;
    std::vector<level::Sector> sectors_;
    std::optional<Vec2> start_;
};

}  // namespace

void read_doom_wad(Reading& reading) {
    const auto lumps = lumps_in(reading.file);
    std::vector<std::string> names;
    std::vector<std::size_t> starts;
    for (std::size_t at = 1; at < lumps.size(); ++at) {
        if (!is_one_of(lumps[at].name, {"things", "textmap"})) continue;
        const auto& marker = lumps[at - 1];
        names.push_back(marker.bytes.name().substr(0, marker.name.size()));
        starts.push_back(at);
    }
    starts.push_back(lumps.size());
    if (const auto map = reading.choose(std::move(names)))
        DoomReader{reading}.read(std::span{lumps}.subspan(starts[*map], starts[*map + 1] - starts[*map]));
}

}  // namespace dh::levels
