#pragma once

#include "core/base/json.hpp"
#include "daemon/pipelines/create_sample.hpp"
#include "daemon/pipelines/import_map.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/steam_install.hpp"

namespace dh::test {

inline const std::string map_pallet = "imported/local.maps/two_rooms/";
inline const std::string game_pallet = "imported/local.games/sample/";

/// The sample game in a folder, and one daemon's warm state.
struct Sample : Unwatched {
    TempFolder temp;
    daemon::WarmState warm{.cache = store::Cache{temp.path("cache")}};
    protocol::ImportMapOptions options;
    /// Of the latest `run`.
    std::map<std::string, std::string> summaries;

    Sample() {
        options.cwd = to_text(temp.path());
        options.settings.steam_root = to_text(SteamLibrary{temp.path("steam")}.root());
        options.map = "sample/maps/two_rooms.bsp";
        std::ignore = daemon::pipelines::create_sample({{options.cwd}, "."}, warm, progress);
    }

    template <class Options, class Result>
    Result run(Result (*pipeline)(const Options&, daemon::WarmState&, Progress&),
               const std::type_identity_t<Options>& given) {
        Unwatched job;
        auto result = pipeline(given, warm, job.progress);
        for (const auto& step : job.progress.timings()) summaries[step.step] = step.summary;
        return result;
    }

    protocol::ImportMapResult import() { return run(daemon::pipelines::import_map, options); }

    [[nodiscard]] Json json(const std::string& path) const {
        return parse_json(temp.read(path), path, JsonDialect::jsonc);
    }

    [[nodiscard]] std::map<std::string, std::string> contents(const std::string& folder) const {
        std::map<std::string, std::string> files;
        for (const auto& file : files_under(temp.path(folder))) files[file] = temp.read(join({folder, file}, "/"));
        return files;
    }

    void write_other_map(const std::string& path) const {
        auto map = source::sample::two_rooms();
        map.version = 21;
        map[source::bsp::Lump::pakfile] = {};
        temp.write(path, map.serialize());
    }
};

}  // namespace dh::test
