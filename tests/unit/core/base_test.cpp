#include <atomic>

#include "core/base/byte_reader.hpp"
#include "core/base/json.hpp"
#include "core/base/parallel.hpp"
#include "tests/support/checks.hpp"

namespace dh {
namespace {

using namespace test;

TEST_CASE("a reader refuses to pass its end, and a count before allocating it") {
    const std::array<std::uint8_t, 6> bytes{1, 0, 0, 0, 'a', 'b'};
    ByteReader reader{bytes, "The file"};
    CHECK(reader.read<std::uint32_t>() == 1);
    CHECK_ERROR(reader.read<std::uint32_t>(), "file-truncated: The file ends");
    CHECK_ERROR(reader.read_array<std::uint64_t>(1ULL << 61), "file-truncated");
    CHECK_ERROR(reader.read_c_string(), "file-truncated");
    CHECK_ERROR(checked_at(std::vector{1, 2}, -1, "edge"), "no edge -1");
    CHECK_ERROR(checked_range(std::vector{1, 2}, 1, 2, "edge"), "no edge 2; the file has 2");
}

TEST_CASE("a text file reads the same with either byte-order mark") {
    using namespace std::string_view_literals;
    CHECK(decode_text_file(bytes_of("\xef\xbb\xbf\xc3\xa9t"sv)) == "ét");
    CHECK(decode_text_file(bytes_of("\xff\xfe\xe9\0t\0"sv)) == "ét");
    CHECK(decode_text_file(bytes_of("\xe9t"sv)) == "\xe9t");
}

TEST_CASE("text from files becomes valid and harmless") {
    CHECK(valid_utf8("caf\xff") == "caf\uFFFD");
    CHECK(printable("a\x1b[2J\n\u009bé") == "a?[2J??é");
}

TEST_CASE("numbers are read as far as they go") {
    CHECK(leading_number(" +.5f") == 0.5);
    CHECK_FALSE(leading_number("nan"));
    CHECK_FALSE(leading_number("1e999"));
    CHECK(short_number(0.3F) == 0.3);
}

TEST_CASE("the fields of a key do not run together") {
    CHECK(Hasher{}.add("ab").add("c").finish() != Hasher{}.add("a").add("bc").finish());
}

TEST_CASE("JSONC has comments and trailing commas, but not inside its strings") {
    const auto* text = "{\"a\": [1, /* , */ ], \"b\": \"\\\",]//\", // x\n}";
    CHECK(parse_json(text, "It", JsonDialect::jsonc) == Json{{"a", {1}}, {"b", "\",]//"}});
    CHECK_ERROR(parse_json("[1,]", "It"), "not valid JSON");
}

TEST_CASE("deep JSON is refused without recursing into it") {
    CHECK_ERROR(parse_json(std::string(500'000, '[') + std::string(500'000, ']'), "It"), "nests deeper than 64");
}

TEST_CASE("one asset's failure is one warning, but a cancel is not") {
    Warnings warnings;
    for (int time = 0; time < 2; ++time) {
        CHECK_FALSE(warnings.attempt("bad", "b", [] { throw Error{Code::file_damaged, "Broken."}; }));
    }
    warnings.add("bad", "a", "Also.");
    CHECK(warnings.subjects_of("bad") == Strings{"a", "b"});
    CHECK_ERROR(warnings.attempt("bad", "c", [] { throw Error{Code::canceled, "Stop."}; }), "canceled");
    CHECK(warnings.all().size() == 2);
}

TEST_CASE("item counts from many threads are few, rise, and end at the total") {
    struct : ProgressListener {
        std::vector<std::size_t> counts;
        void items_counted(const StepPosition& /*step*/, const ItemCount& items) override {
            counts.push_back(items.done);
        }
    } listener;
    Progress progress{listener};
    progress.start_step("work");
    progress.expect_items(100'000);
    parallel_for(100'000, [&](std::size_t) { progress.item_done(); });

    CHECK(listener.counts.size() < 1000);
    CHECK(std::ranges::is_sorted(listener.counts));
    CHECK(listener.counts.back() == 100'000);
}

TEST_CASE("a cancel stops a parallel loop") {
    Unwatched job;
    std::atomic<std::size_t> done = 0;
    const auto body = [&](std::size_t) {
        if (++done == 10) job.stop.request_stop();
        job.progress.item_done();
    };
    CHECK_ERROR(parallel_for(100'000, body), "canceled");
    CHECK(done < 100'000);
}

}  // namespace
}  // namespace dh
