#include "platforms/source/compile/studiomdl/toolchain.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/os/process.hpp"

namespace dh::source::compile {

namespace {

/// Higher is better: a version such as 9.0, and below those Experimental.
std::optional<double> rank_of_proton(std::string_view folder) {
    if (folder == "Proton - Experimental") return 0;
    return folder.starts_with("Proton ") ? leading_number(without_prefix(folder, "Proton ")) : std::nullopt;
}

std::optional<Path> find_proton(std::span<const Path> libraries) {
    std::optional<Path> best;
    double best_rank = -1;
    for (const auto& library : libraries) {
        for (const auto& entry : os::list_folder(library / "common")) {
            const double rank = rank_of_proton(entry.name).value_or(-1);
            for (const auto* inner : {"files/bin/wine64", "files/bin/wine", "dist/bin/wine64"}) {
                const auto program = library / "common" / to_path(entry.name) / inner;
                if (rank > best_rank && os::is_file(program)) std::tie(best, best_rank) = std::pair{program, rank};
            }
        }
    }
    return best;
}

/// Proton's own, in place of whatever we were started with.
std::string libraries_of(const Path& wine) {
    const auto files = wine.parent_path().parent_path();
    if (!os::is_file(files.parent_path() / "proton")) return {};
    return fmt::format("{0}/lib/x86_64-linux-gnu:{0}/lib64:{0}/lib", to_text(files));
}

}  // namespace

std::string Toolchain::windows_path(const Path& path) const {
    auto text = (wine ? "Z:" : "") + to_text(path);
    std::ranges::replace(text, '/', '\\');
    return text;
}

Path find_studiomdl(const ToolSearch& search) {
    if (search.studiomdl) {
        if (os::is_file(*search.studiomdl)) return *search.studiomdl;
        throw Error{Code::studiomdl_missing, "There is no {}, which DH_STUDIOMDL names.", to_text(*search.studiomdl)};
    }
    if (!search.game)
        throw Error{Code::studiomdl_missing, "Garry's Mod is not installed, and DH_STUDIOMDL names no studiomdl.exe."};
    for (const auto* place : {"bin/win64/studiomdl.exe", "bin/studiomdl.exe"}) {
        if (auto found = os::find_ignoring_case(search.game->parent_path(), place)) return *found;
    }
    throw Error{Code::studiomdl_missing, "{} has no bin/win64/studiomdl.exe, and DH_STUDIOMDL names none.",
                to_text(search.game->parent_path())};
}

Wine find_wine(const ToolSearch& search) {
    auto program = search.wine ? search.wine : find_proton(search.libraries);
    if (!program || !program->has_parent_path()) program = os::find_on_path(program.value_or("wine"));
    if (search.wine && !os::is_file(program.value_or("")))
        throw Error{Code::wine_missing, "There is no {}, which DH_WINE names.", to_text(*search.wine)};
    if (!program) throw Error{Code::wine_missing, "studiomdl needs Proton or Wine here. Install one, or set DH_WINE."};
    return {*program,
            search.wine_prefix,
            {{"WINEPREFIX", to_text(search.wine_prefix)},
             {"WINEDEBUG", "-all"},
             // No prompts, no entries in the user's menus, and no debugger, which would hide a crash.
             {"WINEDLLOVERRIDES", "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d"},
             {"LC_ALL", "C.UTF-8"},
             {"LD_LIBRARY_PATH", libraries_of(*program)},
             {"LD_PRELOAD", ""},
             {"DISPLAY", ""},
             {"WAYLAND_DISPLAY", ""},
             {"WINEARCH", ""}}};
}

Toolchain find_toolchain(const ToolSearch& search) {
    return {find_studiomdl(search), search.game, os::is_windows ? std::nullopt : std::optional{find_wine(search)}};
}

}  // namespace dh::source::compile
