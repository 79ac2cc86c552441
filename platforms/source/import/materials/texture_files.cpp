#include "platforms/source/import/materials/texture_files.hpp"

#include "core/archive/content_path.hpp"
#include "core/image/resize.hpp"

namespace dh::source {

namespace {

/// Authors often leave the extension of the picture that they started from.
std::string_view without_picture_extension(std::string_view name) {
    for (const auto* extension : {".vtf", ".tga", ".psd", ".png", ".jpg", ".bmp", ".vmt"}) {
        if (name.ends_with(extension)) return without_suffix(name, extension);
    }
    return name;
}

}  // namespace

TextureFiles::Shared TextureFiles::open(const std::string& name, const archive::FoundFile& found) {
    const vtf::File file{found.file, progress_.stop()};
    const auto size = size_cap_ == 0 ? file.size() : image::fitted(file.size(), size_cap_);
    if (size != file.size()) ++scaled_down_;
    return std::make_shared<const TextureFile>(
        TextureFile{name, found.layer, file, found.file.hash(progress_.stop()), size});
}

TextureFiles::Shared TextureFiles::find(std::string_view reference, std::size_t from_layer) {
    auto& warnings = progress_.warnings();
    const auto path = archive::content_path(reference);
    if (!path) {
        warnings.add("badPath", reference, "The texture {} leads out of the game's files.", reference);
        return nullptr;
    }
    const std::string name{without_picture_extension(*path)};
    Shared texture;
    warnings.attempt("textureDecode", name, [&] {
        if (const auto found = files_.find(fmt::format("materials/{}.vtf", name), files_.first_of_owner(from_layer))) {
            texture = opened_.get(fmt::format("{}:{}", found->layer, name), 0, [&] { return open(name, *found); });
        } else {
            warnings.add("missingTexture", name, "The texture {} is in none of the places searched.", name);
        }
    });
    return texture;
}

}  // namespace dh::source
