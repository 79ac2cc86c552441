#pragma once

#include "daemon/pipelines/catalog.hpp"
#include "daemon/pipelines/files.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/steam_install.hpp"

namespace dh::test {

/// A Steam with Garry's Mod in it, and one daemon's warm state.
struct Installed {
    TempFolder temp;
    SteamLibrary steam{temp.path("Стим library")};
    Path gmod = steam.install_garrys_mod();
    daemon::WarmState warm;
    protocol::GameOptions options{{.cwd = to_text(temp.path()), .settings = {.steam_root = to_text(steam.root())}}};
    /// Of the latest `run`.
    std::vector<Warning> warnings;

    template <class Options, class Result>
    Result run(Result (*pipeline)(const Options&, daemon::WarmState&, Progress&),
               const std::type_identity_t<Options>& given) {
        Unwatched job;
        auto result = pipeline(given, warm, job.progress);
        warnings = job.progress.warnings().all();
        return result;
    }

    /// `<layer> <owner>` of each layer that holds a path.
    Strings which(const std::string& path) {
        Strings copies;
        for (const auto& copy : run(daemon::pipelines::which_file, {options, path}).layers)
            copies.push_back(copy.layer + ' ' + copy.owner);
        return copies;
    }

    [[nodiscard]] Strings warning_codes() const {
        Strings codes;
        for (const auto& warning : warnings) codes.push_back(warning.code);
        return codes;
    }
};

}  // namespace dh::test
