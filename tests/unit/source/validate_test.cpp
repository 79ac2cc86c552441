#include "platforms/source/compile/validate.hpp"

#include "platforms/source/formats/studio/linked_reader.hpp"
#include "platforms/source/formats/studio/rig_records.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;

CompiledFiles oracle_files(const std::string& stem) {
    CompiledFiles files;
    for (const std::string ending : {".mdl", ".vvd", ".dx90.vtx", ".phy"}) {
        const auto path = fmt::format("models/{}{}", stem, ending);
        if (std::filesystem::exists(test::corpus_path(path))) files[ending] = test::corpus_blob(path).read_all();
    }
    return files;
}

struct SeededDamage {
    std::string ending;
    std::size_t at;
    std::int32_t value;
    const char* fault;
};

}  // namespace

CORPUS_TEST("the validator passes what studiomdl made") {
    int count = 0;
    for (const auto& file : test::files_under(test::corpus_path("models"))) {
        if (!file.ends_with(".vvd") || file.starts_with("valvebiped")) continue;
        const std::string stem{without_suffix(file, ".vvd")};
        CHECK_NOTHROW(validate(oracle_files(stem), stem));
        ++count;
    }
    CHECK(count == 9);
}

CORPUS_TEST("the validator names seeded damage") {
    const std::string stem = "cortana/compiled/cortana";
    const auto whole = oracle_files(stem);
    const auto header = ByteReader{whole.at(".mdl"), stem}.read<Header>();
    LinkedReader vtx{whole.at(".dx90.vtx"), stem};
    auto table = vtx.records<Table>(0, vtx.at(0).read<VtxHeader>().body_parts).front();
    // Down to a sub-model, a level of detail and a mesh, each of which starts with its table.
    for (int depth = 0; depth < 3; ++depth) table = vtx.records<Table>(table.at, {1, table.offset}).front();
    const auto group = vtx.records<StripGroup>(table.at, table).front();
    const auto strip = vtx.records<Strip>(group.at, group.strips).front();
    const std::size_t bones = header.bones.offset;
    const auto place = [](std::int64_t from, Offset offset) { return static_cast<std::size_t>(from + offset); };

    for (const auto& damage : std::vector<SeededDamage>{
             {".mdl", offsetof(Header, size), 4, "its size"},
             {".mdl", offsetof(Header, sequences), 0, "no sequence"},
             {".mdl", offsetof(Header, controllers), 2, "reads no controller"},
             {".mdl", offsetof(Header, textures), 1, "a skin names"},
             {".mdl", offsetof(Header, ik_chains), 1, "has no chain"},
             {".mdl", bones + offsetof(BoneRecord, parent), 3, "before its parent"},
             {".mdl", bones + offsetof(BoneRecord, flags), 0, "lacks its flags"},
             {".mdl", bones + offsetof(BoneRecord, solid), 15, "names a solid"},
             {".mdl", place(0, header.bones_by_name), 0, "out of order"},
             {".mdl", header.attachments.offset + offsetof(AttachmentRecord, bone), 64, "names a bone"},
             {".vvd", offsetof(VvdHeader, checksum), 1, "different checksums"},
             {".vvd", offsetof(VvdHeader, vertex_counts), 100, "not in the .vvd"},
             {".vvd", sizeof(VvdHeader), 0, "add up to one"},
             {".dx90.vtx", place(group.at, group.indices.offset), -1, "names a vertex"},
             {".dx90.vtx", place(strip.at, strip.bones.offset + 4), 63, "wrong bone"},
             {".dx90.vtx", place(strip.at, 0), 4, "whole triangles"},
             {".phy", 12, 1, "another checksum"},
             {".phy", 16 + 4 + 28 + 48 + 16 + 4, 5, "a hull is open"},
         }) {
        auto files = oracle_files(stem);
        std::memcpy(files[damage.ending].data() + damage.at, &damage.value, sizeof(damage.value));
        CHECK_ERROR(validate(files, stem), damage.fault);
    }
}

}  // namespace dh::source::compile
