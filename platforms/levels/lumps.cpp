#include "platforms/levels/lumps.hpp"

namespace dh::levels {

Lumps& Lumps::listed_at(std::size_t start, std::size_t count, Order order, std::size_t stride) {
    for (std::size_t number = 0; number < count; ++number) {
        const auto [one, other] = head().seek(start + number * stride).read<std::array<std::uint32_t, 2>>();
        set(number, order == Order::offset_first ? Lump{one, other} : Lump{other, one});
    }
    return *this;
}

Table Lumps::table(std::size_t number, std::size_t stride, std::string_view what) {
    const auto [offset, size] = lumps_[number];
    return {read_.emplace_back(size == 0 ? Buffer{} : file_.read(offset, size)), stride, what};
}

std::vector<NamedLump> lumps_in(const archive::Blob& file) {
    const auto head = file.head(16);
    const auto magic = chars_of(head).substr(0, 4);
    const bool is_group = chars_of(head).starts_with("KenSilverman");
    const bool is_textures = is_one_of(magic, {"WAD2", "WAD3"});
    if (!is_group && !is_textures && !is_one_of(magic, {"IWAD", "PWAD"})) return {};

    ByteReader reader{head, file.name()};
    const std::uint64_t count = reader.seek(is_group ? 12 : 4).read<std::uint32_t>();
    const std::size_t stride = is_textures ? 32 : 16;
    const auto directory = file.read(is_group ? 16 : reader.read<std::uint32_t>(), count * stride);
    const Table entries{directory, stride, "lump"};
    std::vector<NamedLump> lumps;
    auto next = 16 + directory.size();
    for (const auto entry : numbers_from(0, std::ssize(entries))) {
        const auto name = is_group      ? entries.text<12>(entry)
                          : is_textures ? entries.text<16>(entry, 16)
                                        : entries.text<8>(entry, 8);
        const auto size = entries.at<std::uint32_t>(entry, is_group ? 12 : 4);
        const auto offset = size == 0 ? 0 : is_group ? next : entries.at<std::uint32_t>(entry);
        lumps.push_back({lower(name), file.slice(offset, size, fmt::format("{} in {}", name, file.name()))});
        next += size;
    }
    return lumps;
}

LumpsByName lumps_by_name(std::span<const archive::Blob> files, Warnings& warnings) {
    LumpsByName all;
    for (auto index = files.size(); index-- > 0;) {
        const auto& file = files[index];
        std::vector<NamedLump> lumps;
        warnings.attempt("damagedArchive", file.name(), [&] { lumps = lumps_in(file); });
        if (lumps.empty()) lumps.push_back({lower(last_name(file.name())), file});
        for (auto& [name, bytes] : lumps) all.insert_or_assign(name, std::move(bytes));
    }
    return all;
}

}  // namespace dh::levels
