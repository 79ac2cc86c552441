// What is written reads back the same, for inputs drawn from fixed seeds.
#include <boost/mp11.hpp>
#include <fmt/format.h>

#include <random>

#include "core/archive/decompress.hpp"
#include "core/archive/deflate.hpp"
#include "core/archive/zip.hpp"
#include "core/archive/zip_writer.hpp"
#include "core/audio/recording.hpp"
#include "core/base/base64.hpp"
#include "core/base/json.hpp"
#include "core/image/png.hpp"
#include "core/image/read_image.hpp"
#include "core/logic/logic_json.hpp"
#include "platforms/minecraft/old_ids.hpp"
#include "platforms/minecraft/read_schematic.hpp"
#include "platforms/source/compile/native/compile.hpp"
#include "platforms/source/compile/qc/read_qc.hpp"
#include "platforms/source/compile/studiomdl/sources.hpp"
#include "platforms/source/formats/gma.hpp"
#include "platforms/source/formats/gma_writer.hpp"
#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/formats/studio/geometry.hpp"
#include "platforms/source/formats/vtf.hpp"
#include "platforms/source/formats/vtf_writer.hpp"
#include "platforms/source/vmf/map.hpp"
#include "protocol/json.hpp"
#include "protocol/options/convert.hpp"
#include "protocol/options/export.hpp"
#include "protocol/options/import.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dh::properties {
namespace {

using namespace test;

/// It uses no distribution, since those differ between standard libraries.
class Draw {
public:
    explicit Draw(std::uint32_t seed) : random_(seed) {}

    int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }
    /// From 1 to `2^bits`, and as often small as large.
    std::size_t size(int bits) { return between(1, 1 << between(0, bits)); }
    /// Exact in a float, and in six decimals.
    float number() { return static_cast<float>(between(-800, 800)) / 8; }
    Vec3 point() { return {number(), number(), number()}; }

    std::string word(std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_") {
        std::string text(size(4), ' ');
        for (auto& letter : text) letter = letters[random_() % letters.size()];
        return text;
    }

    /// Noise, runs and repeats of what came before.
    Buffer bytes(std::size_t count) {
        Buffer all(count);
        for (std::size_t at = 0; at < count;) {
            const auto back = between(0, 2) == 0 ? 0 : std::min(at, size(16));
            for (const auto end = std::min(count, at + size(9)); at < end; ++at)
                all.data()[at] = back == 0 ? static_cast<std::uint8_t>(random_()) : all.data()[at - back];
        }
        return all;
    }

    std::map<std::string, Buffer> files() {
        std::map<std::string, Buffer> all;
        for (int count = between(0, 12); count > 0; --count) {
            const auto folder = word();
            const auto name = word();
            all[fmt::format("{}/{}.bin", folder, name)] = bytes(size(12) - 1);
        }
        return all;
    }

private:
    std::mt19937 random_;
};

void for_seeds(std::uint32_t count, const std::function<void(Draw&)>& check) {
    for (std::uint32_t seed = 0; seed < count; ++seed) {
        CAPTURE(seed);
        Draw draw{seed};
        check(draw);
    }
}

void check_holds(const archive::Archive& archive, const std::map<std::string, Buffer>& files) {
    CHECK(archive.entry_count() == files.size());
    for (const auto& [path, bytes] : files)
        CHECK(std::ranges::equal(must(archive.find(path)).open_verified({}).read_all(), bytes));
}

TEST_CASE("any bytes come back from base64") {
    for_seeds(100, [](Draw& draw) {
        const auto bytes = draw.bytes(draw.size(8) - 1);
        CHECK(std::ranges::equal(from_base64(to_base64(bytes)), bytes));
    });
}

TEST_CASE("any pieces come back from deflate, whatever their rows") {
    for_seeds(60, [](Draw& draw) {
        Buffer plain;
        Buffer packed;
        for (int left = draw.between(0, 3); left >= 0; --left) {
            const auto piece = draw.bytes(draw.size(17));
            plain.append(piece);
            if (left > 0 && draw.between(0, 2) > 0) {
                packed.append(archive::deflated_rows(piece, draw.size(16)));
            } else {
                archive::append_deflated(packed, piece, left > 0 ? archive::Piece::inner : archive::Piece::last);
            }
        }
        CHECK(chars_of(archive::decode_deflate(blob_of(packed), plain.size(), {})) == chars_of(plain));
    });
}

