#include "platforms/source/compile/studiomdl/studiomdl.hpp"

#include "core/os/lock.hpp"
#include "core/os/scratch.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

/// All that is kept of what a tool printed.
struct Report {
    std::optional<int> exit_code;
    std::string first_error;
    std::string last_line;
    /// Whether any line was not Wine's or the system's own.
    bool has_spoken = false;

    [[nodiscard]] std::string words() const {
        const auto& line = first_error.empty() ? last_line : first_error;
        return fmt::format("exit code {}{}", exit_code.value_or(-1),
                           line.empty() ? "" : fmt::format(", \"{}\"", printable(line)));
    }
};

Report run_tool(const os::Command& command, const ToolRunner& runner, Progress& progress, Code failure) {
    Report report;
    try {
        report.exit_code = runner.pool.run(command, runner.limit, progress, [&](std::string_view line) {
            report.last_line = line;
            if (report.first_error.empty() && lower(line).starts_with("error")) report.first_error = line;
            report.has_spoken |= !line.starts_with("wine") && !line.starts_with('/');
        });
    } catch (const Error& error) {
        if (error.code() != Code::file_unreadable) throw;
        throw FailedToStart{failure, "{}", error.what()};
    }
    return report;
}

void prepare_prefix(const Wine& wine, const ToolRunner& runner, Progress& progress) {
    const auto done = wine.prefix / "dhd-ready";
    const auto is_ready = [&] { return os::is_file(done) && os::is_folder(wine.prefix / "drive_c"); };
    try {
        os::create_folders(wine.prefix, os::Access::owner_only);
    } catch (const Error& error) {
        throw FailedToStart{Code::wine_failed, "{}", error.what()};
    }
    for (; !is_ready(); std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
        throw_if_canceled(progress.stop());
        progress.relay("setting up Wine");
        const auto lock = os::FileLock::try_acquire(wine.prefix / "dhd.lock", os::FileLock::Afterwards::keep_file);
        if (!lock || is_ready()) continue;
        const auto report = run_tool({wine.program, {"wineboot", "-u"}, wine.prefix, wine.environment}, runner,
                                     progress, Code::wine_failed);
        if (report.exit_code != 0 || !os::is_folder(wine.prefix / "drive_c"))
            throw FailedToStart{Code::wine_failed, "Wine could not set up {}: {}.", to_text(wine.prefix),
                                report.words()};
        os::write_file(done, {});
    }
}

/// It has the game's own content, for its surfaces, and none of the player's addons.
std::string scratch_game_info(const Toolchain& tools) {
    std::string paths;
    for (const auto* place : {"garrysmod.vpk", ".", "../sourceengine/hl2_misc.vpk", "../sourceengine"}) {
        if (tools.game)
            paths +=
                fmt::format("\t\t\tGame {}\n", in_quotes(tools.windows_path((*tools.game / place).lexically_normal())));
    }
    return "\"GameInfo\"\n{\n\tgame \"scratch\"\n\tFileSystem\n\t{\n\t\tSteamAppId 4000\n\t\tSearchPaths\n\t\t{\n"
           "\t\t\tGame |gameinfo_path|.\n" +
           paths + "\t\t}\n\t}\n}\n";
}

/// Exit code 0 proves nothing under Wine.
CompiledFiles collect(const Description& model, const Path& game, const Report& report) {
    CompiledFiles files;
    for (const std::string ending : {".mdl", ".vvd", ".dx90.vtx", ".phy"}) {
        if (ending == ".phy" && model.physics.solids.empty()) continue;
        const auto file = os::find_ignoring_case(game, "models/" + model.stem() + ending);
        if (!file)
            throw Error{Code::studiomdl_failed, "studiomdl wrote no {} for {}: {}.", ending, model.name,
                        report.words()};
        files[ending] = os::read_file(*file);
    }
    try {
        validate(files, model.stem());
    } catch (const Error& error) {
        throw Error{Code::studiomdl_failed, "What studiomdl wrote is of no use. {}", error.what()};
    }
    return files;
}

}  // namespace

CompiledFiles compile_with_studiomdl(const Description& model, const Toolchain& tools, const ToolRunner& runner,
                                     Progress& progress) {
    check_limits(model);
    if (tools.wine) prepare_prefix(*tools.wine, runner, progress);
    const os::ScratchFolder scratch{runner.scratch};
    const auto game = scratch.path() / "game";
    auto sources = write_sources(model);
    sources["game/gameinfo.txt"] = scratch_game_info(tools);
    for (const auto& [path, text] : sources) {
        os::create_folders((scratch.path() / path).parent_path());
        os::write_file(scratch.path() / path, bytes_of(text));
    }

    os::Command command{tools.studiomdl,
                        {"-game", tools.windows_path(game), "-nop4", tools.windows_path(scratch.path() / qc_name)},
                        scratch.path()};
    if (tools.wine) {
        command.arguments.insert(command.arguments.begin(), tools.windows_path(tools.studiomdl));
        command.program = tools.wine->program;
        command.environment = tools.wine->environment;
        command.mark = to_text(scratch.path().filename());
    }
    const auto report = run_tool(command, runner, progress, tools.wine ? Code::wine_failed : Code::studiomdl_failed);
    if (!report.exit_code)
        throw Error{Code::studiomdl_timeout, "studiomdl ran on {} for over {} s, and was stopped.", model.name,
                    runner.limit.count()};
    // The second is how Wine turns down what is no program that it can run.
    if ((!report.has_spoken || report.last_line.starts_with("ShellExecuteEx failed")) &&
        !os::is_folder(game / "models"))
        throw FailedToStart{Code::studiomdl_failed,
                            "{} did not start: {}. It needs its DLLs beside it, and a 32-bit one needs a 32-bit Wine.",
                            to_text(tools.studiomdl), report.words()};
    if (report.exit_code != 0)
        throw Error{Code::studiomdl_failed, "studiomdl failed on {}: {}.", model.name, report.words()};
    return collect(model, game, report);
}

}  // namespace dh::source::compile
