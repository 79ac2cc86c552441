#include "platforms/minecraft/nbt_writer.hpp"

#include <array>
#include <utility>

#include "core/archive/deflate.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::minecraft {

void NbtBytes::raw_text(std::string_view text) {
    number(static_cast<std::uint16_t>(text.size()));
    bytes.append(text);
}

void NbtBytes::head(Tag tag, std::string_view name) {
    bytes.put(tag);
    raw_text(name);
}

void NbtBytes::i16(std::string_view name, int value) {
    head(Tag::i16, name);
    number(static_cast<std::int16_t>(value));
}

void NbtBytes::i32(std::string_view name, std::int64_t value) {
    head(Tag::i32, name);
    number(static_cast<std::int32_t>(value));
}

void NbtBytes::text(std::string_view name, std::string_view value) {
    head(Tag::text, name);
    raw_text(value);
}

void NbtBytes::array(Tag tag, std::string_view name, std::uint64_t count) {
    if (count > INT32_MAX)
        throw Error{Code::limit_exceeded, "The schematic's {} would be too long for its format. Choose a larger scale.",
                    name};
    head(tag, name);
    number(static_cast<std::int32_t>(count));
}

void NbtBytes::list(std::string_view name, Tag of, std::uint64_t count) {
    head(Tag::list, name);
    bytes.put(of);
    number(static_cast<std::int32_t>(count));
}

NbtWriter::NbtWriter(std::stop_token stop) : stop_(std::move(stop)) {
    file_.put(std::array<std::uint8_t, 10>{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff});
}

void NbtWriter::account_for(Bytes plain) {
    crc_ = archive::crc32_of(plain, crc_);
    size_ += static_cast<std::uint32_t>(plain.size());
}

void NbtWriter::stream(std::size_t count, std::size_t row_size,
                       const std::function<void(std::size_t, NbtBytes&)>& make) {
    account_for(bytes);
    archive::append_deflated(file_, std::exchange(bytes, {}), archive::Piece::inner);
    parallel_in_order(count, [&](std::size_t number) -> std::function<void()> {
        throw_if_canceled(stop_);
        auto piece = std::make_shared<std::pair<NbtBytes, Buffer>>();
        make(number, piece->first);
        if (!piece->first.bytes.empty())
            archive::append_deflated(piece->second, piece->first.bytes, archive::Piece::inner);
        // Most pieces are air or rock. The few with detail make the file's size, and are worth more time.
        if (piece->second.size() > piece->first.bytes.size() / 256)
            piece->second = archive::deflated_rows(piece->first.bytes, row_size);
        return [this, piece] {
            account_for(piece->first.bytes);
            file_.append(piece->second);
        };
    });
}

Buffer NbtWriter::finish() && {
    account_for(bytes);
    archive::append_deflated(file_, bytes, archive::Piece::last);
    file_.put(std::array{crc_, size_});
    return std::move(file_);
}

}  // namespace dh::minecraft
