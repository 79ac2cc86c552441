#include <tbb/enumerable_thread_specific.h>

#include <ranges>

#include "core/voxels/strokes.hpp"

namespace dh::voxels {

namespace {

/// Samples along X that a stroke covers, in some of the four lines of samples of a row.
struct Span {
    std::int32_t first = 0;
    std::int32_t end = 0;
    /// As `Cell::solid`, for both sides.
    std::uint8_t lines = 0;
    const Stroke* stroke = nullptr;

    bool operator==(const Span&) const = default;
};

/// The whole numbers from `low` to `high` that are from 0 and below `count`, as the first and the end.
std::pair<int, int> whole_between(double low, double high, int count) {
    const auto limit = static_cast<double>(count);
    return {static_cast<int>(std::ceil(std::clamp(low, 0.0, limit))),
            static_cast<int>(std::clamp(high + 1, 0.0, limit))};
}

/// Makes the rows of one Z from the strokes that reach it.
class SliceMaker {
public:
    SliceMaker(Index3 size, Cell ground) : size_(size), ground_(ground), spans_(size.y), segment_at_(size.x + 1) {}

    void add(const Stroke& stroke, int z) {
        for (int line = 2 * z; line < 2 * z + 2; ++line) {
            if (line < stroke.lower.z - 0.01 || line > stroke.upper.z + 0.01) continue;
            stroke.planes.empty() ? add_enclosed(stroke, line) : add_convex(stroke, line);
        }
    }

    /// It can then make another.
    void finish(Slice& slice) {
        for (std::size_t y = 0; y < spans_.size(); ++y) {
            // Between floors, one row is like the next.
            if (y == 0 || spans_[y] != spans_[y - 1]) resolve(spans_[y]);
            for (const auto& [end, cell] : std::views::zip(ends_, cells_)) slice.add(end, cell.value());
            slice.end_row();
            if (y > 0) spans_[y - 1].clear();
        }
        spans_.back().clear();
    }

private:
    /// A bound on X, as it changes with Y.
    struct Edge {
        double at_zero;
        double slope;
    };

    void add_span(const Stroke& stroke, int y, int z, std::pair<int, int> samples) {
        const auto [first, end] = samples;
        if (first >= end) return;
        const auto lines = static_cast<std::uint8_t>(3 << (2 * (z & 1) + 4 * (y & 1)));
        auto& spans = spans_[y / 2];
        if (!spans.empty() && spans.back().stroke == &stroke && spans.back().first == first &&
            spans.back().end == end) {
            spans.back().lines |= lines;
        } else {
            spans.push_back({first, end, lines, &stroke});
        }
    }

    void add_convex(const Stroke& stroke, int z) {
        double bottom = stroke.lower.y - 0.01;
        double top = stroke.upper.y + 0.01;
        west_.clear();
        east_.clear();
        for (const auto& plane : stroke.planes) {
            const double room = plane.w - plane.z * z;
            if (std::abs(plane.x) > 1e-9) {
                (plane.x > 0 ? east_ : west_).push_back({room / plane.x, -plane.y / plane.x});
            } else if (plane.y > 1e-9) {
                top = std::min(top, room / plane.y);
            } else if (plane.y < -1e-9) {
                bottom = std::max(bottom, room / plane.y);
            } else if (room < 0) {
                return;
            }
        }
        const auto samples_at = [&](int y) {
            double low = stroke.lower.x - 0.01;
            double high = stroke.upper.x + 0.01;
            for (const auto edge : west_) low = std::max(low, edge.at_zero + edge.slope * y);
            for (const auto edge : east_) high = std::min(high, edge.at_zero + edge.slope * y);
            return low <= high ? whole_between(low, high, 2 * size_.x) : std::pair{0, 0};
        };
        auto [y, end] = whole_between(bottom, top, 2 * size_.y);
        if (y >= end) return;
        const auto is_upright = [](Edge edge) { return edge.slope == 0; };
        if (std::ranges::all_of(west_, is_upright) && std::ranges::all_of(east_, is_upright)) {
            for (const auto samples = samples_at(y); y < end && samples.first < samples.second; ++y)
                add_span(stroke, y, z, samples);
        } else {
            for (; y < end; ++y) add_span(stroke, y, z, samples_at(y));
        }
    }

