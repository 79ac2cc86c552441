#pragma once

#include "platforms/source/import/models/import_models.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/checks.hpp"

namespace dh::test {

/// A box on a root bone, and a second on an arm ten units along X.
inline source::sample::ModelSource two_boxes() {
    using source::sample::box_mesh;
    return {.body_parts = {{{box_mesh(Vec3{-1}, Vec3{1}), box_mesh({10, -1, -1}, {20, 1, 1}, 1)}}},
            .textures = {"Paint"},
            .bones = {{}, {"arm", 0, {.position = {10, 0, 0}}}}};
}

/// Turns the arm of `two_boxes` by a hundredth of a radian a frame, but for a pause, and lifts it at the very end.
inline source::sample::ModelSequence swing(std::string name, int frames) {
    source::sample::ModelSequence sequence{std::move(name)};
    for (int frame = 0; frame < frames; ++frame) {
        const int step = frame > 20 && frame < 40 ? 20 : frame;
        sequence.frames.push_back({{}, {{10, 0, frame + 1 == frames ? 5 : 0}, {0, 0, static_cast<float>(step) / 100}}});
    }
    return sequence;
}

/// A game's files, for trying models in.
struct ModelShelf : Unwatched {
    std::map<std::string, std::string> game{{"materials/paint.vmt", "VertexLitGeneric {}"}};
    scene::Scene scene;

    void add(const std::string& name, const source::sample::ModelSource& model) {
        for (const auto& [path, bytes] : source::sample::build_model("models/" + name, model))
            game[path] = chars_of(bytes);
    }

    [[nodiscard]] archive::FileStack files() const { return archive::FileStack{{layer_of("com.example.game", game)}}; }

    source::ImportedModel import(const archive::FileStack& stack, const std::string& path) {
        scene = {};
        source::MaterialLibrary materials{stack, 0, scene, progress};
        return source::import_models(std::array{source::ModelRequest{.path = path, .is_whole = true}}, stack, materials,
                                     scene, progress)[0];
    }

    source::ImportedModel import(const std::string& name) { return import(files(), "models/" + name + ".mdl"); }

    /// Of the latest import, with every clip.
    scene::ModelData data() {
        const auto& model = scene.models.at(0);
        return model.load(model.used_clips, progress.warnings(), {});
    }
};

}  // namespace dh::test
