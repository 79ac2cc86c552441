#include "platforms/minecraft/block_state.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "platforms/minecraft/block_data.hpp"

namespace dh::minecraft {

std::string BlockState::text() const {
    std::string list;
    for (const auto& [key, value] : properties) list += fmt::format("{}{}={}", list.empty() ? '[' : ',', key, value);
    return list.empty() ? name : name + list + ']';
}

BlockState BlockState::of(std::string_view text) {
    const auto end = std::min(text.find('['), text.size());
    BlockState state{valid_utf8(lower(trim(text.substr(0, end))))};
    if (!state.name.contains(':')) state.name.insert(0, "minecraft:");
    for (const auto pair : split(text.substr(end), "[], ")) {
        if (const auto sign = pair.find('='); sign != std::string_view::npos)
            state.properties.emplace(pair.substr(0, sign), pair.substr(sign + 1));
    }
    const auto* data = find_block_data(state.short_name());
    state.color = data == nullptr ? 0xb060b0 : data->color;
    return state;
}

std::string_view BlockState::short_name() const {
    return without_prefix(name, "minecraft:");
}

std::string_view BlockState::operator[](const std::string& property) const {
    const auto found = properties.find(property);
    return found == properties.end() ? std::string_view{} : found->second;
}

bool BlockState::is_air() const {
    return is_one_of(short_name(), {"air", "cave_air", "void_air"});
}

}  // namespace dh::minecraft
