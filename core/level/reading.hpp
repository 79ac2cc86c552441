#pragma once

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/level/keys.hpp"
#include "core/level/level.hpp"
#include "core/level/mean_color.hpp"
#include "core/level/scanner.hpp"
#include "core/level/source.hpp"
#include "core/level/substances.hpp"
#include "core/level/table.hpp"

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

/// The layers of `Reading::content` that are folders, in a row.
constexpr std::array folders_around{"its folder", "the folder above", "the next above"};

/// One level while it is read.
struct Reading {
    archive::Blob file;
    Progress& progress;
    Wanted wanted;
    /// Which of the file's maps, or empty.
    std::string pick;
    /// Which BSP of a Halo map, from 0.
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

    /// A file that it names, from its own folder. That may lead up as far as `content` has folders.
    [[nodiscard]] std::optional<archive::Blob> neighbour(std::string_view path) const;

    /// Among the file's maps, by `number` or else by `pick`. Nothing if only their list is wanted.
    [[nodiscard]] std::optional<std::size_t> choose(std::vector<std::string> names,
                                                    std::optional<std::size_t> number = {});

    /// Its substance follows from its name unless it is given, and its colour from a picture of that name.
    MaterialId texture(std::string_view texture_name, std::optional<Substance> substance = {});
    /// Says whether it is wanted, and counts it if not.
    bool keeps(Substance substance);
    /// A brush of the sides' materials, if it is wanted. `contents` goes before what those say.
    void add_brush(std::span<const Side> sides, std::optional<Substance> contents = {});
    void add_solid(std::optional<Solid> solid, std::optional<Substance> contents);
    /// The same for a brush entity's solids.
    bool keeps_entity(const Keys& entity);
    /// As a light, a start or a model that is missed, if it is any.
    void add_entity(const Keys& entity, Vec3 origin);
    /// All of a compiled map's. `add_model(number, entity)` is called for the world and each brush model that is kept.
    using AddModel = std::function<void(std::size_t, const Keys&)>;
    void add_entities(std::span<const Keys> entities, const AddModel& add_model);
    void add_entities(std::string_view lump, const AddModel& add_model) {
        add_entities(entities_in(lump, progress.warnings()), add_model);
    }

    /// Takes back the solids, surfaces and lights that lie in a region, and counts the solids as `why`.
    void drop(const std::string& why, const std::function<bool(const Box&)>& is_within);

    template <class... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) {
        notes.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    bool has_single_player_start = false;
};

}  // namespace dh::level