TEST_CASE("any files come back from a zip and from an addon") {
    for_seeds(30, [](Draw& draw) {
        const auto files = draw.files();
        archive::ZipWriter zip;
        for (const auto& [path, bytes] : files) zip.add(path, bytes);
        check_holds(archive::Zip{blob_of(std::move(zip).finish())}, files);

        const auto title = draw.word();
        const source::Gma addon{blob_of(source::write_gma(title, "{}", files)), {}};
        CHECK(addon.title() == title);
        check_holds(addon, files);
    });
}

TEST_CASE("any pixels come back from a PNG, and from a VTF that is not compressed") {
    for_seeds(40, [](Draw& draw) {
        const image::Size size{draw.size(7), draw.size(7)};
        const auto format = draw.between(0, 1) == 0 ? image::PixelFormat::rgb8 : image::PixelFormat::rgba8;
        const auto bytes = draw.bytes(image::encoded_size(format, size));
        const auto picture = image::decode(format, size, bytes);
        const auto pixels = image::render(picture).pixels;
        CHECK(image::read_image(image::encode_png(picture), "a.png").pixels == pixels);

        const auto written = source::vtf::encode(picture, source::vtf::flag::point_sampled);
        const source::vtf::File texture{archive::StoredFile{blob_of(written)}, {}};
        CHECK(image::render(image::decode(texture.format(), texture.size(), texture.read({}, {}))).pixels == pixels);
    });
}

TEST_CASE("DXT keeps a colour for each block, at any size") {
    for_seeds(40, [](Draw& draw) {
        const auto colors = ByteReader{draw.bytes(1024), "colours"}.read_array<image::Rgba>(256);
        const bool has_alpha = draw.between(0, 1) == 0;
        auto picture = image::painted({draw.size(6), draw.size(6)},
                                      [&](std::size_t x, std::size_t y) { return colors[y / 4 * 16 + x / 4]; });
        picture.has_alpha = has_alpha;
        const source::vtf::File texture{archive::StoredFile{blob_of(source::vtf::encode(picture))}, {}};
        REQUIRE(texture.size() == picture.size);
        CHECK(texture.size(texture.mip_count() - 1).area() == 1);

        const auto read = image::render(image::decode(texture.format(), texture.size(), texture.read({}, {})));
        int worst = 0;
        for (std::size_t at = 0; const auto pixel : image::render(picture).pixels) {
            const auto [r, g, b, a] = read.pixels[at++];
            worst = std::max({worst, std::abs(r - pixel.r), std::abs(g - pixel.g), std::abs(b - pixel.b),
                              std::abs(a - (has_alpha ? pixel.a : 255))});
        }
        CHECK(worst <= 3);
    });
}

TEST_CASE("any samples and their loop come back from a WAV") {
    for_seeds(20, [](Draw& draw) {
        const std::uint32_t channels = draw.between(1, 2);
        const std::uint32_t frames = draw.between(2, 500);
        const auto samples =
            ByteReader{draw.bytes(2000), "samples"}.read_array<std::int16_t>(std::size_t{channels} * frames);
        const auto loop = draw.between(0, 1) == 0 ? std::optional{audio::Loop{frames / 2, frames}} : std::nullopt;
        const auto wave = audio::encode_wave(samples, channels, 22050, loop);
        CHECK(audio::examine(wave, "a.wav").loop.has_value() == loop.has_value());
        CHECK(std::ranges::equal(audio::playable(wave, "a.wav"), wave));
    });
}

std::string drawn_key_values(Draw& draw, int depth) {
    std::string text;
    for (int count = draw.between(0, 4); count > 0; --count) {
        text += fmt::format("\"{}\"", draw.word("ab {}[]$/\\"));
        text += depth < 4 && draw.between(0, 2) == 0 ? fmt::format("{{{}}}", drawn_key_values(draw, depth + 1))
                                                     : fmt::format("\"{}\"", draw.word("ab {}[]$/\\\n"));
    }
    return text;
}

std::string key_values_text(const source::KeyValue& block) {
    std::string text;
    for (const auto& one : block.children) {
        text += one.is_block ? fmt::format("\"{}\"{{{}}}", one.key, key_values_text(one))
                             : fmt::format(R"("{}""{}")", one.key, one.value);
    }
    return text;
}

TEST_CASE("quoted KeyValues keep their order, their repeats and every sign") {
    for_seeds(100, [](Draw& draw) {
        const auto text = drawn_key_values(draw, 0);
        Warnings warnings;
        CHECK(key_values_text(source::parse_key_values(text, "a.txt", warnings)) == text);
        CHECK(warnings.all().empty());
    });
}

