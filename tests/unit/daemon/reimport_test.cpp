#include <thread>

#include "core/os/file.hpp"
#include "daemon/pipelines/list_imports.hpp"
#include "tests/support/one_face.hpp"
#include "tests/support/sample.hpp"

namespace dh::daemon {
namespace {

using namespace test;

const std::string tiles = "sample/materials/sample/tiles";

struct Again : Sample {
    [[nodiscard]] bool repeats() {
        import();
        return summaries["textures"] == "all up to date";
    }

    std::optional<protocol::StaleReason> staleness() {
        return run(pipelines::list_imports, {options}).imports.at(0).reason;
    }

    Strings derived_textures() {
        auto files = files_under(temp.path(game_pallet));
        std::erase_if(files, [](const std::string& file) { return !file.ends_with(".selfillum.png"); });
        return files;
    }
};

TEST_CASE_FIXTURE(Again, "an unchanged import is repeated from its receipt, until anything that it went by changes") {
    SUBCASE("pallet") {}
    SUBCASE("GLB") {
        options.format = protocol::OutputFormat::glb;
    }
    temp.write(tiles + ".vmt", "LightmappedGeneric { $basetexture sample/tiles $bumpmap later }");
    const auto first = import();
    const auto second = import();
    CHECK(summaries["textures"] == "all up to date");
    CHECK(std::tie(second.map, second.missing, second.warnings, second.files.unchanged) ==
          std::tie(first.map, first.missing, first.warnings, first.files.written));

    const std::vector<std::function<void()>> changes{
        [&] { temp.write("sample/materials/later.vtf", flat_texture({1, 2, 3, 255})); },
        [&] { temp.write(tiles + ".vtf", flat_texture({1, 2, 3, 255})); },
        [&] { os::remove_file(temp.path(tiles + ".vmt")); },
        [&] { os::remove_file(to_path(first.map)); },
        [&] { options.luxel_scale = 2; },
        [&] { options.settings.max_texture_size = 16; },
        [&] { write_other_map(options.map); },
    };
    for (const auto& change : changes) {
        change();
        CHECK_FALSE(repeats());
        CHECK(repeats());
    }
}

TEST_CASE_FIXTURE(Again, "the output is the same from a cold, a warm and a damaged cache") {
    const auto import_into = [&](const std::string& out) {
        options.out = out;
        for (const auto format : {protocol::OutputFormat::glb, protocol::OutputFormat::pallet}) {
            options.format = format;
            import();
        }
        return contents(out);
    };
    const auto cold = import_into("cold");
    CHECK(import_into("warm") == cold);
    CHECK(summaries["models"] == "0 models decoded, 3 from the cache, 0 up to date");
    for (const auto& file : files_under(temp.path("cache")))
        temp.write("cache/" + file, "x" + temp.read("cache/" + file));
    CHECK(import_into("damaged") == cold);
    CHECK(summaries["models"].starts_with("3 models decoded"));
}

TEST_CASE_FIXTURE(Again, "a changed texture is made again alone, and a rebuild makes all") {
    import();
    temp.write(tiles + ".vtf", flat_texture({1, 2, 3, 255}, 128));
    import();
    CHECK(summaries["textures"] == "1 texture converted, 0 from the cache, 9 up to date");
    options.rebuild = true;
    CHECK(import().files.written == 0);
    CHECK(summaries["textures"] == "10 textures converted, 0 from the cache, 0 up to date");
}

TEST_CASE_FIXTURE(Again, "a map is stale once its importer, its file or its content is newer") {
    import();
    CHECK_FALSE(staleness());
    os::remove_file(temp.path(game_pallet + "textures/sample/dirt.png"));
    CHECK(staleness() == protocol::StaleReason::output);
    temp.write(tiles + ".vtf", flat_texture({1, 2, 3, 255}));
    CHECK(staleness() == protocol::StaleReason::content);
    write_other_map(options.map);
    CHECK(staleness() == protocol::StaleReason::map);
    auto manifest = json(map_pallet + "pallet.dh");
    manifest["metadata"]["importerVersion"] = 1;
    temp.write(map_pallet + "pallet.dh", manifest.dump());
    CHECK(staleness() == protocol::StaleReason::importer);
    import();
    CHECK_FALSE(staleness());
}

TEST_CASE_FIXTURE(Again, "a derived texture goes once no file names it") {
    temp.write(tiles + ".vmt", "LightmappedGeneric { $basetexture sample/tiles $selfillum 1 }");
    const auto import_in = [&](std::uint8_t red) {
        temp.write(tiles + ".vtf", flat_texture({red, 0, 0, 9}));
        import();
        return derived_textures();
    };
    const auto first = import_in(1);
    const auto second = import_in(2);
    REQUIRE(second.size() == 1);
    CHECK(second != first);
    temp.write(game_pallet + "mine.dh-mat",
               fmt::format(R"({{"textures": {{"emissive": "{}@r"}}}} // Mine.)", second[0]));
    CHECK(import_in(3).size() == 2);
}

TEST_CASE_FIXTURE(Again, "what the user's files name stays when the map stops using it") {
    import();
    SUBCASE("through another file") {
        temp.write(map_pallet + "mine.dh-mat", R"({"inherits": "materials/sample/sign.dh-mat"})");
    }
    SUBCASE("or may name") {
        temp.write(map_pallet + "mine.dh-mat", "{ oops");
    }
    write_other_map(options.map);
    import();
    CHECK(temp.has(map_pallet + "materials/sample/sign.dh-mat"));
    CHECK(temp.has(map_pallet + "textures/sample/sign.png"));
    CHECK(repeats());
}

TEST_CASE_FIXTURE(Again, "a texture's settings go when it no longer has any") {
    for (const std::uint32_t flags : {source::vtf::flag::point_sampled, 0U}) {
        temp.write(tiles + ".vtf", flat_texture({1, 2, 3, 255}, 8, flags));
        import();
        CHECK(temp.has(game_pallet + "textures/sample/tiles.png.dh-tex-settings") == (flags != 0));
    }
}

TEST_CASE_FIXTURE(Again, "a pallet declares what any of its files points into, and forgets only the importer's own") {
    const auto dependencies = [&] {
        import();
        Strings ids;
        const auto declared = json(map_pallet + "pallet.dh")["dependencies"];
        for (const auto& item : declared.items()) ids.push_back(item.key());
        return ids;
    };
    import();
    temp.write("imported/org.me/props/pallet.dh", R"({"id": "org.me.props"})");
    temp.write(map_pallet + "Mine.dh-obj", R"({"inherits": "org.me.props:a.dh-obj", "name": "not.an.id:a.png"})");
    CHECK(dependencies() == Strings{"local.games.sample", "org.me.props"});
    os::remove_file(temp.path(map_pallet + "Mine.dh-obj"));
    temp.write(options.map, source::sample::BspBuilder{}.build().serialize());
    CHECK(dependencies() == Strings{"org.me.props"});

    const auto edited = "// Mine.\r\n" + temp.read(map_pallet + "pallet.dh");
    temp.write(map_pallet + "pallet.dh", edited);
    import();
    CHECK(temp.read(map_pallet + "pallet.dh") == edited);
    write_other_map(options.map);
    CHECK(dependencies() == Strings{"local.games.sample", "org.me.props"});
    CHECK(temp.read(map_pallet + "pallet.dh").starts_with("// Mine."));
}

TEST_CASE_FIXTURE(Again, "a file that points a game's pallet at an addon's fails the import, by name") {
    import();
    temp.write(game_pallet + "bad.dh-mat", R"({"textures": {"baseColor": "com.steamcommunity.workshop.1:a.png"}})");
    const auto before = contents("imported");
    CHECK_ERROR(import(), "bad.dh-mat points the game's pallet local.games.sample at the addon's");
    CHECK(contents("imported") == before);
}

TEST_CASE_FIXTURE(Again, "two imports at once leave their base pallet whole, with the user's files in it") {
    import();
    const auto edited = game_pallet + "materials/sample/tiles.dh-mat";
    temp.write(edited, "{}");
    temp.write(game_pallet + "textures/mine.png", "mine");
    const auto import_wearing = [&](const std::string& name) {
        source::sample::BspBuilder map;
        for (const auto& material : {name, std::string{"sample/tiles"}})
            map.add_panel({{0, 0, 0}, {8, 0, 0}, {0, -8, 0}}, {material});
        auto own = options;
        temp.write(own.map = "sample/maps/" + name + ".bsp", map.build().serialize());
        temp.write("sample/materials/" + name + ".vmt", "UnlitGeneric { $basetexture sample/tiles }");
        return std::jthread{[this, own] {
            Unwatched job;
            std::ignore = pipelines::import_map(own, warm, job.progress);
        }};
    };
    for (int round = 0; round < 5; ++round)
        std::ignore = std::array{import_wearing(fmt::format("a{}", round)), import_wearing(fmt::format("b{}", round))};

    const auto index = json(game_pallet + ".import-index.json")["files"];
    for (const auto* name : {"a0", "b0", "a4", "b4"}) CHECK(index.contains(fmt::format("materials/{}.dh-mat", name)));
    CHECK(index.size() + 2 == files_under(temp.path(game_pallet)).size());
    CHECK(temp.read(edited) == "{}");
    CHECK(temp.read(game_pallet + "textures/mine.png") == "mine");
}

}  // namespace
}  // namespace dh::daemon
