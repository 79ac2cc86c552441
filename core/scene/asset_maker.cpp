#include "core/scene/asset_maker.hpp"

#include "core/scene/checker.hpp"

namespace dh::scene {

AssetMaker::Made AssetMaker::get(const Hash& key, const Make& make) {
    if (auto bytes = cache_.find(key)) {
        ++cached_;
        return {std::move(*bytes), key};
    }
    ++made_;
    Warnings warnings;
    auto bytes = make(warnings);
    if (progress_.warnings().take_all(warnings) > 0) return {std::move(bytes), {}};
    cache_.store(key, bytes);
    return {std::move(bytes), key};
}

AssetMaker::Make AssetMaker::png_or_checker(const Texture& texture) const {
    return [&](Warnings& warnings) {
        Buffer png;
        if (!warnings.attempt("textureDecode", texture.png.path, [&] { png = texture.png.produce(progress_.stop()); }))
            png = checker_texture().png.produce(progress_.stop());
        return png;
    };
}

void AssetMaker::put(store::OutputFolder& folder, const std::string& path, const Hash& key, const Make& make) {
    if (cache_.reuses() && folder.is_current(path, key)) {
        ++current_;
        return;
    }
    const auto made = get(key, make);
    folder.put(path, made.bytes, made.key);
}

void AssetMaker::put(store::OutputFolder& folder, const Texture& texture) {
    put(folder, texture.png.path, texture.png.key, png_or_checker(texture));
}

Buffer AssetMaker::png_of(const Texture& texture) {
    return get(texture.png.key, png_or_checker(texture)).bytes;
}

std::string AssetMaker::describe(std::string_view noun, std::string_view verb) const {
    return fmt::format("{} {}, {} from the cache, {} up to date", counted(made_, noun), verb, cached_.load(),
                       current_.load());
}

}  // namespace dh::scene
