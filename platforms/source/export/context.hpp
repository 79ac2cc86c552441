#pragma once

#include <set>

#include "core/avatar/avatar.hpp"
#include "core/base/progress.hpp"
#include "platforms/source/export/biped.hpp"
#include "protocol/options/export.hpp"

namespace dh::source::playermodel {

/// What every stage of an export reads, and where it says what it did.
struct Context {
    const avatar::Avatar& avatar;
    const protocol::PlayermodelSettings& settings;
    const Biped& biped;
    Progress& progress;
    std::vector<std::string> adjustments;

    template <class... Args>
    void adjusted(fmt::format_string<Args...> format, Args&&... args) {
        adjustments.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    /// The meshes that a setting means by a node's path, or by the end of it. Warns if there is none.
    [[nodiscard]] std::vector<std::size_t> meshes_named(std::string_view name, std::string_view setting) const;
};

/// Short names of letters, digits and underscores, no two alike in any letter case.
class PlainNames {
public:
    /// `kind` stands in for what cannot be kept of `wanted`.
    [[nodiscard]] std::string add(std::string_view wanted, std::string_view kind);

private:
    /// Words that a QC or an SMD would take for its own.
    std::set<std::string> taken_{"min", "max", "end", "default", "blank", "range"};
};

constexpr Vec3 forwards{0, -1, 0};
constexpr Vec3 upwards{0, 0, 1};

/// The shortest turn from one direction to another.
[[nodiscard]] Quat swing(Vec3 from, Vec3 to);

}  // namespace dh::source::playermodel