/// With `kinds` over 127 a palette's numbers take two bytes.
minecraft::Schematic drawn_schematic(Draw& draw, int kinds) {
    const voxels::Index3 size{static_cast<int>(draw.size(5)), draw.between(1, 6), draw.between(1, 6)};
    std::vector<std::uint32_t> cells{1};
    while (std::ssize(cells) < std::ptrdiff_t{size.x} * size.y * size.z) {
        const auto length = draw.size(3);
        cells.resize(cells.size() + length, draw.between(0, kinds));
    }
    const auto fill = [&](int y, int z, voxels::Slice& slice) {
        for (int x = 0; x < size.x; ++x) slice.add(x + 1, cells[(y * size.z + z) * size.x + x]);
    };
    minecraft::Schematic blocks{voxels::Grid::by_rows(size, fill, {}), {{}}};
    constexpr std::array old_names{"stone", "dirt", "glass", "red_wool", "oak_planks"};
    for (int kind = 0; kind < kinds; ++kind) {
        blocks.palette.push_back(minecraft::BlockState::of(
            kind < std::ssize(old_names) ? old_names[kind] : fmt::format("mod:block[kind={}]", kind)));
    }
    blocks.count_cells();
    return blocks;
}

Strings cell_states(const minecraft::Schematic& blocks) {
    Strings states;
    blocks.cells.for_each_run(0, blocks.cells.cells(), [&](std::uint32_t place, std::uint64_t length) {
        states.resize(states.size() + length, blocks.palette[place].text());
    });
    return states;
}

TEST_CASE("any blocks come back from a schematic of each format") {
    using enum protocol::ConvertFormat;
    for (const auto format : {mcedit, sponge, sponge3, litematic, structure}) {
        CAPTURE(static_cast<int>(format));
        for_seeds(16, [&](Draw& draw) {
            auto blocks = drawn_schematic(draw, format == mcedit ? 5 : static_cast<int>(draw.size(9)));
            if (format == mcedit) CHECK(minecraft::give_old_ids(blocks).empty());
            const auto file = blob_of(minecraft::write_schematic(blocks, format, "a", {}));
            const auto read = minecraft::read_schematic(file, {}).blocks.schematic;
            CHECK(read.cells.size() == blocks.cells.size());
            CHECK(cell_states(read) == cell_states(blocks));
        });
    }
}

TEST_CASE("any map comes back from its record in a VMF") {
    namespace vmf = source::vmf;
    for_seeds(30, [](Draw& draw) {
        vmf::Map map{.entities = {{"worldspawn"}}, .scale = draw.between(1, 999) / 3.0, .centre{draw.between(0, 99)}};
        for (int count = draw.between(1, 5); count > 0; --count) {
            map.materials.push_back({.name = draw.word(), .block = draw.word()});
            auto& solid = map.entities[0].solids.emplace_back(vmf::Solid{{draw.point(), draw.point()}});
            solid.look.fill(static_cast<std::uint16_t>(map.materials.size() - 1));
        }
        const auto text = vmf::encode_record(map, draw.between(0, 1) == 0, draw.bytes(draw.size(12)));
        auto record = vmf::decode_record(text);
        record.map.entities[0].kind = "worldspawn";
        CHECK(vmf::encode_record(record.map, record.is_mirrored, record.schematic) == text);
    });
}

source::compile::Description drawn_model(Draw& draw) {
    source::compile::Description model{.name = "a.mdl", .materials = {"skin"}, .skins = {{0}}};
    auto& frame = model.animations.emplace_back(source::compile::Animation{"idle"}).frames.emplace_back();
    model.sequences.push_back({"idle"});
    source::compile::Mesh mesh{.triangles = {{}}};
    for (int bone = 0, count = draw.between(1, 70); bone < count; ++bone) {
        model.bones.push_back({fmt::format("bone{}", bone), bone == 0 ? -1 : draw.between(0, bone - 1), draw.point()});
        frame.push_back(model.bones.back().rest());
        for (int corner = 0; corner < 3; ++corner) {
            mesh.triangles[0].push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            auto& vertex = mesh.vertices.emplace_back();
            vertex.position = draw.point();
            vertex.normal = {0, 0, 1};
            vertex.weights[0] = vertex.bone_count = 1;
            vertex.bones[0] = static_cast<std::uint8_t>(bone);
        }
    }
    model.body_parts.push_back({"body", {{"body", {mesh}}}});
    return model;
}