    /// A line is inside between every other crossing of the shell.
    void add_enclosed(const Stroke& stroke, int z) {
        std::vector<std::pair<int, double>> crossings;
        for (const auto& triangle : stroke.shell) {
            std::array<glm::dvec3, 2> cut{};
            std::size_t count = 0;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const auto [from, to] = std::minmax(triangle[corner], triangle[(corner + 1) % 3],
                                                    [](auto one, auto other) { return one.z < other.z; });
                if (from.z <= z && z < to.z && count < 2)
                    cut[count++] = glm::mix(from, to, (z - from.z) / (to.z - from.z));
            }
            if (count < 2 || cut[0].y == cut[1].y) continue;
            for (auto [y, end] = whole_between(std::min(cut[0].y, cut[1].y), std::max(cut[0].y, cut[1].y), 2 * size_.y);
                 y < end; ++y)
                crossings.emplace_back(y, glm::mix(cut[0].x, cut[1].x, (y - cut[0].y) / (cut[1].y - cut[0].y)));
        }
        std::ranges::sort(crossings);
        for (std::size_t next = 1; next < crossings.size(); ++next) {
            if (crossings[next - 1].first != crossings[next].first) continue;
            add_span(stroke, crossings[next].first, z,
                     whole_between(crossings[next - 1].second, crossings[next].second, 2 * size_.x));
            ++next;
        }
    }

    static void apply(const Stroke& stroke, std::uint8_t eighths, Cell& cell) {
        switch (stroke.action) {
            case Stroke::Action::fill:
                // Of the solids in a cell, the last that adds to it gives the material.
                if ((eighths & ~cell.solid) != 0) cell.material = stroke.material;
                cell.solid |= eighths;
                break;
            case Stroke::Action::carve: cell.solid &= static_cast<std::uint8_t>(~eighths); break;
            case Stroke::Action::flood:
                if ((eighths & 0x0f) != 0) cell.liquid = stroke.liquid;
                break;
            case Stroke::Action::paint:
                if ((cell.solid & eighths) != 0) cell.material = stroke.material;
                break;
        }
    }

    /// Cuts the row wherever a span starts or ends, and applies the spans to those segments.
    void resolve(std::span<const Span> spans) {
        cuts_.assign(size_.x / 64 + 1, 0);
        const auto cut = [&](int x) { cuts_[x / 64] |= 1ULL << (x % 64); };
        cut(size_.x);
        for (const auto& span : spans) {
            for (const int x : {span.first / 2, (span.first + 1) / 2, span.end / 2, (span.end + 1) / 2}) cut(x);
        }
        cuts_[0] &= ~1ULL;
        ends_.clear();
        for (std::size_t word = 0; word < cuts_.size(); ++word) {
            for (auto bits = cuts_[word]; bits != 0; bits &= bits - 1) {
                ends_.push_back(static_cast<int>(64 * word) + std::countr_zero(bits));
                segment_at_[ends_.back()] = static_cast<int>(ends_.size());
            }
        }
        cells_.assign(ends_.size(), ground_);
        for (const auto& [first, end, lines, stroke] : spans) {
            const int from = segment_at_[first / 2];
            const int to = segment_at_[(end + 1) / 2];
            for (int segment = from; segment < to; ++segment) {
                const int sides = (segment == from && first % 2 != 0 ? 0xaa : 0xff) &
                                  (segment == to - 1 && end % 2 != 0 ? 0x55 : 0xff);
                apply(*stroke, static_cast<std::uint8_t>(lines & sides), cells_[segment]);
            }
        }
    }

    Index3 size_;
    Cell ground_;
    std::vector<std::vector<Span>> spans_;
    std::vector<Edge> west_;
    std::vector<Edge> east_;
    std::vector<std::uint64_t> cuts_;
    std::vector<int> ends_;
    /// For an X at which a segment starts.
    std::vector<int> segment_at_;
    std::vector<Cell> cells_;
};

}  // namespace

Grid voxelize(const level::Level& level, const Placement& placement, const std::stop_token& stop) {
    constexpr int band = 2;
    const Index3 size{placement.size};
    const auto strokes = strokes_of(level, placement);
    std::vector<std::vector<const Stroke*>> by_band(size.z / band + 1);
    for (const auto& stroke : strokes) {
        const auto [first, end] = whole_between(stroke.lower.z - 0.01, stroke.upper.z + 0.01, 2 * size.z);
        for (int number = first / (2 * band); first < end && number <= (end - 1) / (2 * band); ++number)
            by_band[number].push_back(&stroke);
    }
    tbb::enumerable_thread_specific<SliceMaker> makers{size, Cell{level.rock ? std::uint8_t{0xff} : std::uint8_t{0}}};
    return {size,
            [&](int z, Slice& slice) {
                auto& maker = makers.local();
                for (const auto* stroke : by_band[z / band]) maker.add(*stroke, z);
                maker.finish(slice);
            },
            stop};
}

}  // namespace dh::voxels
