#include "core/archive/file_stack.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/archive/content_path.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace dh::archive {

FileStack FileStack::with_in_front(Layer layer) const {
    std::vector<Layer> layers{std::move(layer)};
    layers.append_range(layers_);
    return FileStack{std::move(layers)};
}

std::optional<FoundFile> FileStack::find(std::string_view reference, std::size_t first_layer) const {
    const auto path = content_path(reference);
    if (!path) return std::nullopt;
    const auto layer = layer_with(*path, first_layer);
    if (observer_) observer_({*path, first_layer, layer});
    auto file = layer ? layers_[*layer].files->find(*path) : std::nullopt;
    if (!file || !layer) return std::nullopt;
    return FoundFile{std::move(*file), *layer};
}

std::size_t FileStack::first_of_owner(std::size_t layer) const {
    return layer < layers_.size() ? std::ranges::find(layers_, layers_[layer].owner, &Layer::owner) - layers_.begin()
                                  : 0;
}

bool FileStack::holds(const std::string& path, std::size_t first_layer) const {
    const auto layer = layer_with(path, first_layer);
    if (observer_ && !layer) observer_({path, first_layer, layer});
    return layer.has_value();
}

std::optional<std::size_t> FileStack::layer_with(std::string_view path, std::size_t first_layer) const {
    for (std::size_t step = 0; step < layers_.size(); ++step) {
        const auto layer = (first_layer + step) % layers_.size();
        if (layers_[layer].files->info(path)) return layer;
    }
    return std::nullopt;
}

FileStack FileStack::observed_by(Observer observer) && {
    observer_ = std::move(observer);
    return std::move(*this);
}

std::vector<std::size_t> FileStack::layers_with(std::string_view path) const {
    std::vector<std::size_t> holders;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        if (layers_[layer].files->info(path)) holders.push_back(layer);
    }
    return holders;
}

std::vector<FileStack::Listed> FileStack::list(const Glob& glob, const std::stop_token& stop) const {
    std::vector<std::vector<Listed>> by_layer(layers_.size());
    parallel_for(layers_.size(), [&](std::size_t layer) {
        const auto& source = *layers_[layer].files;
        const auto add = [&](std::string_view path) {
            throw_if_canceled(stop);
            if (const auto info = glob.matches(path) ? source.info(path) : std::nullopt) {
                by_layer[layer].push_back({std::string{path}, info->size, layer});
            }
        };
        add(glob.stem());
        source.list(glob.stem(), Depth::all, add);
    });

    std::vector<Listed> files;
    for (auto& listed : by_layer) files.append_range(std::views::as_rvalue(std::exchange(listed, {})));
    std::ranges::stable_sort(files, {}, &Listed::path);
    files.erase(std::ranges::unique(files, {}, &Listed::path).begin(), files.end());
    return files;
}

}  // namespace dh::archive
