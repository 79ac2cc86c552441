// Faults of the kinds that tests/fuzz looks for. Some only fail under the sanitizers.
#include <fmt/format.h>

#include "core/archive/decompress.hpp"
#include "core/archive/deflate.hpp"
#include "core/level/partition.hpp"
#include "core/play/script.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"
#include "platforms/digitalheaven/map_reader.hpp"
#include "platforms/gltf/read/read_avatar.hpp"
#include "platforms/levels/formats.hpp"
#include "platforms/source/formats/bsp_tree.hpp"
#include "platforms/source/formats/vmt.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "platforms/unity/prefab.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dh::damaged_input {
namespace {

using namespace test;

archive::Blob text_blob(std::string_view text) {
    return blob_of(bytes_of(text));
}

/// Three corners at the origin.
avatar::Avatar read_triangle(std::string_view count, std::string_view material) {
    const auto text = fmt::format(R"({{"asset": {{}}, "nodes": [{{"mesh": 0}}], "materials": [{{}}],
        "accessors": [{{"count": {}}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": {}}}]}}]}})",
                                  count, material);
    return gltf::read_avatar(text_blob(text), {}, {});
}

TEST_CASE("a glTF's count may be written as a fraction, but must fit") {
    CHECK(read_triangle("3.0", "0").meshes.at(0).parts.at(0).vertices.size() == 3);
    CHECK_ERROR(read_triangle("1e30", "0"), "its count cannot be 1e+30");
    CHECK_ERROR(read_triangle("-3", "0"), "its count cannot be -3");
}

TEST_CASE("a glTF's null material is the default one") {
    CHECK(read_triangle("3", "null").meshes.at(0).parts.at(0).material == 1);
}

TEST_CASE("a glTF's texture that cannot be read costs itself, but one that changes meanwhile costs the job") {
    const auto read_failing_with = [](Code code) {
        const auto file = text_blob(R"({"asset": {}, "nodes": [{"mesh": 0}], "accessors": [{"count": 3}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]})");
        const auto fail = [=](std::string_view name) -> std::optional<archive::Blob> {
            throw Error{code, "{} is busy.", name};
        };
        return gltf::read_avatar(file, fail, {});
    };
    CHECK(read_failing_with(Code::file_unreadable).meshes.size() == 1);
    CHECK_ERROR(read_failing_with(Code::file_changed), "skin.png is busy");
}

TEST_CASE("a layer's null removes a key, even where the layer below has no such object") {
    Json merged = Json::object();
    digitalheaven::merge_over(merged, Json::parse(R"({"a": {"b": null, "c": 1}})"));
    CHECK(merged.dump() == R"({"a":{"c":1}})");
}

TEST_CASE("a map file's hull set may be any number") {
    const std::string text = R"({"format": "dhs.map", "version": 1, "objects": [{"id": "a", "name": "a",
        "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "instance": {"skin": 1e30},
        "components": [{"$type": "dh.collider", "kind": "solid", "hullSet": -1e30}]}]})";
    CHECK_ERROR(digitalheaven::read_level(bytes_of(text), "a.map.json"), "no hull set -1000000000");
}

TEST_CASE("deflate may be damaged in any bit near its end") {
    Buffer packed;
    archive::append_deflated(packed, noise(1000), archive::Piece::last);
    for (std::size_t bit = 8 * (packed.size() - 40); bit < 8 * packed.size(); ++bit) {
        Buffer damaged{Bytes{packed}};
        damaged.data()[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        CHECK_ERROR(archive::decode_deflate(blob_of(damaged), 1 << 20, {}), "file-");
    }
}

TEST_CASE("a Halo map may end within its header") {
    Unwatched job;
    level::Reading reading{text_blob("daeh"), job.progress};
    CHECK_ERROR(levels::read_halo(reading), "file-truncated");
}

TEST_CASE("a node that is its own child ends the walk at once") {
    int splits = 0;
    const auto split_of = [&](std::int32_t node) {
        ++splits;
        return level::Split{{1, 0, 0, 0}, node, node};
    };
    CHECK_ERROR(level::for_each_leaf({Vec3{-8}, Vec3{8}}, 0, split_of, {}, {}), "its tree has a cycle");
    CHECK(splits == 1);
}

TEST_CASE("prefabs that nest one another many times over are refused") {
    unity::Package package;
    for (int depth = 0; depth < 16; ++depth) {
        std::string text = "%YAML 1.1";
        for (int copy = 0; copy < 3; ++copy)
            text += fmt::format("\n--- !u!1 &1\nA: {{m_SourcePrefab: {{guid: {}}}}}", depth + 1);
        package[std::to_string(depth)] = {"a.prefab", text_blob(text)};
    }
    CHECK_ERROR(unity::objects_of(package["0"], package, {}), "4096 nested prefabs");
}

TEST_CASE("a texture's name cannot ask for a channel without end") {
    std::string name = "a.png";
    for (int count = 0; count < 20'000; ++count) name += "@r";
    const TempFolder temp;
    temp.write("Source/a/pallet.dh", R"({"id": "a"})");
    temp.write("Source/a/a.dh-mat", fmt::format(R"({{"textures": {{"baseColor": "{}"}}}})", name));
    Unwatched job;
    const digitalheaven::Shelf shelf{temp.path(), job.progress.warnings()};
    store::Inputs inputs;
    CHECK_FALSE(digitalheaven::read_material({"a", "a.dh-mat"}, {shelf, inputs, job.progress}).color);
    CHECK(job.progress.warnings().all().at(0).message.contains("nests over"));
}

TEST_CASE("an entity may name a brush model that the map lacks") {
    const source::bsp::File map{blob_of(source::sample::two_rooms().serialize()), {}};
    const auto surfaces = source::bsp::read_surfaces(map);
    CHECK(source::bsp::Tree{map, surfaces}.brushes_of(999'999).empty());
}

TEST_CASE("a material's name cannot be a cubemap's patch without end") {
    std::string name = "wall";
    for (int count = 0; count < 100; ++count) name = fmt::format("maps/a/{}_0_0_0", name);
    Warnings warnings;
    const archive::FileStack files{{layer_of("", {{"materials/wall.vmt", "UnlitGeneric {}"}})}};
    CHECK_FALSE(source::find_material(files, name, warnings).vmt);
}

TEST_CASE("a door's followers lead others only so far") {
    logic::Level level;
    for (int number = 0; number < 100; ++number) {
        logic::Mover door;
        door.followers = {std::to_string(number + 1)};
        level.objects.push_back({.id = std::to_string(number), .wiring = {{door}}});
    }
    play::World world{std::move(level), {}};
    play::run_step(world, {play::Step::Kind::send, "0", logic::Input::open}, {});
    CHECK(world.journal.events.size() == 65);
}

}  // namespace
}  // namespace dh::damaged_input
