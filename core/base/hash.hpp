#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/bytes.hpp"

namespace dh {

/// XXH3-128 as 32 hex digits. It tells content apart; it is no defence against forgery.
using Hash = std::string;

class Hasher {
public:
    Hasher();
    ~Hasher();

    /// Continues the stream: how bytes are split between calls makes no difference.
    Hasher& add_bytes(Bytes bytes);
    /// One field of a key, which cannot run into its neighbours.
    Hasher& add(std::string_view text);
    Hasher& add(std::uint64_t number);
    [[nodiscard]] Hash finish() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

[[nodiscard]] Hash hash_of(Bytes bytes);

}  // namespace dh
