#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <queue>
#include <vector>

#include "core/archive/deflate.hpp"

namespace dh::archive {

namespace {

constexpr std::size_t window_size = 32768;
constexpr std::size_t longest_match = 258;
constexpr std::uint16_t end_of_block = 256;

/// A symbol of one of deflate's alphabets, and the bits that follow it.
struct Symbol {
    std::uint16_t number = 0;
    std::uint16_t extra = 0;
    std::uint8_t extra_bits = 0;
};

/// Both alphabets have `2^precision` symbols for each power of two.
Symbol ranged_symbol(std::size_t value, int precision, std::size_t first) {
    const int bits = std::max(0, std::bit_width(value) - 1 - precision);
    return {static_cast<std::uint16_t>(first + (bits << precision) + (value >> bits)),
            static_cast<std::uint16_t>(value & ((1U << bits) - 1)), static_cast<std::uint8_t>(bits)};
}

struct PrefixCode {
    /// In the order in which they are written.
    std::uint16_t bits = 0;
    std::uint8_t length = 0;
};

std::vector<int> huffman_depths(std::span<const std::uint32_t> counts) {
    using Node = std::pair<std::uint32_t, std::size_t>;
    std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] > 0) lightest.emplace(counts[symbol], symbol);
    }
    std::vector<std::size_t> parents(counts.size());
    while (lightest.size() > 1) {
        Node joined{0, parents.size()};
        for (int child = 0; child < 2; ++child, lightest.pop()) {
            joined.first += lightest.top().first;
            parents[lightest.top().second] = joined.second;
        }
        parents.push_back(0);
        lightest.push(joined);
    }
    std::vector<int> depths(parents.size());
    for (auto node = parents.size(); node-- > 0;) depths[node] = parents[node] == 0 ? 0 : depths[parents[node]] + 1;
    depths.resize(counts.size());
    return depths;
}

std::uint16_t reversed_bits(unsigned value, int count) {
    unsigned result = 0;
    for (; count > 0; --count, value >>= 1) result = result << 1 | (value & 1);
    return static_cast<std::uint16_t>(result);
}

std::vector<PrefixCode> prefix_codes(std::vector<std::uint32_t> counts) {
    constexpr int longest_code = 15;
    // A code needs two symbols to be complete.
    for (const int symbol : {0, 1}) counts[symbol] = std::max(counts[symbol], 1U);
    auto depths = huffman_depths(counts);
    for (; std::ranges::max(depths) > longest_code; depths = huffman_depths(counts)) {
        for (auto& count : counts) count = (count + 3) / 4;
    }
    std::vector<PrefixCode> codes(counts.size());
    unsigned next = 0;
    for (std::uint8_t length = 1; length <= longest_code; ++length, next <<= 1) {
        for (std::size_t symbol = 0; symbol < codes.size(); ++symbol) {
            if (depths[symbol] == length) codes[symbol] = {reversed_bits(next++, length), length};
        }
    }
    return codes;
}

class RowDeflater {
public:
    RowDeflater(Bytes input, std::size_t row_size) : input_(input), row_size_(row_size) {}

    Buffer deflate() && {
        for (std::size_t at = 0; at < input_.size();) at += add_token(at);
        add_letter({end_of_block});
        const auto letters = prefix_codes(letter_counts_);
        const auto distances = prefix_codes(distance_counts_);
        put_header(letters, distances);
        for (bool is_distance = false; const auto symbol : symbols_) {
            const auto code = (is_distance ? distances : letters)[symbol.number];
            put(code.bits | std::uint32_t{symbol.extra} << code.length, code.length + symbol.extra_bits);
            is_distance = symbol.number > end_of_block;
        }
        // An empty stored block brings it to a whole byte.
        put(0, 3);
        put(0, -pending_count_ & 7);
        put(0xffff0000, 32);
        out_.append(bytes_of(std::span{&pending_, 1}).first(pending_count_ / 8));
        return std::move(out_);
    }

private:
    [[nodiscard]] std::uint64_t word_at(std::size_t at) const {
        std::uint64_t word = 0;
        std::memcpy(&word, &input_[at], sizeof word);
        return word;
    }

    [[nodiscard]] std::size_t match_length(std::size_t at, std::size_t distance) const {
        if (distance == 0 || distance > std::min(at, window_size)) return 0;
        const auto most = std::min(longest_match + 6, input_.size() - at);
        std::size_t length = 0;
        for (; length + 8 <= most; length += 8) {
            if (const auto difference = word_at(at + length) ^ word_at(at + length - distance); difference != 0)
                return std::min(longest_match, length + std::countr_zero(difference) / 8);
        }
        return std::min(longest_match, length);
    }

    /// Gives the number of bytes that it stands for.
    std::size_t add_token(std::size_t at) {
        std::size_t length = match_length(at, 1);
        std::size_t distance = 1;
        if (length < longest_match && at + 8 <= input_.size()) {
            auto& seen = last_seen_[(word_at(at) << 16) * 0x9e3779b97f4a7c15 >> 52];
            for (const auto other : {row_size_, row_size_ - 1, row_size_ + 1, 2 * row_size_, at - seen}) {
                // A far match takes more bits than a run.
                if (const auto found = match_length(at, other); found > length + (distance == 1 ? 3 : 0))
                    std::tie(length, distance) = std::pair{found, other};
                if (length == longest_match) break;
            }
            seen = static_cast<std::uint32_t>(at);
        }
        if (length < 3) {
            add_letter({input_[at]});
            return 1;
        }
        add_letter(length == longest_match ? Symbol{285} : ranged_symbol(length - 3, 2, end_of_block + 1));
        ++distance_counts_[symbols_.emplace_back(ranged_symbol(distance - 1, 1, 0)).number];
        return length;
    }

    void add_letter(Symbol symbol) { ++letter_counts_[symbols_.emplace_back(symbol).number]; }

    void put(std::uint64_t bits, int count) {
        pending_ |= bits << pending_count_;
        pending_count_ += count;
        if (pending_count_ < 32) return;
        out_.put(static_cast<std::uint32_t>(pending_));
        pending_ >>= 32;
        pending_count_ -= 32;
    }

    /// Of a block with codes of its own, whose lengths are each written in four bits.
    void put_header(const std::vector<PrefixCode>& letters, const std::vector<PrefixCode>& distances) {
        put(0b100, 3);
        put(letters.size() - 257, 5);
        put(distances.size() - 1, 5);
        put(15, 4);
        for (int symbol = 0; symbol < 19; ++symbol) put(symbol < 3 ? 0 : 4, 3);
        for (const auto* codes : {&letters, &distances}) {
            for (const auto code : *codes) put(reversed_bits(code.length, 4), 4);
        }
    }

    Bytes input_;
    std::size_t row_size_;
    std::array<std::uint32_t, 4096> last_seen_{};
    std::vector<Symbol> symbols_;
    std::vector<std::uint32_t> letter_counts_ = std::vector<std::uint32_t>(286);
    std::vector<std::uint32_t> distance_counts_ = std::vector<std::uint32_t>(30);
    Buffer out_;
    std::uint64_t pending_ = 0;
    int pending_count_ = 0;
};

}  // namespace

Buffer deflated_rows(Bytes input, std::size_t row_size) {
    return RowDeflater{input, row_size}.deflate();
}

}  // namespace dh::archive
