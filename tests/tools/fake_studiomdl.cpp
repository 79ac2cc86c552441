// Stands in for studiomdl. It behaves as `behaviour.txt` beside it says, and leaves a record there of how it was run.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

namespace fake_studiomdl {

namespace {

namespace fs = std::filesystem;

[[noreturn]] void hang() {
    while (true) std::this_thread::sleep_for(std::chrono::seconds{1});
}

/// What it was asked to compile must be there, and the model to give for it is among `models` beside it.
int succeed(const fs::path& own, const fs::path& game, const fs::path& qc) {
    if (!fs::exists(qc) || !fs::exists(game / "gameinfo.txt")) return 3;
    std::ofstream{own / "gameinfo.seen"} << std::ifstream{game / "gameinfo.txt"}.rdbuf();
    fs::copy(own / "models", game / "models", fs::copy_options::recursive);
    std::cout << "Completed \"model.qc\"\n";
    return 0;
}

int run(const std::vector<std::string>& words) {
    if (words.at(1) == "child") hang();
    const auto own = fs::path{words[0]}.parent_path();
    std::string behaviour;
    std::ifstream{own / "behaviour.txt"} >> behaviour;
    if (behaviour == "mute") return 0;
    std::cout << std::unitbuf << "Working on " << words.back() << '\n';
    if (behaviour == "fail") {
        std::cout << "WARNING: a first warning\nERROR: too many bones\nERROR: Aborted Processing\n";
        return 1;
    }
    if (behaviour == "crash") __builtin_trap();
    if (behaviour == "spawn") {
        // One child in its process group, and one with a console of its own, which Wine takes out of the group.
        // NOLINTNEXTLINE(bugprone-command-processor)
        std::ignore = std::system(("start /b " + words[0] + " child").c_str());
        // NOLINTNEXTLINE(bugprone-command-processor)
        std::ignore = std::system(("start " + words[0] + " child " + words.back()).c_str());
    }
    if (behaviour == "hang" || behaviour == "spawn") hang();
    const std::string flood = std::string(1 << 19, 'x') + std::string(1 << 19, '\n');
    for (int megabyte = 0; behaviour == "flood" && megabyte < 200; ++megabyte) std::cout << flood;
    return behaviour == "idle" ? 0 : succeed(own, words.at(2), words.back());
}

}  // namespace

}  // namespace fake_studiomdl

int main(int argc, char** argv) {
    try {
        return fake_studiomdl::run({argv, argv + argc});
    } catch (const std::exception& error) {
        std::cout << "ERROR: " << error.what() << '\n';
        return 2;
    }
}
