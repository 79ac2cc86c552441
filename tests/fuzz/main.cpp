// DH_FUZZ_TARGET names the target. With DH_FUZZ_SEEDS it writes seeds there instead, and lists the targets.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <random>

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "core/os/process.hpp"
#include "platforms/source/sample/sample_game.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/files.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace dh::fuzz {

namespace {

Target choose_target() {
    const auto seeds = os::environment_variable("DH_FUZZ_SEEDS");
    const auto wanted = os::environment_variable("DH_FUZZ_TARGET").value_or("");
    if (seeds) write_seeds(to_path(*seeds));
    std::string names;
    for (const auto group : {file_targets(), source_targets(), level_targets(), avatar_targets(), daemon_targets()}) {
        for (const auto& target : group) {
            if (!seeds && target.name == wanted) return target;
            names += fmt::format("{}\n", target.name);
        }
    }
    fmt::print("{}{}", seeds ? "" : "Set DH_FUZZ_TARGET to one of these:\n", names);
    std::exit(seeds ? 0 : 2);  // NOLINT(concurrency-mt-unsafe)
}

const Target& chosen_target() {
    static const auto target = choose_target();
    return target;
}

bool is_plain_path(std::string_view path) {
    return !path.empty() && path.size() < 100 && !path.starts_with('/') && !path.contains("..") &&
           path.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == path.npos;
}

Input input_of(std::string_view bytes, Progress& progress) {
    auto mark = bytes.find(file_mark);
    Input input{std::string{bytes.substr(0, mark)}, {}, progress};
    while (mark != bytes.npos) {
        bytes.remove_prefix(mark + file_mark.size());
        mark = bytes.find(file_mark);
        const auto part = bytes.substr(0, mark);
        const auto path = part.substr(0, part.find('\n'));
        if (is_plain_path(path)) input.others[std::string{path}] = part.substr(std::min(path.size() + 1, part.size()));
    }
    return input;
}

/// Keeps the offsets of a binary file good, and lands on the values that byte changes seldom give.
void change_word(MutableBytes data, std::minstd_rand& random) {
    // From the seventh on they are floats: infinities, no number, the largest, a large, and the smallest.
    constexpr std::array<std::uint32_t, 13> words{0,          1,          0x7fff,     0x7fffffff, 0x80000000,
                                                  0xffffffff, 0x7f800000, 0xff800000, 0x7fc00000, 0x7f7fffff,
                                                  0xff7fffff, 0x50000000, 0x00800000};
    const std::size_t step = random() % 4 == 0 ? 1 : 4;
    const auto word = words[random() % words.size()];
    std::memcpy(&data[random() % (data.size() - 3) / step * step], &word, sizeof word);
}

/// Keeps the syntax of a text good: a word becomes an extreme value, or another of its words.
std::string with_other_word(std::string text, std::minstd_rand& random) {
    constexpr std::array values{"0",     "-1",   "1e9",        "-1e30",       "3e38",       "1e300", "1e-30", "nan",
                                "65536", "null", "2147483647", "-2147483648", "4294967296", "[]",    "{}",    "\"\""};
    const auto words = split(text, " \t\r\n\"{}[]():,=;<>");
    if (words.empty()) return text;
    const auto any = [&] { return words[random() % words.size()]; };
    auto old = any();
    for (auto tries = random() % 8; tries > 0 && !leading_number(old); --tries) old = any();
    const std::string word{random() % 3 == 0 ? any() : values[random() % values.size()]};
    text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), word);
    return text;
}

}  // namespace

archive::FileStack Input::content() const {
    static const auto game = [] {
        test::Files files;
        for (const auto& [path, file] : source::sample::sample_game()) files[path] = chars_of(file);
        return test::layer_of("com.example.game", files);
    }();
    return archive::FileStack{{test::layer_of("com.example.addon", others), game}};
}

Path Input::on_disk(const std::string& name) const {
    static const test::TempFolder temp;
    // Some readers look into the folders above their file.
    const auto folder = temp.path("a/b/c/input");
    os::remove_folder(folder);
    test::write_file(folder / to_path(name), bytes_of(bytes));
    test::write_files(folder, others);
    return folder / to_path(name);
}

void require(bool holds, std::string_view what) {
    if (holds) return;
    fmt::print(stderr, "ERROR: it should hold that {}.\n", what);
    std::abort();
}

// NOLINTBEGIN(readability-identifier-naming)
/// Any later, an exit would count as a finding.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    chosen_target();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ProgressListener nobody;
    Progress progress{nobody};
    auto input = input_of(chars_of({data, size}), progress);
    run_in_arena(1, [&] {
        try {
            chosen_target().run(input);
        } catch (const Error& error) {
            require(error.code() != Code::internal, "no error is internal");
            if (os::environment_variable("DH_FUZZ_VERBOSE")) fmt::print(stderr, "{}\n", printable(error.what()));
        }
    });
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::minstd_rand random{seed};
    if (size < 4 || random() % 3 == 0) return LLVMFuzzerMutate(data, size, most);
    // One input can have both kinds of file.
    const auto sample = chars_of({data, size}).substr(random() % size, 64);
    if (sample.contains('\0')) {
        change_word({data, size}, random);
        return size;
    }
    const auto text = with_other_word(std::string{chars_of({data, size})}, random).substr(0, most);
    std::ranges::copy(text, data);
    return text.size();
}
// NOLINTEND(readability-identifier-naming)

}  // namespace dh::fuzz
