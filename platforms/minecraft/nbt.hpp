#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/bytes.hpp"

namespace dh::minecraft {

enum class Tag : std::uint8_t { end, i8, i16, i32, i64, f32, f64, bytes, text, list, compound, ints, longs };

/// A value where it lies in a file, which it borrows. One that is absent, or of another type, reads as empty or 0.
class Nbt {
public:
    Nbt() = default;
    /// Of unpacked bytes, all of which are checked here. `name` is for errors.
    [[nodiscard]] static Nbt root_of(Bytes file, std::string_view name);

    explicit operator bool() const { return tag_ != Tag::end; }
    [[nodiscard]] Tag tag() const { return tag_; }
    /// Without its type and name.
    [[nodiscard]] Bytes payload() const { return payload_; }

    [[nodiscard]] std::int64_t number() const;
    [[nodiscard]] std::string_view text() const;
    /// The items of an array of any width, big-endian.
    [[nodiscard]] Bytes array() const;
    /// Of a list, or of an array of ints.
    [[nodiscard]] std::vector<Nbt> items() const;
    [[nodiscard]] std::vector<std::pair<std::string_view, Nbt>> entries() const;
    [[nodiscard]] Nbt operator[](std::string_view name) const;

private:
    Nbt(Tag tag, Bytes payload) : tag_(tag), payload_(payload) {}

    Tag tag_ = Tag::end;
    Bytes payload_;
};

[[nodiscard]] inline std::uint64_t from_big_endian(Bytes bytes) {
    std::uint64_t value = 0;
    for (const auto byte : bytes) value = value << 8 | byte;
    return value;
}

}  // namespace dh::minecraft
