#pragma once

#include "core/os/file.hpp"
#include "protocol/home.hpp"

/// What Studio gets over plain HTTP, apart from the network.
namespace dh::daemon {

struct Page {
    std::string_view type;
    std::string_view content;
};

/// Studio's own files, which are the same for everyone and hold nothing of the user's.
[[nodiscard]] std::optional<Page> page_at(std::string_view target);

/// A reply up to its body. Only a `Page` may run or load anything.
[[nodiscard]] std::string reply_head(unsigned status, std::string_view type, std::uint64_t size,
                                     std::optional<int> page_port = {});

constexpr std::uint64_t largest_upload = 8ULL << 30;

/// Where a file goes that was dropped on the page. `name` is `<drop>/<file>`. Only the latest drops are kept.
[[nodiscard]] Path prepare_upload(const protocol::Home& home, std::string_view name);

}  // namespace dh::daemon
