#include "core/archive/folder.hpp"
#include "core/scene/pose.hpp"
#include "platforms/source/formats/studio/animation.hpp"
#include "platforms/source/import/space.hpp"
#include "tests/support/models.hpp"

namespace dh::source {
namespace {

using namespace test;

Quat yaw(float radians) {
    return glm::angleAxis(radians, Vec3{0, 1, 0});
}

void check_swing(const scene::Clip& clip, int frames) {
    const auto& track = clip.tracks.at(1);
    const auto source = swing("", frames);
    REQUIRE(track.rotations.size() == source.frames.size());
    for (std::size_t frame = 0; frame < source.frames.size(); ++frame) {
        CAPTURE(frame);
        REQUIRE(is_near(track.rotations[frame], yaw(source.frames[frame][1].angles.z)));
        REQUIRE(is_near(track.positions[frame], scene_position(source.frames[frame][1].position)));
    }
}

TEST_CASE_FIXTURE(ModelShelf, "a model's triangles face outwards, in the scene's frame") {
    auto source = two_boxes();
    for (source.version = 44; source.version <= 49; ++source.version) {
        add("a", source);
        CHECK(import("a").triangles == 24);
        const auto part = data().parts.at(0);
        REQUIRE(part.primitives.size() == 1);
        const auto& [positions, normals, indices] =
            std::tie(part.primitives[0].positions, part.primitives[0].normals, part.primitives[0].indices);
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto a = positions[indices[first]];
            const auto facing = glm::cross(positions[indices[first + 1]] - a, positions[indices[first + 2]] - a);
            REQUIRE(is_near(glm::normalize(facing), normals[indices[first]]));
        }
        CHECK(part.primitives[0].joints.back()[0] == 1);
    }
    CHECK(progress.warnings().all().empty());
}

TEST_CASE_FIXTURE(ModelShelf, "a long animation reads the same whole, in sections, and from an .ani") {
    for (const int frames : {29, 30, 31, 60, 61, 700}) {
        auto source = two_boxes();
        for (const int section_frames : {0, 30}) {
            for (const bool is_in_ani : {false, true}) {
                auto& sequence = source.sequences.emplace_back(swing(std::to_string(source.sequences.size()), frames));
                sequence.section_frames = section_frames;
                sequence.is_in_ani = is_in_ani;
            }
        }
        add("a", source);
        import("a");
        const auto clips = data().clips;
        for (scene::ClipId id = 1; id <= 4; ++id) check_swing(clips.at(id), frames);
    }
    game.erase("models/a.ani");
    import("a");
    CHECK(scene.models[0].clips.size() == 3);
    CHECK(progress.warnings().all().at(0).message.ends_with("Its frames are in models/a.ani, which is missing."));
}

TEST_CASE_FIXTURE(ModelShelf, "clips come from included models, by the bones' names and with the model's proportions") {
    sample::ModelSource moves{.bones = {{"unrelated"}, {"ARM", 0}},
                              .sequences = {swing("wave", 50), swing("IDLE", 9)},
                              .includes = {"models/a.mdl"}};
    moves.sequences[0].is_in_ani = true;
    add("moves", moves);
    add("between", {.sequences = {}, .includes = {"Models\\Moves.mdl", "models/absent.mdl"}});
    auto source = two_boxes();
    source.sequences = {swing("idle", 2)};
    source.includes = {"models/between.mdl"};
    add("a", source);
    import("a");
    REQUIRE(scene.models[0].clips.size() == 2);
    check_swing(data().clips.at(1), 50);
    CHECK(warned("missingInclude") == Strings{"models/absent.mdl"});

    source.sequences.push_back(
        {"longer", studio::motion::delta | studio::motion::autoplay, {{{}, {.position = {2, 0, 0}}}}});
    add("a", source);
    import("a");
    CHECK(is_near(data().bones[1].rest.position, scene_position({12, 0, 0})));
    CHECK(is_near(data().clips.at(2).tracks[1].positions[0], scene_position({12, 0, 0})));

    CHECK(import("moves").id);
    CHECK(data().parts.empty());
}

TEST_CASE_FIXTURE(ModelShelf, "a model stands in its first frame, also with one bone") {
    auto door = two_boxes();
    door.sequences[0].frames = {{{}, {{10, 0, 0}, {0, 0, glm::half_pi<float>()}}}};
    add("door", door);
    import("door");
    auto shut = data();
    scene::bake_rest_pose_if_rigid(shut);
    CHECK(is_near(shut.parts[0].primitives[0].positions.at(24), scene_position({11, 10, 1})));

    sample::ModelSource wheel{.body_parts = {{{sample::box_mesh({10, 0, 0}, {20, 0, 0})}}}, .textures = {"paint"}};
    wheel.sequences[0].frames = {{{.angles = {0, 0, 1}}}, {{{0, 0, 3}, {0, 0, 2}}}};
    add("wheel", wheel);
    import("wheel");
    auto turning = data();
    scene::bake_rest_pose_if_rigid(turning);
    const auto rim = turning.parts[0].primitives[0].positions[0];
    const auto& track = turning.clips.at(0).tracks[0];
    CHECK(is_near(rim, yaw(1) * scene_position({20, 0, 0})));
    CHECK(is_near(Transform{track.positions[1], track.rotations[1]} * rim, yaw(2) * scene_position({20, 0, 3})));
}

TEST_CASE_FIXTURE(ModelShelf, "materials come from the first folder that has them, for every skin") {
    auto source = two_boxes();
    source.textures = {"Paint", "rust", "unworn"};
    source.texture_folders = {"old\\", "/new/", ""};
    source.skins = {{0, 2}, {1, 2}};
    game["materials/new/paint.vmt"] = "UnlitGeneric {}";
    add("a", source);
    import("a");
    const auto& skins = scene.models[0].skins;
    CHECK(scene.materials.at(skins.at(0).at(0)).name == "new/paint");
    const auto& missing = scene.materials.at(skins.at(1).at(0));
    CHECK(missing.path == "missing/old/rust");
    CHECK(scene.textures.at(must(missing.base_color)).png.owner == "com.example.game");
    CHECK(warned("unresolved") == Strings{"old/rust"});
}

TEST_CASE_FIXTURE(ModelShelf, "a companion that is missing or from another compile is named") {
    const auto failure_after = [&](auto change) {
        add("a", two_boxes());
        change();
        return error_of([&] { throw must(import("a").failure); });
    };
    CHECK(failure_after([&] { game.erase("models/a.vvd"); }) ==
          "file-missing: models/a.mdl needs models/a.vvd, which is missing.");
    CHECK(failure_after([&] {
              game.erase("models/a.dx90.vtx");
          }).ends_with("needs models/a.dx90.vtx, which is missing."));
    CHECK(failure_after([&] { game["models/a.vvd"][8] ^= 1; }).find("a.vvd") < 30);
    CHECK(failure_after([&] { game["models/a.dx90.vtx"][16] ^= 1; }).contains("is from another compile"));
    CHECK(failure_after([&] { game["models/a.mdl"][4] = 10; }).contains("Half-Life 1"));
    CHECK(warned("modelUnreadable") == Strings{"models/a.mdl"});

    add("a", two_boxes());
    game["models/a.sw.vtx"] = game.extract("models/a.dx90.vtx").mapped();
    game["models/a.phy"] = "not physics at all";
    CHECK(import("a").physics == Physics::unreadable);
    CHECK(scene.models.size() == 1);
}

TEST_CASE_FIXTURE(ModelShelf, "any damaged byte gives a model or a named failure") {
    auto source = two_boxes();
    source.sequences.push_back(swing("swing", 8));
    add("a", source);
    std::size_t failures = 0;
    for (const auto* path : {"models/a.mdl", "models/a.dx90.vtx"}) {
        for (auto& byte : game[path]) {
            byte ^= '\xc3';
            import("a").id ? void(data()) : void(++failures);
            byte ^= '\xc3';
        }
    }
    CHECK(failures > 100);
}

TEST_CASE("an animation that is stored frame by frame has its still and its moving parts") {
    auto source = two_boxes();
    source.sequences[0].frames = std::vector(2, std::vector<sample::BonePose>(2));
    auto file = std::move(sample::build_model("a", source).at("a.mdl"));
    const auto start = file.size();
    file.put(std::array<std::int32_t, 6>{26, 32, 18});
    file.put(std::array<std::uint8_t, 2>{0x01, 0x90});
    file.put(std::array<std::uint16_t, 3>{0x3c00, 0x4000, 0});
    for (const float x : {3.0F, 4.0F}) {
        // From z on: z = w = √½, x = 0, and y left out.
        file.put(std::array<std::uint16_t, 3>{0x8000 | 32766, 32766, 16384});
        file.put(Vec3{x, 0, 0});
    }
    studio::Mdl mdl{std::move(file), "a.mdl"};
    mdl.animations[0].flags = studio::motion::by_frames;
    mdl.animations[0].data.offset = static_cast<studio::Offset>(start - mdl.animations[0].at);

    const auto bones = studio::read_animation(mdl, {{0, 1}}, {}).bones;
    CHECK(bones[0].positions == std::vector{Vec3{1, 2, 0}});
    CHECK(bones[1].at(1).position == Vec3{4, 0, 0});
    CHECK(is_near(bones[1].at(1).rotation, glm::angleAxis(glm::half_pi<float>(), Vec3{0, 0, 1}), 0.02F));
}

struct CorpusShelf : ModelShelf {
    scene::ModelData read(const std::string& game_folder, const std::string& path) {
        const auto folder = std::make_shared<archive::Folder>(corpus_path(game_folder), game_folder);
        REQUIRE(import(archive::FileStack{{{.owner = "a.b.c", .files = folder}}}, path).id);
        return data();
    }
};

CORPUS_TEST("a real model of one bone stands where its physics is") {
    auto model = CorpusShelf{}.read("source/sourcepp", "models/v44.mdl");
    scene::bake_rest_pose(model);
    const auto reach = [](const std::vector<Vec3>& points) {
        Vec3 farthest{0};
        for (const auto point : points) farthest = glm::max(farthest, point);
        return farthest / meters_per_unit;
    };
    CHECK(is_near(reach(model.solids.at(0).hulls.at(0).points), Vec3{5.762F, 0.934F, 3.789F}, 0.01F));
    CHECK(is_near(reach(model.parts.at(0).primitives.at(0).positions), reach(model.solids[0].hulls[0].points), 0.01F));
}

CORPUS_TEST("a real ragdoll's solids follow its bones") {
    const auto model = CorpusShelf{}.read("source/victoria-inn", "models/victoria_monster/boss1.mdl");
    CHECK(model.solids.size() == 18);
    CHECK(model.bones.at(must(model.solids.at(0).bone)).name == "ValveBiped.hips");
}

CORPUS_TEST("layers that always play are blended to where their pose parameters are 0") {
    // The airboat's steering lies between a full turn each way, which leaves both rudders as they were modelled.
    const auto model = CorpusShelf{}.read("source/sourcepp", "models/v47.mdl");
    const studio::Mdl mdl{corpus_blob("source/sourcepp/models/v47.mdl").read_all(), "v47"};
    for (const std::size_t rudder : {4, 5})
        CHECK(std::abs(glm::dot(model.bones.at(rudder).rest.rotation,
                                scene_rotation(mdl.bones[rudder].reference.rotation))) > 0.999F);
}

}  // namespace
}  // namespace dh::source
