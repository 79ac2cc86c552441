#pragma once

#include <string>
#include <vector>

#include "core/base/byte_reader.hpp"
#include "platforms/source/formats/studio/records.hpp"

namespace dh::source::studio {

/// A record, and where it lies, which its offsets count from.
template <class T>
struct Placed : T {
    std::int64_t at = 0;
};

/// Follows the offsets between a file's records. Many may lead to the same bytes, so all that one reader hands out is
/// limited to a few times the file.
class LinkedReader {
public:
    LinkedReader(Bytes bytes, std::string_view name) : bytes_(bytes), name_(name), budget_(8 * bytes.size() + 4096) {}

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] ByteReader at(std::int64_t offset) const {
        return ByteReader{bytes_, name_}.seek(static_cast<std::uint64_t>(offset));
    }

    template <Record T>
    [[nodiscard]] std::vector<T> values(std::int64_t from, Table table) {
        if (table.count == 0) return {};
        auto values = at(from + table.offset).read_array<T>(static_cast<std::uint64_t>(table.count));
        spend(values.size() * sizeof(T));
        return values;
    }

    template <Record T>
    [[nodiscard]] std::vector<Placed<T>> records(std::int64_t from, Table table, std::int64_t stride = sizeof(T)) {
        std::vector<Placed<T>> records;
        for (auto offset = from + table.offset; std::ssize(records) < table.count; offset += stride) {
            spend(sizeof(T));
            records.push_back({at(offset).read<T>(), offset});
        }
        return records;
    }

    /// Empty for an offset of 0.
    [[nodiscard]] std::string text(std::int64_t from, Offset offset) const {
        constexpr std::size_t longest = 260;
        if (offset == 0) return {};
        auto reader = at(from + offset);
        const auto start = chars_of(reader.take(std::min(longest, reader.remaining())));
        return std::string{start.substr(0, start.find('\0'))};
    }

    void spend(std::size_t size) {
        if (size > budget_) throw Error{Code::file_damaged, "{} is damaged: it lists more than it holds.", name_};
        budget_ -= size;
    }

private:
    Bytes bytes_;
    std::string_view name_;
    std::size_t budget_;
};

}  // namespace dh::source::studio
