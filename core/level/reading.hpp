#pragma once

#include "core/archive/file_stack.hpp"
#include "core/base/byte_reader.hpp"
#include "core/base/progress.hpp"
#include "core/image/bitmap.hpp"
#include "core/level/level.hpp"
#include "core/level/scanner.hpp"
#include "core/level/source.hpp"

namespace dh::level {

/// What of a level the user wants, beyond its plain solids.
struct Wanted {
    bool clips = false;
    bool tools = false;
    bool sky = false;
    bool hidden_brushes = true;
    bool liquids = true;
    bool entities = true;
    bool doors = false;
    bool props = true;
    bool non_solid = false;
    bool skybox = false;
    bool surface_materials = true;
    /// Whether to go by the build that it was made from, if it has one that was made at this scale and so mirrored.
    bool source = false;
    std::optional<double> source_scale;
    bool source_mirrored = false;
    /// Unreal's.
    bool is_carved = true;
    /// These two are Roblox's.
    float most_transparency = 0.5;
    bool only_colliding = false;
    /// These three are Build's.
    bool sprites = false;
    bool only_blocking_sprites = false;
    float sprite_thickness = 64;
};

/// One level while it is read.
struct Reading {
    archive::Blob file;
    Progress& progress;
    Wanted wanted;
    /// Which of the file's maps, or empty.
    std::string pick;
    /// The same by its place, from 0.
    std::optional<std::size_t> pick_number;
    bool lists_only = false;
    /// The files with one of these endings that lie beside it, after those that the user gave.
    std::function<std::vector<archive::Blob>(std::initializer_list<std::string_view> endings)> companions;
    /// Its archive, the folders and archives around it, and the games that were named. They are opened on first use.
    std::function<const archive::FileStack&()> content;

    std::string name;
    std::string kind;
    std::vector<std::string> maps;
    Level level;
    std::optional<Source> source;
    std::map<std::string, std::uint64_t> skipped;
    std::vector<std::string> notes;

    /// Among the file's maps. Nothing if only their list is wanted.
    [[nodiscard]] std::optional<std::size_t> choose(std::vector<std::string> names);

    /// Its substance follows from its name unless it is given, and its colour from a picture of that name.
    MaterialId texture(std::string_view texture_name, std::optional<Substance> substance = {});
    /// Says whether it is wanted, and counts it if not.
    bool keeps(Substance substance);
    /// A brush of the sides' materials, if it is wanted. `contents` goes before what those say.
    void add_brush(std::span<const Side> sides, std::optional<Substance> contents = {});
    /// The same for a brush entity's solids.
    bool keeps_entity(const Keys& entity);
    /// As a light, a start or a model that is missed, if it is any.
    void add_entity(const Keys& entity, Vec3 origin);
    /// All of a compiled map's. `add_model(number, entity)` is called for the world and each brush model that is kept.
    void add_entities(std::string_view lump, const std::function<void(std::size_t, const Keys&)>& add_model);

    /// Takes back the solids, surfaces and lights that lie in a region, and counts the solids as `why`.
    void drop(const std::string& why, const std::function<bool(const Box&)>& is_within);

    template <class... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) {
        notes.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    bool has_single_player_start = false;
};

/// By the names that the editors' tool textures have.
[[nodiscard]] Substance substance_named(std::string_view texture);

/// By the bits that Quake 2 gave a brush, and that Source kept but for lava.
[[nodiscard]] Substance substance_of_contents(std::uint32_t contents, bool is_source);

/// In linear light.
[[nodiscard]] Vec3 mean_of(const image::Bitmap& picture);
/// The mean of the pixels of a picture with a palette of `scale` at its brightest. Index `clear` is not counted.
[[nodiscard]] std::optional<Vec3> mean_of_indexed(Bytes pixels, Bytes palette, int clear = -1, int scale = 255);

/// Records of one size in a file.
class Table {
public:
    Table() = default;
    /// Borrows both.
    Table(Bytes bytes, std::size_t stride, std::string_view what) : bytes_(bytes), stride_(stride), what_(what) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size() / stride_; }
    [[nodiscard]] Bytes bytes() const { return bytes_; }

    template <Record T>
    [[nodiscard]] T at(std::int64_t index, std::size_t offset = 0) const {
        if (index < 0 || static_cast<std::size_t>(index) >= size())
            throw Error{Code::file_damaged, "The level is damaged: it has no {} {}.", what_, index};
        return ByteReader{bytes_, what_}.seek(index * stride_ + offset).read<T>();
    }

    /// A name in a field of `Size` bytes.
    template <std::size_t Size>
    [[nodiscard]] std::string text(std::int64_t index, std::size_t offset = 0) const {
        const auto letters = at<std::array<char, Size>>(index, offset);
        return {letters.begin(), std::ranges::find(letters, '\0')};
    }

private:
    Bytes bytes_;
    std::size_t stride_ = 1;
    std::string_view what_;
};

}  // namespace dh::level
