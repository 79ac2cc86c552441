#include "platforms/minecraft/nbt_writer.hpp"

#include <array>
#include <map>
#include <mutex>
#include <utility>

#include "core/archive/deflate.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::minecraft {

namespace {

struct DeflatedPiece {
    Buffer bytes;
    std::uint32_t crc = 0;
    std::uint32_t plain_size = 0;
};

/// Most pieces are air or rock, and many are nothing else. The few with detail make the file's size.
class PieceDeflater {
public:
    explicit PieceDeflater(std::size_t row_size) : row_size_(row_size) {}

    /// Safe from any thread.
    std::shared_ptr<const DeflatedPiece> deflated(Bytes plain) {
        if (plain.empty() || !std::ranges::equal(plain.subspan(1), plain.first(plain.size() - 1)))
            return made_of(plain);
        const std::scoped_lock lock{mutex_};
        auto& known = uniform_[{plain[0], plain.size()}];
        if (!known) known = made_of(plain);
        return known;
    }

private:
    [[nodiscard]] std::shared_ptr<const DeflatedPiece> made_of(Bytes plain) const {
        auto piece = std::make_shared<DeflatedPiece>(Buffer{}, archive::crc32_of(plain),
                                                     static_cast<std::uint32_t>(plain.size()));
        if (!plain.empty()) archive::append_deflated(piece->bytes, plain, archive::Piece::inner);
        if (piece->bytes.size() > plain.size() / 256) piece->bytes = archive::deflated_rows(plain, row_size_);
        return piece;
    }

    std::size_t row_size_;
    std::mutex mutex_;
    std::map<std::pair<std::uint8_t, std::size_t>, std::shared_ptr<const DeflatedPiece>> uniform_;
};

}  // namespace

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
    PieceDeflater deflater{row_size};
    parallel_in_order(count, [&](std::size_t number) -> std::function<void()> {
        throw_if_canceled(stop_);
        NbtBytes plain;
        make(number, plain);
        return [this, piece = deflater.deflated(plain.bytes)] {
            crc_ = archive::joined_crc32(crc_, piece->crc, piece->plain_size);
            size_ += piece->plain_size;
            file_.append(piece->bytes);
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
