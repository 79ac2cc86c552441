#include "protocol/home.hpp"

#include "core/base/hash.hpp"
#include "core/os/lock.hpp"
#include "core/os/process.hpp"
#include "protocol/json.hpp"

namespace dh::protocol {

namespace {

Path usual_home() {
    return os::state_folder() / "DigitalHeaven" / "dhd";
}

}  // namespace

std::string_view product_version() {
    return DH_VERSION;
}

std::string daemon_build() {
    const auto stamp = os::stamp_of(os::sibling_program("dhd")).value_or(os::FileStamp{});
    return Hasher{}.add(stamp.size).add(static_cast<std::uint64_t>(stamp.modified)).finish().substr(0, 12);
}

Home Home::from_environment() {
    const auto given = os::environment_variable("DH_HOME");
    if (!given) return {usual_home()};
    const auto folder = to_path(*given);
    return {folder.is_absolute() ? folder : os::current_folder() / folder};
}

Path Home::wine_prefix() const {
    return (folder == usual_home() ? os::data_folder() / "DigitalHeaven" : folder) / "studiomdl-wine";
}

std::string Home::service_name() const {
    if (folder == usual_home()) return "digitalheaven-source";
    return fmt::format("digitalheaven-source-{:.8}", hash_of(bytes_of(to_text(folder))));
}

std::optional<DaemonRecord> Home::live_record() const {
    if (!os::FileLock::is_held(serving_lock())) return std::nullopt;
    try {
        return from_json<DaemonRecord>(parse_json(chars_of(os::read_file(record_file())), "daemon.json"));
    } catch (const Error&) {
        return std::nullopt;  // It is on its way out.
    }
}

}  // namespace dh::protocol
