#include "core/archive/file_stack.hpp"

#include "core/archive/content_path.hpp"

namespace dh::archive {

FileStack FileStack::with_in_front(Layer layer) const {
    std::vector<Layer> layers{std::move(layer)};
    layers.insert(layers.end(), layers_.begin(), layers_.end());
    return FileStack{std::move(layers)};
}

std::optional<FoundFile> FileStack::find(std::string_view reference, std::size_t first_layer) const {
    const auto path = content_path(reference);
    if (!path) return std::nullopt;
    for (std::size_t step = 0; step < layers_.size(); ++step) {
        const auto layer = (first_layer + step) % layers_.size();
        if (auto file = layers_[layer].files->find(*path)) return FoundFile{std::move(*file), layer};
    }
    return std::nullopt;
}

}  // namespace dh::archive
