#pragma once

#include "platforms/source/import/sound/sound_library.hpp"

namespace dh::source {

/// Gives a scene the soundscapes that its map names, each with those that it nests laid out flat.
class Soundscapes {
public:
    Soundscapes(const archive::FileStack& files, const std::string& map, SoundLibrary& sounds, scene::Scene& scene,
                Progress& progress);

    /// The ambience's name. One that is missing is silent, and has a warning.
    [[nodiscard]] std::string add(std::string_view reference);

private:
    struct Nesting;

    void add_rules(logic::Ambience& ambience, const std::string& name, const Nesting& nesting);
    void add_layer(logic::Ambience& ambience, const KeyValue& rule, const Nesting& nesting);

    SoundLibrary& sounds_;
    scene::Scene& scene_;
    Warnings& warnings_;
    ScriptIndex scripts_;
    std::size_t rules_left_ = 0;
};

}  // namespace dh::source
