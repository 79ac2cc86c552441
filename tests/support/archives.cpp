#include "tests/support/archives.hpp"

#include <fmt/core.h>

#include "core/archive/deflate.hpp"
#include "core/archive/zip_writer.hpp"
#include "core/os/file.hpp"
#include "tests/support/codecs.hpp"

namespace dh::test {

namespace {

void put_text(Buffer& out, std::string_view text) {
    out.append(text);
    out.put('\0');
}

/// Extension, then folder, then name.
auto vpk_tree(const Files& files) {
    std::map<std::string, std::map<std::string, std::map<std::string, std::string_view>>> tree;
    for (const auto& [path, content] : files) {
        const auto slash = path.rfind('/');
        const auto name = path.substr(slash + 1);
        const auto dot = name.rfind('.');
        tree[dot == std::string::npos ? " " : name.substr(dot + 1)]
            [slash == std::string::npos ? " " : path.substr(0, slash)][name.substr(0, dot)] = content;
    }
    return tree;
}

}  // namespace

void write_file(const Path& path, Bytes bytes) {
    os::create_folders(path.parent_path());
    os::write_file(path, bytes);
}

void write_files(const Path& folder, const Files& files) {
    for (const auto& [path, content] : files) write_file(folder / to_path(path), bytes_of(content));
}

void write_vpk(const Path& set, const Files& files, VpkLayout layout) {
    Buffer tree;
    std::vector<Buffer> chunks(std::max<std::size_t>(layout.chunks, 1));
    std::size_t count = 0;
    for (const auto& [extension, folders] : vpk_tree(files)) {
        put_text(tree, extension);
        for (const auto& [folder, names] : folders) {
            put_text(tree, folder);
            for (const auto& [name, content] : names) {
                const auto number = static_cast<std::uint16_t>(count++ % chunks.size());
                const auto start = content.substr(0, layout.preload);
                put_text(tree, name);
                tree.put(archive::crc32_of(bytes_of(content)));
                tree.put(std::array<std::uint16_t, 2>{static_cast<std::uint16_t>(start.size()),
                                                      layout.chunks == 0 ? std::uint16_t{0x7fff} : number});
                tree.put(static_cast<std::uint32_t>(chunks[number].size()));
                tree.put(static_cast<std::uint32_t>(content.size() - start.size()));
                tree.put(std::uint16_t{0xffff});
                tree.append(start);
                chunks[number].append(content.substr(start.size()));
            }
            tree.put('\0');
        }
        tree.put('\0');
    }
    tree.put('\0');

    Buffer directory;
    directory.put(std::array<std::uint32_t, 3>{0x55aa1234, layout.version, static_cast<std::uint32_t>(tree.size())});
    if (layout.version == 2)
        directory.put(
            std::array<std::uint32_t, 4>{layout.chunks == 0 ? static_cast<std::uint32_t>(chunks[0].size()) : 0});
    directory.append(tree);
    if (layout.chunks == 0) directory.append(chunks[0]);
    for (std::size_t number = 0; number < layout.chunks; ++number) {
        write_file(to_path(fmt::format("{}_{:03}.vpk", to_text(set), number)), chunks[number]);
    }
    write_file(to_path(to_text(set) + "_dir.vpk"), directory);
}

Buffer make_gma(std::string_view title, const Files& files) {
    Buffer gma{"GMAD\x03"};
    gma.put(std::array<std::uint8_t, 17>{});
    for (const auto text : {title, std::string_view{"{}"}, std::string_view{"author"}}) put_text(gma, text);
    gma.put(std::uint32_t{1});
    std::uint32_t number = 0;
    for (const auto& [path, content] : files) {
        gma.put(++number);
        put_text(gma, path);
        gma.put(std::uint64_t{content.size()});
        gma.put(archive::crc32_of(bytes_of(content)));
    }
    gma.put(std::uint32_t{0});
    for (const auto& file : files) gma.append(file.second);
    gma.put(archive::crc32_of(gma));
    return gma;
}

Buffer make_legacy_gma(std::string_view title, const Files& files) {
    const auto gma = make_gma(title, files);
    const auto packed = pack_lzma(gma);
    Buffer file{Bytes{packed}.first(5)};
    file.put(std::uint64_t{gma.size()});
    file.append(Bytes{packed}.subspan(5));
    return file;
}

Buffer make_zip(const Files& files) {
    archive::ZipWriter zip;
    for (const auto& [path, content] : files) zip.add(path, bytes_of(content));
    return std::move(zip).finish();
}

}  // namespace dh::test
