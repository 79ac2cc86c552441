#pragma once

#include <functional>
#include <stop_token>

#include "platforms/minecraft/nbt.hpp"

namespace dh::minecraft {

/// NBT, as bytes. Inside a list, a value has no `name`.
struct NbtBytes {
    Buffer bytes;

    template <class T>
    void number(T value) {
        for (int shift = 8 * sizeof(T); (shift -= 8) >= 0;) bytes.put(static_cast<std::uint8_t>(value >> shift));
    }
    void raw_text(std::string_view text);
    void head(Tag tag, std::string_view name);
    void i16(std::string_view name, int value);
    void i32(std::string_view name, std::int64_t value);
    void text(std::string_view name, std::string_view value);
    /// The items follow.
    void array(Tag tag, std::string_view name, std::uint64_t count);
    void list(std::string_view name, Tag of, std::uint64_t count);
    void open(std::string_view name) { head(Tag::compound, name); }
    void close() { bytes.put(Tag::end); }
};

/// Gzips as it goes, so that a large array is never whole in memory.
class NbtWriter : public NbtBytes {
public:
    explicit NbtWriter(std::stop_token stop);

    /// Adds `count` pieces, which `make(number, bytes)` gives on any thread. They nearly repeat every `row_size` bytes.
    void stream(std::size_t count, std::size_t row_size, const std::function<void(std::size_t, NbtBytes&)>& make);
    [[nodiscard]] Buffer finish() &&;

private:
    void account_for(Bytes plain);

    std::stop_token stop_;
    Buffer file_;
    std::uint32_t crc_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace dh::minecraft
