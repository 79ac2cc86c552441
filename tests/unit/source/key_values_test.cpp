#include "platforms/source/formats/key_values.hpp"

#include "platforms/source/formats/entities.hpp"
#include "platforms/source/formats/values.hpp"
#include "tests/support/checks.hpp"

namespace dh::source {
namespace {

using namespace test;

std::string outline(const KeyValue& block) {
    std::string text;
    for (const auto& child : block.children)
        text += child.key + (child.is_block ? '{' + outline(child) + '}' : '=' + child.value + ';');
    return text;
}

struct Reader : Unwatched {
    std::string read(std::string_view text, Escapes escapes = Escapes::off) {
        return outline(parse_key_values(text, "a.vmt", progress.warnings(), escapes));
    }
};

TEST_CASE_FIXTURE(Reader, "layout does not matter") {
    for (const auto* text :
         {"a{b c d{}}", "\"a\"\r\n{\r\n\t\"b\" \"c\" // x\r\n\"d\"{}\r\n}", "// x\ra { b c// y\rd { } }"}) {
        CHECK(read(text) == "a{b=c;d{}}");
    }
    CHECK(read(std::string_view{"a{}\0", 4}) == "a{}");
    CHECK(progress.warnings().all().empty());
}

TEST_CASE_FIXTURE(Reader, "bare words take any punctuation, and repeats are kept") {
    CHECK(read("$a x/y %b <+|> $a [1 0 .5] u \"http://x\"") == "$a=x/y;%b=<+|>;$a=[1 0 .5];u=http://x;");
}

TEST_CASE_FIXTURE(Reader, "a backslash is text unless escapes are asked for") {
    CHECK(read(R"("a" "walls\tile\" b c)") == R"(a=walls\tile\;b=c;)");
    CHECK(read(R"("a" "D:\\Steam \"x\" E:\new")", Escapes::on) == R"(a=D:\Steam "x" E:\new;)");
}

TEST_CASE_FIXTURE(Reader, "conditions are those of a Windows PC") {
    CHECK(
        read("a 1 [$X360] a 2 [$WIN32] b [!$OSX] {} c [$OSX || $LINUX] {} d 1 [$X360||$windows] e 1 [$WIN32&&$PS3]") ==
        "a=2;b{}d=1;");
}

TEST_CASE_FIXTURE(Reader, "unbalanced braces keep the keys and name the line") {
    CHECK(read("\na { b c") == "a{b=c;}");
    CHECK(read("a { b c }\n\n}") == "a{b=c;}");
    const auto warnings = progress.warnings().all();
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[0].message == "a.vmt has a closing brace too many on line 3.");
    CHECK(warnings[1].message == "a.vmt never closes the block on line 2.");
}

TEST_CASE_FIXTURE(Reader, "nesting is bounded") {
    CHECK_ERROR(read(std::string(100'000, '{')), "nests deeper than 64");
}

TEST_CASE("colours and vectors use what parses") {
    CHECK(to_color("{255 0 51}") == Vec3{1, 0, 0.2F});
    CHECK(to_color("[.5 oops 0") == Vec3{0.5F, 1, 0});
    CHECK(to_color("0.25") == Vec3{0.25F});
    CHECK(to_vector("1 2") == Vec3{1, 2, 0});
    CHECK(to_int("1e30") > 0);
}

TEST_CASE("entities keep their order and repeats, and survive what follows them") {
    Warnings warnings;
    const auto entities = parse_entities(R"({"ClassName" "Light" "On" "a,{b}" "On" "c"}{"x" "d:\"} garbage)", warnings);
    REQUIRE(entities.size() == 2);
    CHECK(entities[0].class_name() == "light");
    CHECK(entities[0].keys[1].second == "a,{b}");
    CHECK(entities[0].get("on") == "c");
    CHECK(entities[1].get("x") == "d:\\");
    CHECK(warnings.subjects_of("entitiesUnreadable").size() == 1);
}

}  // namespace
}  // namespace dh::source
