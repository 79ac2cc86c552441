#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "core/base/bytes.hpp"
#include "platforms/source/formats/studio/records.hpp"

namespace dh::source::studio {

std::int32_t count_of(const auto& list) {
    return static_cast<std::int32_t>(list.size());
}

/// A file of records that point at what is added after them.
class LinkedWriter {
public:
    template <Record T>
    Offset add(const T& record) {
        bytes.put(record);
        return end() - Offset{sizeof(T)};
    }

    Offset add_bytes(Bytes more) {
        bytes.append(more);
        return end() - count_of(more);
    }

    Offset add_text(const std::string& text) { return add_bytes(bytes_of(std::span{text.c_str(), text.size() + 1})); }

    /// A record for each item, which `make(item, its offset)` gives. The table counts from `from`.
    template <class Make>
    Table add_table(Offset from, const auto& items, Make make) {
        using T = decltype(make(*items.begin(), 0));
        align(4);
        const auto first = end();
        bytes.resize(bytes.size() + items.size() * sizeof(T));
        for (auto at = first; const auto& item : items) {
            set(at, make(item, at));
            at += Offset{sizeof(T)};
        }
        return {count_of(items), first - from};
    }

    Table add_list(Offset from, const auto& records) {
        align(4);
        return {count_of(records), add_bytes(bytes_of(records)) - from};
    }

    void align(std::size_t size) { bytes.pad_to_multiple(size); }

    template <Record T>
    void set(Offset at, const T& record) {
        std::memcpy(bytes.data() + at, &record, sizeof(record));
    }

    [[nodiscard]] Offset end() const { return count_of(bytes); }

    Buffer bytes;
};

/// One channel of an animation. A run ends where its last value stops repeating.
inline void add_runs(LinkedWriter& file, std::span<const std::int16_t> values) {
    while (!values.empty()) {
        const auto most = values.first(std::min<std::size_t>(values.size(), 255));
        const auto repeat = std::min(std::ranges::adjacent_find(most), most.end() - 1);
        const auto end = std::find_if(repeat, most.end(), [&](std::int16_t value) { return value != *repeat; });
        file.add(std::array{static_cast<std::uint8_t>(repeat + 1 - most.begin()),
                            static_cast<std::uint8_t>(end - most.begin())});
        file.add_bytes(bytes_of(std::span{most.begin(), repeat + 1}));
        values = values.subspan(end - most.begin());
    }
}

}  // namespace dh::source::studio
