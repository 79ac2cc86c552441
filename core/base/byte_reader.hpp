#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"

namespace dh {

/// The one way to read a file's structures: every access is checked, and a count is checked before it is
/// allocated. Borrows both the bytes and `what`, which names them in errors.
class ByteReader {
public:
    ByteReader(Bytes bytes, std::string_view what) : bytes_(bytes), what_(what) {}

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - position_; }

    ByteReader& seek(std::uint64_t position) {
        if (position > bytes_.size()) throw_truncated();
        position_ = position;
        return *this;
    }

    ByteReader& skip(std::uint64_t size) {
        take(size);
        return *this;
    }

    Bytes take(std::uint64_t size) {
        if (size > remaining()) throw_truncated();
        position_ += size;
        return bytes_.subspan(position_ - size, size);
    }

    template <Record T>
    [[nodiscard]] T read() {
        T record;
        std::memcpy(&record, take(sizeof(T)).data(), sizeof(T));
        return record;
    }

    template <Record T>
    [[nodiscard]] std::vector<T> read_array(std::uint64_t count) {
        if (count > remaining() / sizeof(T)) throw_truncated();
        std::vector<T> records(count);
        if (count > 0) std::memcpy(records.data(), take(count * sizeof(T)).data(), count * sizeof(T));
        return records;
    }

    /// Text up to a NUL, which is consumed.
    [[nodiscard]] std::string_view read_c_string() {
        const auto rest = chars_of(bytes_.subspan(position_));
        const auto text = rest.substr(0, rest.find('\0'));
        skip(text.size() + 1);
        return text;
    }

private:
    [[noreturn]] void throw_truncated() const {
        throw Error{Code::file_truncated, "{} ends in the middle of its data.", what_};
    }

    Bytes bytes_;
    std::string_view what_;
    std::size_t position_ = 0;
};

/// `count` records from `first` on, where both numbers come from a file.
template <class T>
[[nodiscard]] std::span<const T> checked_range(const std::vector<T>& records, std::int64_t first, std::int64_t count,
                                               std::string_view what) {
    if (first < 0 || count < 0 || first + count > std::ssize(records)) {
        throw Error{Code::file_damaged, "There is no {} {}; the file has {}.", what,
                    first < 0 ? first : first + count - 1, records.size()};
    }
    return std::span{records}.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
}

template <class T>
[[nodiscard]] const T& checked_at(const std::vector<T>& records, std::int64_t index, std::string_view what) {
    return checked_range(records, index, 1, what).front();
}

}  // namespace dh
