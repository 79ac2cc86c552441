#pragma once

#include "core/base/json_fwd.hpp"
#include "core/os/file.hpp"

namespace dh::cli {

/// The folders that the addon and its relay share. Any server that the player joins can write to them, so nothing in
/// them is trusted, and no link is followed.
class Mailbox {
public:
    struct Letter {
        std::string id;
        std::string text;
    };

    explicit Mailbox(const Path& game);

    /// Makes the folders. Throws if one is a link.
    void prepare() const;
    /// Takes out all that has come, and gives the first `most` that are requests. One that is too long is empty.
    [[nodiscard]] std::vector<Letter> collect(std::size_t most) const;
    /// Whole or not at all. Gives up in silence, since the addon gives up too.
    void reply(const std::string& id, const Json& content);

private:
    Path root_;
    Path requests_ = root_ / "requests";
    Path replies_ = root_ / "replies";
    /// The replies that may still be there, oldest first.
    std::vector<std::string> written_;
};

}  // namespace dh::cli
