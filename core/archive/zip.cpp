#include "core/archive/zip.hpp"

#include "core/base/byte_reader.hpp"

namespace dh::archive {

namespace {

constexpr std::uint32_t see_zip64 = 0xffffffff;
constexpr std::uint16_t zip64_extra_id = 1;
constexpr std::uint16_t encrypted_flag = 1;

Buffer read_directory(const Blob& file) {
    const auto tail_size = std::min<std::uint64_t>(file.size(), sizeof(zip::End64Locator) + sizeof(zip::End) + 0xffff);
    const auto tail = file.read(file.size() - tail_size, tail_size);
    const auto end_position = chars_of(tail).rfind("PK\x05\x06");
    if (end_position == std::string_view::npos) {
        throw Error{Code::file_truncated, "{} is cut short or is no zip: it has no list of files.", file.name()};
    }

    ByteReader reader{tail, file.name()};
    if (end_position >= sizeof(zip::End64Locator)) {
        const auto locator = reader.seek(end_position - sizeof(zip::End64Locator)).read<zip::End64Locator>();
        if (locator.signature == zip::End64Locator::magic) {
            const auto end = file.read(locator.end_offset, 56);
            const auto [size, offset] = ByteReader{end, file.name()}.seek(40).read<std::array<std::uint64_t, 2>>();
            return file.read(offset, size);
        }
    }
    const auto end = reader.seek(end_position).read<zip::End>();
    return file.read(end.directory_offset, end.directory_size);
}

/// The numbers too large for their fields are in an extra block, in the order of `fields`.
void widen(Bytes extra, std::string_view what, std::initializer_list<std::uint64_t*> fields) {
    for (ByteReader reader{extra, what}; reader.remaining() >= 4;) {
        const auto [id, size] = reader.read<std::array<std::uint16_t, 2>>();
        ByteReader block{reader.take(std::min<std::size_t>(size, reader.remaining())), what};
        for (auto* field : fields) {
            if (id == zip64_extra_id && *field == see_zip64) *field = block.read<std::uint64_t>();
        }
    }
}

}  // namespace

bool is_zip(const Blob& file) {
    return is_one_of(chars_of(file.head(4)), {"PK\x03\x04", "PK\x05\x06"});
}

Zip::Zip(Blob zip) : Archive(std::move(zip)) {
    const auto directory = read_directory(file());
    for (ByteReader reader{directory, file().name()}; reader.remaining() >= sizeof(zip::CentralHeader);) {
        const auto header = reader.read<zip::CentralHeader>();
        if (header.signature != zip::CentralHeader::magic) {
            if (!entries_.empty()) break;  // Valve's writer pads the list.
            throw Error{Code::file_damaged, "{} is damaged: its list of files is not where it says.", file().name()};
        }
        const auto name = chars_of(reader.take(header.file.name_size));
        Entry entry{header.file.size,
                    header.file.stored_size,
                    header.local_header_offset,
                    header.file.method,
                    (header.file.flags & encrypted_flag) != 0,
                    header.file.crc};
        widen(reader.take(header.file.extra_size), file().name(),
              {&entry.size, &entry.stored_size, &entry.header_offset});
        reader.skip(header.comment_size);
        const bool is_folder = name.ends_with('/') || name.ends_with('\\');
        if (!is_folder && add_entry(name)) entries_.push_back(entry);
    }
    build_table();
}

StoredFile Zip::open_entry(std::size_t entry) const {
    const auto& [size, stored_size, header_offset, method, encrypted, crc] = entries_[entry];
    const auto name = name_of(entry);
    if (encrypted) throw Error{Code::unsupported_version, "{} needs a password.", name};

    const auto header_bytes = file().read(header_offset, sizeof(zip::LocalHeader));
    const auto header = ByteReader{header_bytes, name}.read<zip::LocalHeader>();
    if (header.signature != zip::LocalHeader::magic) {
        throw Error{Code::file_damaged, "{} is damaged: it is not where the list of files says.", name};
    }
    auto stored = file().slice(header_offset + sizeof(header) + header.file.name_size + header.file.extra_size,
                               stored_size, name);
    switch (method) {
        case zip::Method::stored: return StoredFile{std::move(stored)}.with_crc(crc);
        case zip::Method::deflate: return StoredFile{std::move(stored), Compression::deflate, size}.with_crc(crc);
        case zip::Method::lzma: return StoredFile{std::move(stored), Compression::zip_lzma, size}.with_crc(crc);
    }
    throw Error{Code::unsupported_version, "{} is packed with zip method {}; only stored, deflate and LZMA are read.",
                name, static_cast<int>(method)};
}

}  // namespace dh::archive
