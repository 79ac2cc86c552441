#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

namespace dh {

/// Values worked out from files, each good for one revision of its file. Safe from any thread. Past its budget it
/// forgets what was used longest ago.
template <class Value>
class WarmCache {
public:
    using Weigh = std::size_t (*)(const Value&);

    WarmCache(std::size_t budget, Weigh weigh) : budget_(budget), weigh_(weigh) {}

    /// Calls `load` unless the value for this revision is known. Callers that want one key wait for one load, which
    /// must therefore run no parallel loop. Without a revision nothing is remembered.
    template <class Load>
    [[nodiscard]] Value get(const std::string& key, std::optional<std::uint64_t> revision, Load load) {
        const auto slot = touch(key);
        const std::scoped_lock lock{slot->mutex};
        if (revision && slot->revision == revision) return slot->value;
        slot->revision.reset();
        slot->value = load();
        slot->revision = revision;
        charge(*slot, weigh_(slot->value));
        return slot->value;
    }

private:
    struct Slot {
        explicit Slot(std::string name) : key(std::move(name)) {}

        std::string key;
        std::size_t weight = 1;  ///< 0 once it is forgotten.

        std::mutex mutex;
        std::optional<std::uint64_t> revision;
        Value value{};
    };

    std::shared_ptr<Slot> touch(const std::string& key) {
        const std::scoped_lock lock{mutex_};
        const auto [position, is_new] = positions_.try_emplace(key);
        if (is_new) {
            position->second = by_recency_.insert(by_recency_.end(), std::make_shared<Slot>(key));
            ++weight_;
        }
        by_recency_.splice(by_recency_.end(), by_recency_, position->second);
        return by_recency_.back();
    }

    void charge(Slot& slot, std::size_t weight) {
        const std::scoped_lock lock{mutex_};
        if (slot.weight == 0) return;
        weight_ -= std::exchange(slot.weight, weight + 1);
        for (weight_ += slot.weight; weight_ > budget_; by_recency_.pop_front()) {
            weight_ -= std::exchange(by_recency_.front()->weight, 0);
            positions_.erase(by_recency_.front()->key);
        }
    }

    const std::size_t budget_;
    const Weigh weigh_;

    std::mutex mutex_;
    std::list<std::shared_ptr<Slot>> by_recency_;
    std::unordered_map<std::string, typename decltype(by_recency_)::iterator> positions_;
    std::size_t weight_ = 0;
};

}  // namespace dh
