#include "platforms/source/formats/vpk.hpp"

#include "core/base/byte_reader.hpp"
#include "core/os/file.hpp"

namespace dh::source {

namespace {

constexpr std::uint16_t in_directory_file = 0x7fff;
constexpr std::uint16_t entry_terminator = 0xffff;
constexpr std::uint32_t max_tree_size = 256 << 20;

}  // namespace

std::optional<std::string> vpk_directory_of_chunk(std::string_view file_name) {
    constexpr std::size_t ending_size = std::string_view{"_000.vpk"}.size();
    if (file_name.size() <= ending_size) return std::nullopt;
    const auto ending = lower(file_name.substr(file_name.size() - ending_size));
    if (ending[0] != '_' || ending.find_first_not_of("0123456789", 1) != 4 || !ending.ends_with(".vpk"))
        return std::nullopt;
    return std::string{file_name.substr(0, file_name.size() - ending_size)} + "_dir.vpk";
}

Vpk::Vpk(archive::Blob directory, const Path& path)
    : Archive(std::move(directory)), folder_(path.parent_path()), set_name_(to_text(path.stem())) {
    if (lower(set_name_).ends_with("_dir")) set_name_.resize(set_name_.size() - 4);

    const auto header = file().read(0, 12);
    const auto [version, tree_size] = ByteReader{header, file().name()}.skip(4).read<std::array<std::uint32_t, 2>>();
    if (version != 1 && version != 2) {
        throw Error{Code::unsupported_version, "{} is a VPK of version {}{}, and only 1 and 2 are read.", file().name(),
                    version, version == 0x30002 ? " (Titanfall or Apex Legends)" : ""};
    }
    if (tree_size > max_tree_size) {
        throw Error{Code::limit_exceeded, "{} has a list of files past the limit of {} MB.", file().name(),
                    max_tree_size >> 20};
    }
    const std::uint32_t header_size = version == 1 ? 12 : 28;
    inline_offset_ = header_size + tree_size;
    read_tree(file().read(header_size, tree_size), header_size);
    build_table();
}

/// Names within folders within extensions, each list ending in an empty text. One space stands for none.
void Vpk::read_tree(Bytes tree, std::uint32_t tree_offset) {
    ByteReader reader{tree, file().name()};
    std::string path;
    for (std::string_view extension; !(extension = reader.read_c_string()).empty();) {
        for (std::string_view folder; !(folder = reader.read_c_string()).empty();) {
            for (std::string_view name; !(name = reader.read_c_string()).empty();) {
                Entry entry{};
                std::memcpy(&entry, reader.take(offsetof(Entry, preload_offset)).data(),
                            offsetof(Entry, preload_offset));
                if (reader.read<std::uint16_t>() != entry_terminator) {
                    throw Error{Code::file_damaged, "{} is damaged: its list of files breaks off at {}.", file().name(),
                                name};
                }
                entry.preload_offset = tree_offset + static_cast<std::uint32_t>(reader.position());
                reader.skip(entry.preload_size);

                path.assign(folder == " " ? "" : folder).append("/").append(name == " " ? "" : name);
                if (extension != " ") path.append(".").append(extension);
                if (add_entry(path)) entries_.push_back(entry);
            }
        }
    }
    entries_.shrink_to_fit();
}

std::uint64_t Vpk::size_of(std::size_t entry) const {
    return std::uint64_t{entries_[entry].preload_size} + entries_[entry].size;
}

std::string Vpk::chunk_name(std::uint16_t number) const {
    return fmt::format("{}_{:03}.vpk", set_name_, number);
}

std::optional<std::uint64_t> Vpk::revision_of(std::string_view path) const {
    const auto entry = entry_of(path);
    const auto chunk = entry ? os::find_ignoring_case(folder_, chunk_name(entries_[*entry].chunk)) : std::nullopt;
    const auto stamp = chunk ? os::stamp_of(*chunk) : std::nullopt;
    if (!stamp) return file().revision();
    return stamp->revision().transform([&](std::uint64_t own) { return file().revision() ^ own; });
}

archive::Blob Vpk::open_chunk(std::uint16_t number) const {
    const auto name = chunk_name(number);
    const auto path = os::find_ignoring_case(folder_, name);
    if (!path) throw Error{Code::file_missing, "{} needs {} beside it, which is missing.", file().name(), name};
    auto chunk = archive::Blob::of_file(*path, name);
    // An update rewrites both, and old offsets mean nothing in a new chunk.
    file().require_unchanged();
    return chunk;
}

archive::StoredFile Vpk::open_entry(std::size_t entry) const {
    const auto& record = entries_[entry];
    auto start = file().slice(record.preload_offset, record.preload_size, name_of(entry));
    if (record.size == 0) return archive::StoredFile{std::move(start)}.with_crc(record.crc);

    const auto rest = record.chunk == in_directory_file
                          ? file().slice(inline_offset_ + record.offset, record.size, name_of(entry))
                          : open_chunk(record.chunk).slice(record.offset, record.size, name_of(entry));
    return archive::StoredFile{archive::joined({start, rest})}.with_crc(record.crc);
}

}  // namespace dh::source
