#include "platforms/source/import/sound/script_index.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
#include "core/base/parallel.hpp"

namespace dh::source {

/// A manifest may list files that its game lacks.
KeyValue ScriptIndex::read(const std::string& path) const {
    KeyValue script;
    progress_.warnings().attempt("scriptUnreadable", path, [&] {
        if (const auto found = files_.find(path)) script = read_key_values(found->file, path, progress_.warnings());
    });
    return script;
}

void ScriptIndex::read_all() {
    std::vector<std::string> paths;
    const auto manifest = read(manifest_);
    std::set<std::string> listed;
    for (const auto& block : manifest.children) {
        for (const auto& entry : block.children) {
            const auto path = archive::content_path(entry.value);
            // Once each, however often it is listed.
            if (lower(entry.key).ends_with("file") && path && listed.insert(*path).second) paths.push_back(*path);
        }
    }
    winner_ == Winner::first ? void(paths.insert(paths.begin(), own_)) : paths.push_back(own_);
    scripts_.resize(paths.size());
    parallel_for(paths.size(), [&](std::size_t index) { scripts_[index] = read(paths[index]); });
    for (const auto& script : scripts_) {
        for (const auto& entry : script.children) {
            auto& slot = entries_[lower(entry.key)];
            if (slot == nullptr || winner_ == Winner::last) slot = &entry;
        }
    }
}

const KeyValue* ScriptIndex::find(const std::string& name) {
    if (scripts_.empty()) read_all();
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : found->second;
}

}  // namespace dh::source
