#include "core/base/bytes.hpp"

#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

namespace dh {

Buffer::Buffer(Buffer&& other) noexcept {
    *this = std::move(other);
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    data_ = std::move(other.data_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
}

void Buffer::reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    auto* grown = static_cast<std::uint8_t*>(std::realloc(data_.get(), capacity));
    if (grown == nullptr) throw std::bad_alloc{};
    std::ignore = data_.release();
    data_.reset(grown);
    capacity_ = capacity;
}

void Buffer::resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, capacity_ + capacity_ / 2));
    size_ = size;
}

void Buffer::append(Bytes bytes) {
    resize(size_ + bytes.size());
    std::ranges::copy(bytes, end() - bytes.size());
}

void Buffer::pad_to_multiple(std::size_t alignment) {
    while (size_ % alignment != 0) put(std::uint8_t{0});
}

}  // namespace dh
