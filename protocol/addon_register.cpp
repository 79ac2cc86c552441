#include "protocol/addon_register.hpp"

#include "core/os/file.hpp"
#include "protocol/json.hpp"

namespace dh::protocol {

AddonRegister read_addon_register(const Home& home) {
    const auto file = home.addons_file();
    if (!os::is_file(file)) return {};
    return from_json<AddonRegister>(
        parse_json(decode_text_file(os::read_file(file)), to_text(file), JsonDialect::jsonc));
}

std::optional<Path> sole_addon_game(const Home& home) {
    const auto games = read_addon_register(home).games;
    return games.size() == 1 ? std::optional{to_path(games.begin()->first)} : std::nullopt;
}

void write_addon_register(const Home& home, const AddonRegister& addons) {
    os::replace_file(home.addons_file(), bytes_of(pretty_json(to_json(addons))));
}

}  // namespace dh::protocol
