#pragma once

#include <boost/range/irange.hpp>

#include "platforms/levels/formats.hpp"

namespace dh::levels {

using level::Table;

struct Lump {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// A compiled map as numbered tables.
class Lumps {
public:
    enum class Order : bool { offset_first, size_first };

    explicit Lumps(const archive::Blob& file) : file_(file), head_(file.head(2048)) {}

    /// Reads a directory of `count` entries of `stride` bytes.
    Lumps& listed_at(std::size_t start, std::size_t count, Order order = Order::offset_first, std::size_t stride = 8);
    void set(std::size_t number, Lump lump) { lumps_[number] = lump; }

    [[nodiscard]] ByteReader head() const { return {head_, file_.name()}; }
    /// Its bytes live as long as this does.
    [[nodiscard]] Table table(std::size_t number, std::size_t stride, std::string_view what);
    [[nodiscard]] std::string_view text(std::size_t number) { return chars_of(table(number, 1, "text").bytes()); }

private:
    const archive::Blob& file_;
    Buffer head_;
    std::map<std::size_t, Lump> lumps_;
    std::vector<Buffer> read_;
};

struct NamedLump {
    /// In lower case.
    std::string name;
    archive::Blob bytes;
};

/// Of Doom's, Quake's or GoldSrc's WAD, or Build's GRP, in order. Empty for any other file.
[[nodiscard]] std::vector<NamedLump> lumps_in(const archive::Blob& file);

/// Of the first file that has each name. A file that has no lumps stands for itself, and one that is damaged is a
/// warning.
using LumpsByName = std::map<std::string, archive::Blob, std::less<>>;
[[nodiscard]] LumpsByName lumps_by_name(std::span<const archive::Blob> files, Warnings& warnings);

[[nodiscard]] inline Vec4 moved(Vec4 plane, Vec3 by) {
    return {Vec3{plane}, plane.w + glm::dot(Vec3{plane}, by)};
}

/// The numbers from `first` on. A count that is damaged fails at the first record that is not there.
[[nodiscard]] inline auto numbers_from(std::int64_t first, std::int64_t count) {
    return boost::irange(first, first + std::max<std::int64_t>(count, 0));
}

/// An index that is two bytes in a format's first form and four in its wide one: the `place`th from `offset`.
[[nodiscard]] inline std::int64_t index_at(const Table& table, std::int64_t record, std::size_t offset,
                                           std::size_t place, bool is_wide) {
    return is_wide ? table.at<std::int32_t>(record, offset + 4 * place)
                   : table.at<std::uint16_t>(record, offset + 2 * place);
}

}  // namespace dh::levels
