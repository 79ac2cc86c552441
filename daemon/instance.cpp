#include "daemon/instance.hpp"

#include <thread>

#include "core/os/process.hpp"
#include "protocol/json.hpp"

namespace dh::daemon {

namespace {

using namespace std::chrono_literals;

constexpr auto patience = 15s;

os::FileLock take(const Path& lock, const protocol::Home& home) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    os::create_folders(home.folder, os::Access::owner_only);
    for (;; std::this_thread::sleep_for(1ms)) {
        if (auto held = os::FileLock::try_acquire(lock, os::FileLock::Afterwards::keep_file)) return std::move(*held);
        if (home.live_record() || std::chrono::steady_clock::now() > deadline) {
            throw Error{Code::daemon_busy, "A daemon already runs in {}.", to_text(home.folder)};
        }
    }
}

}  // namespace

Instance::Instance(protocol::Home home) : home_(std::move(home)), instance_lock_(take(home_.instance_lock(), home_)) {
    for (const auto& folder : {home_.folder, home_.exports_folder()}) os::StagedFile::remove_abandoned(folder);
}

void Instance::announce(const protocol::DaemonRecord& record) {
    os::replace_file(home_.record_file(), bytes_of(pretty_json(protocol::to_json(record))), os::Access::owner_only);
    serving_lock_.emplace(take(home_.serving_lock(), home_));
}

void Instance::withdraw() {
    serving_lock_.reset();
    os::remove_file(home_.record_file());
}

}  // namespace dh::daemon
