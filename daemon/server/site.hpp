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

/// With its `%xx` undone.
[[nodiscard]] std::string unescaped(std::string_view text);

/// A file that was dropped on the page, on its way to the disk. It appears whole or not at all.
class Upload {
public:
    static constexpr std::uint64_t largest = 8ULL << 30;

    /// `name` is `<drop>/<file>`. Only the latest drops are kept.
    Upload(const protocol::Home& home, std::string_view name);
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;
    ~Upload();

    void write(Bytes bytes) { file_->write(bytes); }
    [[nodiscard]] Path finish();

private:
    Path path_;
    Path staged_;
    std::unique_ptr<os::OutputFile> file_;
};

}  // namespace dh::daemon
