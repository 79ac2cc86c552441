#include "clients/cli/addon/mailbox.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "protocol/addon.hpp"

namespace dh::cli {

namespace {

constexpr std::size_t longest_request = 2048;
constexpr std::size_t most_replies = 64;
constexpr std::chrono::seconds request_life{30};

bool is_request_id(std::string_view id) {
    // With a digit first, it is no name that Windows reserves.
    return !id.empty() && id.size() <= 40 && id[0] >= '0' && id[0] <= '9' &&
           id.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
}

std::string text_of_request(const Path& path) {
    try {
        const os::InputFile file{path};
        Buffer bytes(file.stamp().size > longest_request ? 0 : file.stamp().size);
        file.read_at(0, bytes);
        return std::string{chars_of(bytes)};
    } catch (const Error&) {
        return "";
    }
}

}  // namespace

Mailbox::Mailbox(const Path& game) : root_(game / protocol::mailbox_folder) {
    if (!os::is_folder(game)) throw Error{Code::game_missing, "There is no folder {}.", to_text(game)};
    prepare();
    for (const auto& entry : os::list_folder(replies_)) os::remove_folder(replies_ / to_path(entry.name));
}

void Mailbox::prepare() const {
    for (const auto& folder : {root_, requests_, replies_, root_ / "avatars"}) {
        if (os::is_link(folder))
            throw Error{Code::output_failed, "{} is a link, which the addon's relay does not follow.", to_text(folder)};
        if (!os::is_folder(folder)) os::create_folders(folder);
    }
}

std::vector<Mailbox::Letter> Mailbox::collect(std::size_t most) const {
    prepare();
    std::vector<Letter> letters;
    for (const auto& [name, kind] : os::list_folder(requests_)) {
        const auto path = requests_ / to_path(name);
        const auto stamp = os::is_link(path) ? std::nullopt : os::stamp_of(path);
        const bool is_fresh =
            stamp && stamp->kind == os::FileKind::file && std::chrono::abs(stamp->age()) < request_life;
        // The addon is about to rename it.
        if (is_fresh && name.ends_with(".dat")) continue;
        const auto id = without_suffix(name, ".json");
        if (is_fresh && id != name && is_request_id(id) && letters.size() < most)
            letters.push_back({std::string{id}, text_of_request(path)});
        os::remove_folder(path);
    }
    return letters;
}

void Mailbox::reply(const std::string& id, const Json& content) {
    try {
        prepare();
        std::erase(written_, id);
        written_.push_back(id);
        if (written_.size() > most_replies) {
            os::remove_file(replies_ / (written_.front() + ".json"));
            written_.erase(written_.begin());
        }
        os::replace_file(replies_ / (id + ".json"), bytes_of(compact_json(content)));
    } catch (const Error&) {
        return;
    }
}

}  // namespace dh::cli
