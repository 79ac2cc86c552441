#include "core/base/hash.hpp"

#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

namespace dh {

struct Hasher::State {
    XXH3_state_t xxh3;
};

Hasher::Hasher() : state_(std::make_unique<State>()) {
    XXH3_128bits_reset(&state_->xxh3);
}

Hasher::~Hasher() = default;

Hasher& Hasher::add_bytes(Bytes bytes) {
    XXH3_128bits_update(&state_->xxh3, bytes.data(), bytes.size());
    return *this;
}

Hasher& Hasher::add(std::string_view text) {
    return add(text.size()).add_bytes(bytes_of(text));
}

Hasher& Hasher::add(std::uint64_t number) {
    return add_bytes(bytes_of(std::span{&number, 1}));
}

Hash Hasher::finish() const {
    const auto digest = XXH3_128bits_digest(&state_->xxh3);
    return fmt::format("{:016x}{:016x}", digest.high64, digest.low64);
}

Hash hash_of(Bytes bytes) {
    return Hasher{}.add_bytes(bytes).finish();
}

}  // namespace dh
