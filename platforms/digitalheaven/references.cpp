#include "platforms/digitalheaven/references.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/parallel.hpp"
#include "core/os/file.hpp"

namespace dh::digitalheaven {

namespace {

/// A link may lead back up.
constexpr std::size_t max_folder_depth = 32;

bool is_definition(std::string_view name) {
    constexpr std::array endings{".dh-mat", ".dh-obj", ".dh-tex", ".dh-avatar", ".dh-rig", ".dh-map", ".map.json"};
    return std::ranges::any_of(endings, [name = lower(name)](const char* ending) { return name.ends_with(ending); });
}

void list_definitions(const Path& folder, const std::string& prefix, std::vector<Path> above,
                      std::vector<std::string>& paths) {
    auto real = os::real_path(folder);
    if (above.size() == max_folder_depth || std::ranges::contains(above, real)) return;
    above.push_back(std::move(real));
    for (const auto& [name, kind] : os::list_folder(folder)) {
        if (name.starts_with(".import-")) continue;
        if (kind == os::FileKind::folder) list_definitions(folder / to_path(name), prefix + name + '/', above, paths);
        if (kind == os::FileKind::file && is_definition(name)) paths.push_back(prefix + name);
    }
}

void add_barcode(References& found, std::string_view text, std::string_view own_id, const std::string& file) {
    const auto colon = text.find(':');
    const auto id = colon == std::string_view::npos ? own_id : text.substr(0, colon);
    auto path = text.substr(colon + 1);
    const bool is_id = id.contains('.') && id.find_first_of(" /\\") == std::string_view::npos;
    if (!is_id || !path.contains('.')) return;
    if (id != own_id) found.pallets.emplace(id, file);
    // One channel of a texture is `<path>@r`.
    if (path.size() > 2 && path[path.size() - 2] == '@') path.remove_suffix(2);
    found.files.insert(fmt::format("{}:{}", id, path));
}

void add_barcodes(References& found, const Json& json, std::string_view own_id, const std::string& file) {
    if (json.is_string()) add_barcode(found, json.get_ref<const std::string&>(), own_id, file);
    if (!json.is_structured()) return;
    for (const auto& item : json.items()) {
        // These hold people's own words.
        if (!item.key().ends_with("Sound") &&
            !is_one_of(item.key(),
                       {"entity", "name", "description", "clips", "playsAtStart", "connections", "text", "cases",
                        "sound", "subject", "ambience", "ambiences", "animations", "defaultAnimation"}))
            add_barcodes(found, item.value(), own_id, file);
    }
}

}  // namespace

void References::merge(References other) {
    pallets.merge(other.pallets);
    files.merge(other.files);
    is_complete = is_complete && other.is_complete;
}

std::vector<std::string> definitions_in(const Path& pallet_folder) {
    std::vector<std::string> paths;
    list_definitions(pallet_folder, "", {}, paths);
    return paths;
}

References read_references(const Path& pallet_folder, std::string_view id, const std::vector<std::string>& paths) {
    std::vector<References> by_file(paths.size());
    parallel_for(paths.size(), [&](std::size_t index) {
        const auto& path = paths[index];
        try {
            const auto text = decode_text_file(os::read_file(pallet_folder / to_path(path)));
            add_barcodes(by_file[index], parse_json(text, path, JsonDialect::jsonc), id, path);
        } catch (const Error&) {
            by_file[index].is_complete = false;
        }
    });
    References all;
    for (auto& references : by_file) all.merge(std::move(references));
    return all;
}

}  // namespace dh::digitalheaven
