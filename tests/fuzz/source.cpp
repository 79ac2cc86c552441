// Source's formats, each through the steps that use what was read.
#include "core/base/json.hpp"
#include "core/image/bitmap.hpp"
#include "core/play/script.hpp"
#include "daemon/pipelines/opening_poses.hpp"
#include "daemon/pipelines/playback.hpp"
#include "platforms/digitalheaven/map_file.hpp"
#include "platforms/digitalheaven/map_reader.hpp"
#include "platforms/gltf/scene_glb.hpp"
#include "platforms/source/compile/native/compile.hpp"
#include "platforms/source/compile/qc/read_qc.hpp"
#include "platforms/source/compile/qc/smd.hpp"
#include "platforms/source/compile/validate.hpp"
#include "platforms/source/formats/bsp_counts.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/studio/phy.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/formats/vtf_light.hpp"
#include "platforms/source/import/models/import_models.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/files.hpp"
#include "tests/support/maps.hpp"

namespace dh::fuzz {

namespace {

std::string map_text_of(const scene::Scene& scene, Progress& progress) {
    static const test::TempFolder temp;
    digitalheaven::PalletSet pallets{temp.path(), scene, {"com.example.game", "com.example.addon"}, progress};
    return digitalheaven::map_text(scene, pallets);
}

void fuzz_key_values(Input& input) {
    auto& warnings = input.progress.warnings();
    std::ignore = source::parse_entities(input.bytes, warnings);
    std::ignore = source::to_color(input.bytes);
    for (const auto escapes : {source::Escapes::off, source::Escapes::on})
        std::ignore = source::parse_key_values(input.bytes, "a.txt", warnings, escapes);
}

void fuzz_vmt(Input& input) {
    input.others["materials/wall.vmt"] = input.bytes;
    source::sample::BspBuilder map;
    map.add_panel({{0, 0, 0}, {64, 0, 0}, {0, -64, 0}}, {"wall"});
    const auto scene = test::import_scene(map.build(), input.progress, input.content()).scene;
    std::ignore = map_text_of(scene, input.progress);
    for (const auto& texture : scene.textures) {
        if (texture.png.produce) input.attempt([&] { std::ignore = texture.png.produce({}); });
    }
}

void fuzz_vtf(Input& input) {
    const source::vtf::File file{archive::StoredFile{input.blob("a.vtf")}, {}};
    for (const auto mip : {file.mip_count() - 1, std::size_t{0}}) {
        const auto bytes = file.read({mip, file.frame_count() - 1, file.face_count() - 1}, {});
        std::ignore = image::render(image::decode(file.format(), file.size(mip), bytes));
    }
    std::ignore = source::vtf::read_light(file, 0, 16, source::vtf::Encoding::scaled_by_alpha, {});
}

void fuzz_bsp(Input& input) {
    input.attempt([&] { std::ignore = source::bsp::entities_in_lump_file(bytes_of(input.bytes), "a_l_0.lmp"); });
    std::ignore = source::bsp::count_records({input.blob("a.bsp"), {}}, input.progress.warnings());
    auto scene = test::import_scene(input.blob("a.bsp"), input.progress, input.content()).scene;
    std::ignore = map_text_of(scene, input.progress);
    std::ignore = gltf::geometry_glb(scene);
    daemon::take_opening_poses(scene);
}

/// After any script, the player goes to each object and uses it.
void play_map_file(const Input& input, std::string_view text) {
    daemon::Playback playback{digitalheaven::read_level(bytes_of(text), "a.map.json"), {}};
    auto& world = playback.world;
    if (const auto script = input.others.find("script.json"); script != input.others.end()) {
        for (const auto& step : play::read_script(parse_json(script->second, script->first), 5))
            input.attempt([&] { play::run_step(world, step, {}); });
    }
    for (const auto& object : world.level().objects) {
        world.player.put_at(object.pose.position);
        input.attempt([&] { play::run_step(world, {play::Step::Kind::use, object.id}, {}); });
        if (world.now() < play::ticks_in(4)) playback.pass_time(0.25, {});
    }
    std::ignore = playback.news(input.progress.warnings());
    std::ignore = playback.movers();
}

void fuzz_entities(Input& input) {
    play_map_file(input, map_file_of(input));
}

void fuzz_play(Input& input) {
    play_map_file(input, input.bytes);
}

void fuzz_mdl(Input& input) {
    input.others["models/a.mdl"] = input.bytes;
    const auto files = input.content();
    source::ModelRequest request{.path = "models/a.mdl", .is_whole = true};
    if (const auto light = files.find("a.vhv")) request.lights.push_back(light->file);
    scene::Scene scene;
    source::MaterialLibrary materials{files, 0, scene, input.progress};
    std::ignore = source::import_models({&request, 1}, files, materials, scene, input.progress);
    store::Cache cache;
    for (const auto& model : scene.models) gltf::CompleteGlb{scene, cache, input.progress}.add_model(model);
}

void fuzz_phy(Input& input) {
    std::ignore = source::studio::read_phy(bytes_of(input.bytes), "a.phy");
}

/// It reads what studiomdl made.
void fuzz_validator(Input& input) {
    source::compile::CompiledFiles files;
    files[".mdl"] = Buffer{input.bytes};
    for (const std::string ending : {".vvd", ".dx90.vtx", ".phy"}) {
        if (ending != ".phy" || input.others.contains("models/a.phy"))
            files[ending] = Buffer{input.others["models/a" + ending]};
    }
    source::compile::validate(files, "a");
}

void fuzz_smd(Input& input) {
    std::ignore = source::compile::read_smd(input.on_disk("a.smd"), 1);
}

void fuzz_qc(Input& input) {
    // A QC may name files above its folder.
    const auto climbs = [](const auto& file) { return file.second.contains(".."); };
    if (input.bytes.contains("..") || std::ranges::any_of(input.others, climbs)) return;
    auto model = source::compile::read_qc(input.on_disk("a.qc"), input.progress);
    source::compile::validate(source::compile::compile_natively(std::move(model), {}), "a");
}

}  // namespace

std::string map_file_of(const Input& entities) {
    source::sample::BspBuilder map;
    map.add_panel({{-128, 128, 0}, {256, 0, 0}, {0, -256, 0}}, {"floor"});
    for (auto& entity : source::parse_entities(entities.bytes, entities.progress.warnings())) {
        const auto corner = [&](const char* key) {
            return glm::clamp(source::to_vector(entity.get(key)), -1e3F, 1e3F);
        };
        const Box box{corner("lower"), corner("upper")};
        if (glm::any(glm::lessThan(box.size(), Vec3{1}))) {
            map.add_entity(std::move(entity));
            continue;
        }
        // The builder trusts this key.
        if (glm::length(source::to_vector(entity.get("origin"))) > 1e4F) continue;
        map.begin_brush_entity(std::move(entity));
        map.add_box(box.lower, box.upper, {"floor"});
        map.add_brush(box);
    }
    return map_text_of(test::import_scene(map.build(), entities.progress, entities.content()).scene, entities.progress);
}

std::span<const Target> source_targets() {
    static constexpr auto targets = std::to_array<Target>({
        {"key_values", fuzz_key_values},
        {"vmt", fuzz_vmt},
        {"vtf", fuzz_vtf},
        {"bsp", fuzz_bsp},
        {"entities", fuzz_entities},
        {"sound_scripts", fuzz_entities},
        {"play", fuzz_play},
        {"mdl", fuzz_mdl},
        {"phy", fuzz_phy},
        {"validator", fuzz_validator},
        {"smd", fuzz_smd},
        {"qc", fuzz_qc},
    });
    return targets;
}

}  // namespace dh::fuzz
