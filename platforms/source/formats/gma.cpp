#include "platforms/source/formats/gma.hpp"

#include <mutex>

#include "core/archive/decompress.hpp"
#include "core/archive/subfolder.hpp"
#include "core/base/byte_reader.hpp"

namespace dh::source {

namespace {

constexpr std::string_view magic = "GMAD";
constexpr std::uint8_t newest_version = 3;
constexpr std::uint64_t max_directory_size = 256 << 20;
constexpr std::uint64_t max_unpacked_size = 2ULL << 30;
constexpr std::uint64_t max_entry_size = 1ULL << 40;

bool is_plain(const archive::Blob& file) {
    return chars_of(file.head(magic.size())) == magic;
}

struct Directory {
    struct File {
        std::string_view name;
        std::uint64_t size;
        std::uint32_t crc;
    };

    std::string_view title;
    std::vector<File> files;
    std::size_t size = 0;
};

/// Borrows from `head`. Throws `file_truncated` when that is not enough of the file.
Directory parse_directory(Bytes head, const std::string& name) {
    ByteReader reader{head, name};
    const auto version = reader.skip(magic.size()).read<std::uint8_t>();
    if (version > newest_version) {
        throw Error{Code::unsupported_version, "{} is an addon of version {}, and only those up to {} are read.", name,
                    version, newest_version};
    }
    reader.skip(16);  // The author's Steam id and a time.
    for (bool more_required_content = version > 1; more_required_content;)
        more_required_content = !reader.read_c_string().empty();

    Directory directory{.title = reader.read_c_string()};
    std::ignore = reader.read_c_string();  // The description,
    std::ignore = reader.read_c_string();  // the author,
    reader.skip(4);                        // and the addon's own version.
    while (reader.read<std::uint32_t>() != 0) {
        directory.files.push_back({reader.read_c_string(), reader.read<std::uint64_t>(), reader.read<std::uint32_t>()});
    }
    directory.size = reader.position();
    return directory;
}

/// Unpacks only as far as the first read needs, and everything for a later one.
archive::Blob unpacked_on_demand(const archive::Blob& packed, std::uint64_t size, const std::stop_token& stop) {
    struct Unpacked {
        std::mutex mutex;
        Buffer bytes;
    };
    const auto read = [=, unpacked = std::make_shared<Unpacked>()](std::uint64_t offset, MutableBytes out) {
        const std::scoped_lock lock{unpacked->mutex};
        auto& bytes = unpacked->bytes;
        if (offset + out.size() > bytes.size()) {
            archive::require_unpackable(packed.name(), packed.size(), size, max_unpacked_size);
            bytes = archive::decode_lzma_file(packed, 0, bytes.empty() ? offset + out.size() : size, stop);
        }
        std::ranges::copy(ByteReader{bytes, packed.name()}.seek(offset).take(out.size()), out.begin());
    };
    return {size, read, packed.name()};
}

}  // namespace

class Gma::PackedView final : public archive::Subfolder {
public:
    PackedView(const Gma& addon, const std::stop_token& stop)
        : Subfolder(addon.shared_from_this(), ""), addon_(addon), content_(addon.content(stop)) {}

    [[nodiscard]] std::optional<archive::StoredFile> find(std::string_view path) const override {
        const auto entry = addon_.entry_of(path);
        return entry ? std::optional{addon_.open_in(content_, *entry)} : std::nullopt;
    }

    [[nodiscard]] Buffer peek(std::string_view path, std::uint64_t size, const std::stop_token& stop) const override {
        const auto entry = addon_.entry_of(path);
        if (!entry) return {};
        const auto& record = addon_.entries_[*entry];
        return archive::decode_lzma_file(addon_.file(), addon_.data_offset_ + record.offset,
                                         std::min(size, record.size), stop);
    }

private:
    const Gma& addon_;
    archive::Blob content_;
};

bool Gma::is_addon(const archive::Blob& file) {
    if (is_plain(file)) return true;
    try {
        return chars_of(archive::decode_lzma_file(file, 0, magic.size(), {})) == magic;
    } catch (const Error& error) {
        if (error.code() == Code::file_changed) throw;
        return false;
    }
}

Gma::Gma(archive::Blob addon, const std::stop_token& stop) : Archive(std::move(addon)), is_packed_(!is_plain(file())) {
    // Nothing says how long the list of files is.
    for (std::uint64_t wanted = 32 << 10; data_offset_ == 0; wanted *= 4) {
        if (wanted > max_directory_size) {
            throw Error{Code::limit_exceeded, "{} has a list of files past the limit of {} MB.", file().name(),
                        max_directory_size >> 20};
        }
        const auto head = is_packed_ ? archive::decode_lzma_file(file(), 0, wanted, stop) : file().head(wanted);
        try {
            read_directory(head);
        } catch (const Error& error) {
            if (error.code() != Code::file_truncated || head.size() < wanted) throw;
        }
    }
    if (!is_packed_) std::ignore = file().slice(data_offset_, data_size_, {});
    build_table();
}

void Gma::read_directory(Bytes head) {
    const auto directory = parse_directory(head, file().name());
    title_ = valid_utf8(directory.title);
    entries_.reserve(directory.files.size());
    for (const auto& [name, size, crc] : directory.files) {
        if (size > max_entry_size)
            throw Error{Code::file_damaged, "{} is damaged: it gives {} an absurd size.", file().name(), name};
        if (add_entry(name)) entries_.push_back({data_size_, size, crc});
        data_size_ += size;
    }
    data_offset_ = directory.size;
}

archive::Blob Gma::content(const std::stop_token& stop) const {
    return is_packed_ ? unpacked_on_demand(file(), data_offset_ + data_size_, stop) : file();
}

archive::StoredFile Gma::open_in(const archive::Blob& content, std::size_t entry) const {
    const auto& [offset, size, crc] = entries_[entry];
    archive::StoredFile stored{content.slice(data_offset_ + offset, size, name_of(entry))};
    // Publishing tools may leave the CRCs out.
    return crc == 0 ? stored : std::move(stored).with_crc(crc);
}

std::shared_ptr<const archive::FileSource> Gma::for_job(const std::stop_token& stop) const {
    return is_packed_ ? std::make_shared<PackedView>(*this, stop) : Archive::for_job(stop);
}

}  // namespace dh::source
