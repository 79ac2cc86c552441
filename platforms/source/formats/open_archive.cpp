#include "platforms/source/formats/open_archive.hpp"

#include "core/archive/identify.hpp"
#include "core/archive/zip.hpp"
#include "core/archive/zip_writer.hpp"
#include "platforms/source/formats/bsp_file.hpp"
#include "platforms/source/formats/gma.hpp"
#include "platforms/source/formats/vpk.hpp"

namespace dh::source {

bool is_archive(const archive::Blob& file) {
    const auto head = file.head(4);
    return chars_of(head) == vpk_magic || archive::is_zip(file) || Gma::is_addon(file);
}

bool is_map(const archive::Blob& file) {
    const auto head = file.head(4);
    return chars_of(head) == "VBSP" || chars_of(head).starts_with("BZh");
}

std::shared_ptr<const archive::Archive> open_archive(const Path& path, const std::stop_token& stop) {
    auto file = archive::Blob::of_file(path, to_text(path.filename()));
    const auto head = file.head(archive::identifying_size);
    if (chars_of(head).starts_with(vpk_magic)) return std::make_shared<Vpk>(std::move(file), path);
    // A chunk starts with whatever its first entry is, which may well be a zip or a map.
    if (const auto directory = vpk_directory_of_chunk(file.name())) {
        throw Error{Code::wrong_format, "{} is one chunk of a VPK set; give {} instead.", file.name(), *directory};
    }
    if (archive::is_zip(file)) return std::make_shared<archive::Zip>(std::move(file));
    if (is_map(file)) {
        auto pakfile = bsp::File{std::move(file), stop}.open(bsp::Lump::pakfile);
        return std::make_shared<archive::Zip>(pakfile.size() > 0 ? std::move(pakfile)
                                                                 : archive::Blob{archive::ZipWriter{}.finish(), ""});
    }
    if (Gma::is_addon(file)) return std::make_shared<Gma>(std::move(file), stop);
    throw Error{Code::wrong_format, "{} is not a VPK, an addon, a zip or a map: it looks like {}.", file.name(),
                archive::identify(head).value_or("no known format")};
}

}  // namespace dh::source
