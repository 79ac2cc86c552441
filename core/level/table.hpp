#pragma once

#include <algorithm>
#include <array>

#include "core/base/byte_reader.hpp"

namespace dh::level {

/// Records of one size in a file.
class Table {
public:
    Table() = default;
    /// Borrows both.
    Table(Bytes bytes, std::size_t stride, std::string_view what) : bytes_(bytes), stride_(stride), what_(what) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size() / stride_; }
    [[nodiscard]] Bytes bytes() const { return bytes_; }

    template <Record T>
    [[nodiscard]] T at(std::int64_t index, std::size_t offset = 0) const {
        if (index < 0 || static_cast<std::size_t>(index) >= size())
            throw Error{Code::file_damaged, "The level is damaged: it has no {} {}.", what_, index};
        return ByteReader{bytes_, what_}.seek(index * stride_ + offset).read<T>();
    }

    /// A name in a field of `Size` bytes.
    template <std::size_t Size>
    [[nodiscard]] std::string text(std::int64_t index, std::size_t offset = 0) const {
        const auto letters = at<std::array<char, Size>>(index, offset);
        return {letters.begin(), std::ranges::find(letters, '\0')};
    }

private:
    Bytes bytes_;
    std::size_t stride_ = 1;
    std::string_view what_;
};

}  // namespace dh::level
