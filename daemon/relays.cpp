#include "daemon/relays.hpp"

#include <condition_variable>

#include "core/os/child.hpp"
#include "core/os/process.hpp"
#include "protocol/addon_register.hpp"
#include "protocol/json.hpp"

namespace dh::daemon {

namespace {

using namespace std::chrono_literals;

void run_relay(const std::stop_token& stop, const protocol::Home& home, const Log& log, const std::string& game) {
    os::ChildProcess relay{{os::sibling_program("dh"),
                            {"addon", "relay", "--game", game},
                            home.folder,
                            {{"DH_HOME", to_text(home.folder)}}}};
    for (bool has_exited = false; !stop.stop_requested() && !has_exited;) {
        has_exited = relay.exit_code().has_value();
        if (const auto said = relay.read(250ms); !said.empty()) log.info("the addon's relay: " + printable(trim(said)));
    }
}

void keep_relay(const std::stop_token& stop, const protocol::Home& home, const Log& log, const std::string& game) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any never;
    for (std::chrono::milliseconds pause = 100ms; !stop.stop_requested();
         pause = std::min<std::chrono::milliseconds>(2 * pause, 1min)) {
        const auto started = std::chrono::steady_clock::now();
        try {
            run_relay(stop, home, log, game);
        } catch (const std::exception& exception) {
            log.error(as_error(exception).what());
        }
        if (std::chrono::steady_clock::now() - started > 1min) pause = 100ms;
        never.wait_for(lock, stop, pause, [] { return false; });
    }
}

}  // namespace

void Relays::follow_register(const protocol::Home& home, const Log& log) {
    const std::scoped_lock lock{mutex_};
    std::map<std::string, std::string> wanted;
    for (const auto& [game, settings] : protocol::read_addon_register(home).games)
        wanted[game + protocol::json_text(settings)] = game;
    std::erase_if(keepers_, [&](const auto& keeper) { return !wanted.contains(keeper.first); });
    for (const auto& [key, game] : wanted) keepers_.try_emplace(key, keep_relay, home, log, game);
    count_ = keepers_.size();
}

void Relays::stop() {
    const std::scoped_lock lock{mutex_};
    for (auto& [key, keeper] : keepers_) keeper.request_stop();
}

}  // namespace dh::daemon
