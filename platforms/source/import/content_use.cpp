#include "platforms/source/import/content_use.hpp"

#include <thread>

#include "core/base/parallel.hpp"

namespace dh::source {

namespace {

using Answer = std::optional<std::uint64_t>;
constexpr std::uint64_t not_found = 0;

Answer answer_from(const archive::Layer& layer, const std::string& path) {
    const auto revision = layer.files->revision_of(path);
    return revision ? Answer{*revision ^ std::hash<std::string>{}(layer.location)} : std::nullopt;
}

std::optional<Hash> digest_of(const std::vector<Answer>& answers) {
    Hasher hasher;
    for (const auto answer : answers) {
        if (!answer) return std::nullopt;
        hasher.add(*answer);
    }
    return hasher.finish();
}

}  // namespace

std::optional<Hash> answers_now(const Lookups& lookups, const archive::FileStack& content) {
    std::map<std::string, std::size_t> layers;
    for (std::size_t index = 0; index < content.layers().size(); ++index)
        layers.emplace(content.layers()[index].location, index);
    std::vector<Answer> answers(lookups.searches.size());
    parallel_for(answers.size(), [&](std::size_t index) {
        const auto& [path, start] = lookups.searches[index];
        const auto first = layers.find(start);
        const auto layer = content.layer_with(path, first == layers.end() ? 0 : first->second);
        answers[index] = layer ? answer_from(content.layers()[*layer], path) : not_found;
    });
    return digest_of(answers);
}

ContentUse::ContentUse(const archive::FileStack& content, std::optional<archive::Layer> pakfile)
    : content_(content.layers()),
      front_layers_(pakfile ? 1 : 0),
      files_((pakfile ? content.with_in_front(std::move(*pakfile)) : archive::FileStack{content.layers()})
                 .observed_by([this](const archive::FileStack::Lookup& lookup) { record(lookup); })) {}

/// A file that was saved a moment ago is worth that moment's wait: without its revision the import has no receipt.
Answer ContentUse::settled_answer(const archive::Layer& layer, const std::string& path) {
    auto answer = answer_from(layer, path);
    for (int tries = 0; !answer && tries < 12 && --patience_ > 0; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
        answer = answer_from(layer, path);
    }
    return answer;
}

void ContentUse::record(const archive::FileStack::Lookup& lookup) {
    const auto first = files_.layers().empty() ? 0 : lookup.first_layer % files_.layers().size();
    const bool is_packed = lookup.layer && *lookup.layer < front_layers_;
    if (is_packed && first == 0) return;
    // As `answers_now` will find it, without the pakfile.
    auto layer = is_packed ? content_.layer_with(lookup.path, first - front_layers_) : lookup.layer;
    if (layer && !is_packed) *layer -= front_layers_;
    const auto answer = layer ? settled_answer(content_.layers()[*layer], lookup.path) : not_found;

    const std::scoped_lock lock{mutex_};
    if (lookup.layer && files_.layers()[*lookup.layer].role == archive::LayerRole::addon)
        paths_by_addon_[*lookup.layer].insert(lookup.path);
    answers_.try_emplace({lookup.path, first}, answer);
}

Lookups ContentUse::lookups() const {
    Lookups lookups;
    std::vector<Answer> answers;
    for (const auto& [search, answer] : answers_) {
        lookups.searches.emplace_back(search.first, search.second == 0 ? "" : files_.layers()[search.second].location);
        answers.push_back(answer);
    }
    lookups.answers = digest_of(answers);
    return lookups;
}

std::map<std::string, Hash> owner_places_in(const archive::FileStack& files) {
    std::map<std::string, Hash> places;
    for (const auto& layer : files.layers()) {
        if (!layer.owner_place.empty()) places.emplace(layer.owner, layer.owner_place);
    }
    return places;
}

std::vector<UsedAddon> ContentUse::addons(Warnings& warnings) const {
    std::vector<UsedAddon> addons;
    std::vector<std::string> descriptions;
    std::size_t total = 0;
    for (const auto& [index, paths] : paths_by_addon_) {
        const auto& layer = files_.layers()[index];
        const auto name = without_prefix(without_prefix(layer.name, "workshop/"), "addons/");
        addons.push_back({std::string{name}, layer.title, paths.size()});
        descriptions.push_back(fmt::format(
            "{}{} ({})", name, layer.title.empty() ? "" : fmt::format(" \"{}\"", layer.title), paths.size()));
        total += paths.size();
    }
    if (total > 0) {
        warnings.add("contentAddons", "addons", "Content addons filled {} that the map and the game lack: {}.",
                     counted(total, "file"), join(descriptions, ", "));
    }
    return addons;
}

}  // namespace dh::source
