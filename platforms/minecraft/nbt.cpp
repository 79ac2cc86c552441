#include "platforms/minecraft/nbt.hpp"

#include "core/base/byte_reader.hpp"

namespace dh::minecraft {

namespace {

constexpr std::uint64_t most_list_items = 1 << 24;

class NbtCursor {
public:
    NbtCursor(Bytes bytes, std::string_view name) : bytes_(bytes), name_(name) {}

    Tag tag() { return reader_.read<Tag>(); }
    std::uint64_t count() { return from_big_endian(reader_.take(4)); }
    std::string_view text() { return chars_of(reader_.take(from_big_endian(reader_.take(2)))); }

    Bytes value(Tag type) {
        const auto start = reader_.position();
        skip(type, 0);
        return bytes_.subspan(start, reader_.position() - start);
    }

private:
    void skip(Tag type, int depth) {
        if (depth > 512 || type > Tag::longs || type == Tag::end)
            throw Error{Code::file_damaged, "{} is damaged: its NBT makes no sense at byte {}.", name_,
                        reader_.position()};
        constexpr std::array<std::uint64_t, 13> widths{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
        const auto width = widths[static_cast<std::size_t>(type)];
        if (type == Tag::text) {
            text();
        } else if (type == Tag::compound) {
            for (auto inner = tag(); inner != Tag::end; inner = tag()) {
                text();
                skip(inner, depth + 1);
            }
        } else if (type == Tag::list) {
            const auto inner = tag();
            for (auto left = count(); left > 0; --left) skip(inner, depth + 1);
        } else {
            reader_.skip(type < Tag::bytes ? width : width * count());
        }
    }

    Bytes bytes_;
    std::string_view name_;
    ByteReader reader_{bytes_, name_};
};

}  // namespace

Nbt Nbt::root_of(Bytes file, std::string_view name) {
    NbtCursor cursor{file, name};
    if (file.empty() || cursor.tag() != Tag::compound)
        throw Error{Code::wrong_format, "{} is no level or schematic: it holds no NBT.", name};
    cursor.text();
    return {Tag::compound, cursor.value(Tag::compound)};
}

std::int64_t Nbt::number() const {
    if (tag_ < Tag::i8 || tag_ > Tag::i64) return 0;
    const auto spare_bits = 64 - 8 * payload_.size();
    return static_cast<std::int64_t>(from_big_endian(payload_) << spare_bits) >> spare_bits;
}

std::string_view Nbt::text() const {
    return tag_ == Tag::text ? chars_of(payload_.subspan(2)) : "";
}

Bytes Nbt::array() const {
    return tag_ == Tag::bytes || tag_ >= Tag::ints ? payload_.subspan(4) : Bytes{};
}

std::vector<Nbt> Nbt::items() const {
    std::vector<Nbt> items;
    if (tag_ != Tag::list && tag_ != Tag::ints) return items;
    NbtCursor cursor{payload_, "NBT"};
    const auto inner = tag_ == Tag::list ? cursor.tag() : Tag::i32;
    const auto count = cursor.count();
    if (count > most_list_items)
        throw Error{Code::limit_exceeded, "A list in it has {} items; the limit is {}.", count, most_list_items};
    for (auto left = count; left > 0; --left) items.push_back({inner, cursor.value(inner)});
    return items;
}

std::vector<std::pair<std::string_view, Nbt>> Nbt::entries() const {
    std::vector<std::pair<std::string_view, Nbt>> entries;
    if (tag_ != Tag::compound) return entries;
    NbtCursor cursor{payload_, "NBT"};
    for (auto inner = cursor.tag(); inner != Tag::end; inner = cursor.tag()) {
        const auto name = cursor.text();
        entries.emplace_back(name, Nbt{inner, cursor.value(inner)});
    }
    return entries;
}

Nbt Nbt::operator[](std::string_view name) const {
    if (tag_ != Tag::compound) return {};
    NbtCursor cursor{payload_, "NBT"};
    for (auto inner = cursor.tag(); inner != Tag::end; inner = cursor.tag()) {
        const bool is_wanted = cursor.text() == name;
        if (const auto value = cursor.value(inner); is_wanted) return {inner, value};
    }
    return {};
}

}  // namespace dh::minecraft