/// Each with its corners' bones and places, from its least corner on, and sorted.
template <class Bone, class Index>
Strings triangle_texts(const std::vector<Bone>& bones, const std::vector<source::studio::Vertex>& vertices,
                       const std::vector<Index>& indices) {
    Strings corners;
    for (const auto index : indices) {
        const glm::ivec3 place{glm::round(vertices.at(index).position * 8.0F)};
        corners.push_back(
            fmt::format("{} {} {} {}", bones.at(vertices[index].bones[0]).name, place.x, place.y, place.z));
    }
    Strings triangles;
    for (auto first = corners.begin(); first != corners.end(); first += 3) {
        Strings own{first, first + 3};
        std::ranges::rotate(own, std::ranges::min_element(own));
        triangles.push_back(join(own, ", "));
    }
    std::ranges::sort(triangles);
    return triangles;
}

Strings triangles_of(const source::compile::Description& model) {
    const auto& mesh = model.body_parts.at(0).choices.at(0).meshes.at(0);
    return triangle_texts(model.bones, mesh.vertices, mesh.triangles.at(0));
}

TEST_CASE("any skinned triangles come back from a QC with its SMDs, and from a compiled model") {
    for_seeds(12, [](Draw& draw) {
        const auto model = drawn_model(draw);
        const TempFolder temp;
        write_files(temp.path(), source::compile::write_sources(model));
        Unwatched job;
        CHECK(triangles_of(source::compile::read_qc(temp.path("model.qc"), job.progress)) == triangles_of(model));

        auto files = source::compile::compile_natively(model, {});
        source::compile::validate(files, "a");
        const source::studio::Mdl mdl{std::move(files[".mdl"]), "a.mdl"};
        CHECK(triangle_texts(mdl.bones, source::studio::read_vertices(mdl, files[".vvd"], "a.vvd"),
                             source::studio::read_strips(mdl, files[".dx90.vtx"], "a.vtx").at(0).triangles) ==
              triangles_of(model));
    });
}

/// Gives other values to those that any value of their kind can replace.
void redraw_json(Json& json, Draw& draw) {
    if (json.is_structured()) {
        for (auto& inner : json) redraw_json(inner, draw);
    }
    if (json.is_boolean()) json = draw.between(0, 1) == 0;
    if (json.is_number_integer()) json = draw.between(0, 99);
    if (json.is_number_float()) json = draw.between(1, 999) / 10.0;
}

TEST_CASE("any component comes back from its JSON") {
    std::vector<logic::Component> components;
    boost::mp11::mp_for_each<logic::Component>([&](const auto& one) { components.emplace_back(one); });
    for_seeds(10, [&](Draw& draw) {
        for (const auto& component : components) {
            auto json = logic::component_json(component);
            redraw_json(json, draw);
            const auto read = must(logic::read_component(json));
            CHECK(read.index() == component.index());
            CHECK(compact_json(logic::component_json(read)) == compact_json(json));
        }
    });
}

Json drawn_for(const Json& schema, Draw& draw) {
    const auto type = schema.value("type", "");
    if (schema.contains("enum")) return schema["enum"][draw.size(8) % schema["enum"].size()];
    if (type == "array") return Json::array({drawn_for(schema["items"], draw)});
    if (type == "string") return draw.word("ab \"\\/\n\t\x7f") + "é";
    if (type == "boolean") return draw.between(0, 1) == 0;
    if (type != "object") {
        const auto number =
            std::clamp<double>(draw.between(0, 99), schema.value("minimum", 0.0), schema.value("maximum", 99.0));
        return type == "integer" ? Json(static_cast<int>(number)) : Json(number);
    }
    auto json = Json::object();
    if (schema.contains("additionalProperties")) json["a\"b"] = drawn_for(schema["additionalProperties"], draw);
    const auto members = schema.value("properties", Json::object());
    for (const auto& member : members.items()) json[member.key()] = drawn_for(member.value(), draw);
    return json;
}

TEST_CASE_TEMPLATE("any options that their schema allows come back from their JSON", Options, protocol::ConvertOptions,
                   protocol::ExportAvatarOptions, protocol::ImportMapOptions) {
    for_seeds(20, [](Draw& draw) {
        const auto json = drawn_for(protocol::schema_of<Options>(), draw);
        CHECK(compact_json(protocol::to_json(protocol::from_json<Options>(json, protocol::UnknownKeys::refused))) ==
              compact_json(json));
    });
}

}  // namespace
}  // namespace dh::properties
