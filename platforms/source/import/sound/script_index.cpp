#include "platforms/source/import/sound/script_index.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
#include "core/base/parallel.hpp"

namespace dh::source {

/// A manifest may list files that its game lacks.
KeyValue ScriptIndex::read(const std::string& path) const {
    constexpr std::size_t most_files = 256;
    auto& warnings = progress_.warnings();
    KeyValue script;
    std::set<std::string> defined;
    std::vector paths{path};
    for (std::size_t next = 0; next < paths.size(); ++next) {
        const auto own = paths[next];
        warnings.attempt("scriptUnreadable", own, [&] {
            const auto found = files_.find(own);
            if (!found && next > 0) throw Error{Code::file_missing, "{} includes {}, which is missing.", path, own};
            if (!found) return;
            for (auto& entry : read_key_values(found->file, own, warnings, Escapes::off, Includes::followed).children) {
                if (entry.names_other_file()) {
                    const auto other = archive::content_path(own + "/../" + entry.value);
                    if (other && !std::ranges::contains(paths, *other)) paths.push_back(*other);
                    if (paths.size() > most_files)
                        throw Error{Code::limit_exceeded, "{} includes over {} files.", path, most_files};
                } else if (defined.insert(lower(entry.key)).second || next == 0) {
                    script.children.push_back(std::move(entry));
                }
            }
        });
    }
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
