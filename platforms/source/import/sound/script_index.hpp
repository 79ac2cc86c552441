#pragma once

#include <map>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "platforms/source/formats/key_values.hpp"

namespace dh::source {

/// The entries of the scripts that a manifest lists. Nothing is read until one is asked for.
class ScriptIndex {
public:
    enum class Winner : bool { first, last };

    /// `own` is the map's script, whose entries come before all others.
    ScriptIndex(const archive::FileStack& files, Progress& progress, std::string manifest, std::string own,
                Winner winner)
        : files_(files), progress_(progress), manifest_(std::move(manifest)), own_(std::move(own)), winner_(winner) {}

    /// By a name in lower case. Null for none.
    [[nodiscard]] const KeyValue* find(const std::string& name);

private:
    /// With what it includes, where it has no entry of that name itself.
    [[nodiscard]] KeyValue read(const std::string& path) const;
    void read_all();

    const archive::FileStack& files_;
    Progress& progress_;
    std::string manifest_;
    std::string own_;
    Winner winner_;
    std::vector<KeyValue> scripts_;
    std::map<std::string, const KeyValue*> entries_;
};

}  // namespace dh::source
