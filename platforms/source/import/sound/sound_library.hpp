#pragma once

#include "core/scene/scene.hpp"
#include "platforms/source/import/sound/script_index.hpp"

namespace dh::source {

/// Gives a scene the sounds that its map names, and no others.
class SoundLibrary {
public:
    SoundLibrary(const archive::FileStack& files, const std::string& map, scene::Scene& scene, Progress& progress);

    /// A file, or an entry of a sound script. One that is missing has no recordings, and a warning. Empty for no name.
    [[nodiscard]] logic::SoundName add(std::string_view reference);
    /// For one that the game plays unasked: empty, and no warning, when no script has it.
    [[nodiscard]] logic::SoundName add_usual(const std::string& entry);
    [[nodiscard]] static bool names_file(std::string_view reference);

    /// Reads the recordings, on every core, and drops those that cannot be played.
    void finish();

private:
    void add_recording(logic::Sound& sound, std::string_view wave);

    const archive::FileStack& files_;
    scene::Scene& scene_;
    Progress& progress_;
    ScriptIndex scripts_;
};

}  // namespace dh::source
