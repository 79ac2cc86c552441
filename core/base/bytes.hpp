#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>

namespace dh {

static_assert(std::endian::native == std::endian::little, "records are copied to and from files as they lie");

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

template <class T>
concept Record = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

template <std::ranges::contiguous_range Range>
[[nodiscard]] Bytes bytes_of(const Range& records) {
    const auto raw = std::as_bytes(std::span{records});
    return {reinterpret_cast<const std::uint8_t*>(raw.data()), raw.size()};
}

[[nodiscard]] inline std::string_view chars_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Owned bytes. Unlike a vector it never zeroes what is about to be overwritten, and it grows without copying
/// where the allocator can.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) { resize(size); }
    explicit Buffer(Bytes bytes) { append(bytes); }
    explicit Buffer(std::string_view text) { append(text); }
    Buffer(Buffer&& other) noexcept;
    Buffer& operator=(Buffer&& other) noexcept;

    [[nodiscard]] std::uint8_t* data() { return data_.get(); }
    [[nodiscard]] const std::uint8_t* data() const { return data_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::uint8_t* begin() { return data(); }
    [[nodiscard]] std::uint8_t* end() { return data() + size_; }
    [[nodiscard]] const std::uint8_t* begin() const { return data(); }
    [[nodiscard]] const std::uint8_t* end() const { return data() + size_; }

    void reserve(std::size_t capacity);
    /// New bytes are uninitialised.
    void resize(std::size_t size);
    void append(Bytes bytes);
    void append(std::string_view text) { append(bytes_of(text)); }
    void pad_to_multiple(std::size_t alignment);

    template <Record T>
    void put(const T& record) {
        append(bytes_of(std::span{&record, 1}));
    }

private:
    struct Free {
        void operator()(std::uint8_t* block) const { std::free(block); }
    };

    std::unique_ptr<std::uint8_t, Free> data_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace dh
