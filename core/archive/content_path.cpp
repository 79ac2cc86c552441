#include "core/archive/content_path.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace dh::archive {

bool append_content_path(std::string& out, std::string_view reference) {
    const auto root = out.size();
    const auto is_slash = [](char letter) { return letter == '/' || letter == '\\'; };
    while (!reference.empty()) {
        const std::string_view segment{reference.begin(), std::ranges::find_if(reference, is_slash)};
        reference.remove_prefix(std::min(segment.size() + 1, reference.size()));
        if (segment == "..") {
            if (out.size() == root) return false;
            const auto slash = std::string_view{out}.substr(root).rfind('/');
            out.resize(slash == std::string_view::npos ? root : root + slash);
        } else if (!segment.empty() && segment != ".") {
            if (out.size() > root) out += '/';
            out += segment;
        }
    }
    for (char& letter : std::span{out}.subspan(root)) letter = lower(letter);
    return out.size() > root;
}

std::optional<std::string> content_path(std::string_view reference) {
    std::string path;
    if (!append_content_path(path, reference)) return std::nullopt;
    return path;
}

}  // namespace dh::archive
