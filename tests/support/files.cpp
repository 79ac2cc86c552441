#include "tests/support/files.hpp"

#include <random>

#include "core/archive/zip.hpp"
#include "core/os/process.hpp"
#include "tests/support/archives.hpp"

namespace dh::test {

namespace {

void remove_tree(const Path& folder) {
    for (const auto& entry : os::list_folder(folder)) {
        const auto path = folder / to_path(entry.name);
        if (!os::remove_file(path)) remove_tree(path);
    }
    os::remove_empty_folder(folder);
}

}  // namespace

TempFolder::TempFolder()
    : root_(std::filesystem::temp_directory_path() / ("dh-" + hash_of(os::random_bytes(16)).substr(0, 12))) {
    os::create_folders(root_);
}

TempFolder::~TempFolder() {
    remove_tree(root_);
}

Path TempFolder::path(std::string_view relative) const {
    return relative.empty() ? root_ : (root_ / to_path(relative)).make_preferred();
}

void TempFolder::write(std::string_view relative, Bytes bytes) const {
    write_file(path(relative), bytes);
}

std::string TempFolder::read(std::string_view relative) const {
    return std::string{chars_of(os::read_file(path(relative)))};
}

bool TempFolder::has(std::string_view relative) const {
    return os::stamp_of(path(relative)).has_value();
}

std::vector<std::string> files_under(const Path& folder) {
    std::vector<std::string> files;
    for (const auto& [name, kind] : os::list_folder(folder)) {
        if (kind == os::FileKind::file) files.push_back(name);
        for (const auto& inner : files_under(folder / to_path(name))) files.push_back(join({name, inner}, "/"));
    }
    return files;
}

std::optional<Path> corpus() {
    const auto folder = os::environment_variable("DH_CORPUS");
    return folder ? std::optional{os::current_folder() / to_path(*folder)} : std::nullopt;
}

Path corpus_path(std::string_view relative) {
    return corpus().value_or(Path{}) / to_path(relative);
}

archive::Blob corpus_blob(std::string_view relative) {
    return archive::Blob::of_file(corpus_path(relative), std::string{relative});
}

archive::Blob blob_of(Bytes bytes, std::string name) {
    return {Buffer{bytes}, std::move(name)};
}

archive::Layer layer_of(std::string owner, const std::map<std::string, std::string>& files) {
    return {"test", std::move(owner), std::make_shared<archive::Zip>(blob_of(make_zip(files)))};
}

std::string text_of(const archive::StoredFile& file) {
    return std::string{chars_of(file.open({}).read_all())};
}

Buffer noise(std::size_t size, std::uint32_t seed) {
    std::minstd_rand random{seed};
    Buffer bytes(size);
    for (auto& byte : bytes) byte = static_cast<std::uint8_t>((random() >> 8) % 16 * 17);
    return bytes;
}

}  // namespace dh::test
