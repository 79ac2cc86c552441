#include "platforms/gltf/read/document.hpp"

#include <meshoptimizer.h>

#include "core/base/base64.hpp"
#include "core/base/byte_reader.hpp"

namespace dh::gltf {

namespace {

constexpr std::size_t max_elements = 32 << 20;

template <class Stored, class T>
void convert(ByteReader from, std::size_t stride, std::size_t own_width, bool is_normalised, std::size_t width,
             std::span<T> out) {
    const auto count = out.size() / width;
    stride = stride == 0 ? own_width * sizeof(Stored) : stride;
    const auto bytes = from.take(count == 0 ? 0 : (count - 1) * stride + own_width * sizeof(Stored));
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t part = 0; part < std::min(width, own_width); ++part) {
            Stored value{};
            std::memcpy(&value, &bytes[element * stride + part * sizeof(Stored)], sizeof(Stored));
            auto& to = out[element * width + part];
            if constexpr (std::is_integral_v<T>) {
                to = std::is_integral_v<Stored> && value >= 0 ? static_cast<T>(value) : 0;
            } else if constexpr (std::is_integral_v<Stored>) {
                to = is_normalised
                         ? std::max(static_cast<T>(value) / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1})
                         : static_cast<T>(value);
            } else {
                to = std::isfinite(value) ? value : 0;
            }
        }
    }
}

}  // namespace

Document::Document(const archive::Blob& file, const avatar::FindFile& beside)
    : name_(last_name(file.name())), beside_(beside) {
    const auto bytes = file.read_all();
    Bytes text = bytes;
    Bytes binary;
    if (chars_of(bytes).starts_with("glTF")) {
        ByteReader reader{bytes, name_};
        if (const auto version = reader.skip(4).read<std::uint32_t>(); version != 2)
            throw Error{Code::unsupported_version, "{} is a GLB of version {}; export it as glTF 2.", name_, version};
        const auto chunk = [&] {
            const auto size = reader.read<std::uint32_t>();
            return reader.skip(4).take(size);
        };
        reader.skip(4);
        text = chunk();
        if (reader.remaining() >= 8) binary = chunk();
    }
    json_ = parse_json(valid_utf8(read_text(text, name_)), name_);
    if (!json_.contains("asset")) throw Error{Code::wrong_format, "{} is JSON, but no glTF.", name_};
    if (std::ranges::contains(list("extensionsRequired"), "KHR_draco_mesh_compression"))
        throw Error{Code::unsupported_version, "{} is compressed with Draco; export it again without compression.",
                    name_};
    for (const auto& buffer : list("buffers")) {
        const auto& uri = member(buffer, "uri");
        const auto found = uri.is_null() ? std::nullopt : find(uri);
        if (!uri.is_null() && !found)
            throw Error{Code::file_missing, "{} needs {} beside it.", name_, uri.get<std::string>()};
        buffers_.push_back(found ? found->read_all() : Buffer{std::exchange(binary, {})});
    }
    decode_views();
}

void Document::fail(std::string_view fault) const {
    throw Error{Code::file_damaged, "{} is damaged: {}.", name_, fault};
}

std::optional<archive::Blob> Document::find(const std::string& uri) const {
    if (uri.starts_with("data:"))
        return archive::Blob{from_base64(std::string_view{uri}.substr(uri.find(',') + 1)), name_};
    const auto found = beside_(percent_decoded(uri));
    return found ? found : beside_(uri);
}

std::size_t Document::checked(const char* key, const Json& index) const {
    if (!index.is_number_unsigned() || !list(key).is_array() || index >= list(key).size())
        fail(fmt::format("it has nothing at {:.20} among its {}", compact_json(index), key));
    return index;
}

std::uint32_t Document::whole(const Json& owner, const char* key, std::optional<std::uint32_t> usual) const {
    const double number = usual ? owner.value<double>(key, *usual) : owner.at(key).get<double>();
    if (number < 0 || number > UINT32_MAX) fail(fmt::format("its {} cannot be {}", key, number));
    return static_cast<std::uint32_t>(number);
}

Bytes Document::range_of(const Json& view) const {
    if (const auto decoded = decoded_views_.find(&view); decoded != decoded_views_.end()) return decoded->second;
    return ByteReader{buffers_[checked("buffers", view.at("buffer"))], name_}
        .seek(whole(view, "byteOffset", 0))
        .take(whole(view, "byteLength"));
}

void Document::decode_views() {
    for (const auto& view : list("bufferViews")) {
        const auto& packed = extension(view, "EXT_meshopt_compression");
        if (packed.is_null()) continue;
        const std::size_t count = whole(packed, "count");
        const std::size_t stride = whole(packed, "byteStride");
        const std::string mode = packed.at("mode");
        const auto filter = packed.value("filter", "NONE");
        const bool is_indices = mode != "ATTRIBUTES";
        const bool fits =
            is_indices ? (stride == 2 || stride == 4) && filter == "NONE" && (mode != "TRIANGLES" || count % 3 == 0)
                       : stride % 4 == 0 && stride - 1 < 256 && (filter != "QUATERNION" || stride == 8) &&
                             (filter != "OCTAHEDRAL" || stride <= 8);
        if (!fits || count > 16 * max_elements / stride) fail("a compressed view has an impossible size");
        const auto from = range_of(packed);
        auto& to = decoded_views_[&view] = Buffer{count * stride};
        const auto decode = !is_indices ? meshopt_decodeVertexBuffer
                            : mode == "TRIANGLES"
                                ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer)
                                : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence);
        if (decode(to.data(), count, stride, from.data(), from.size()) != 0) fail("a compressed view does not decode");
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(to.data(), count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(to.data(), count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(to.data(), count, stride);
    }
}

template <class T>
void Document::copy(const Json& place, const Json& accessor, std::size_t width, std::span<T> out) const {
    const auto& view = item("bufferViews", place.at("bufferView"));
    const auto type = accessor.value("type", "SCALAR");
    const std::size_t own_width = type == "MAT4"   ? 16
                                  : type == "VEC4" ? 4
                                  : type == "VEC3" ? 3
                                  : type == "VEC2" ? 2
                                                   : 1;
    const auto run = [&]<class Stored>(Stored) {
        convert<Stored>(ByteReader{range_of(view), name_}.seek(whole(place, "byteOffset", 0)),
                        whole(view, "byteStride", 0), own_width, accessor.value("normalized", false), width, out);
    };
    switch (whole(accessor, "componentType")) {
        case 5120: return run(std::int8_t{});
        case 5121: return run(std::uint8_t{});
        case 5122: return run(std::int16_t{});
        case 5123: return run(std::uint16_t{});
        case 5125: return run(std::uint32_t{});
        case 5126: return run(float{});
        default: fail("an accessor has no known kind of number");
    }
}

template <class T>
std::vector<T> Document::elements(const Json& index, std::size_t width) const {
    const auto& accessor = item("accessors", index);
    const std::size_t count = whole(accessor, "count");
    if (count > max_elements / width)
        throw Error{Code::limit_exceeded, "{} has a list past the limit of {} numbers.", name_, max_elements};
    std::vector<T> values(count * width);
    if (accessor.contains("bufferView")) copy(accessor, accessor, width, std::span{values});
    const auto& sparse = member(accessor, "sparse");
    if (sparse.is_null()) return values;
    std::vector<std::uint32_t> places(std::min<std::size_t>(whole(sparse, "count"), count));
    std::vector<T> changed(places.size() * width);
    copy(sparse.at("indices"), sparse.at("indices"), 1, std::span{places});
    copy(sparse.at("values"), accessor, width, std::span{changed});
    for (std::size_t at = 0; at < places.size(); ++at) {
        if (places[at] >= count) fail("a sparse accessor reaches past its end");
        std::copy_n(&changed[at * width], width, &values[places[at] * width]);
    }
    return values;
}

std::vector<float> Document::numbers(const Json& accessor, std::size_t width) const {
    return elements<float>(accessor, width);
}

std::vector<std::uint32_t> Document::whole_numbers(const Json& accessor, std::size_t width) const {
    return elements<std::uint32_t>(accessor, width);
}

std::optional<archive::Blob> Document::image(const Json& index) const {
    const auto& image = item("images", index);
    const auto uri = image.value("uri", "");
    if (!uri.empty() && !uri.starts_with("data:")) return find(uri);
    const auto found = uri.empty() ? archive::Blob{Buffer{range_of(item("bufferViews", image.at("bufferView")))}, name_}
                                   : find(uri).value_or(archive::Blob{});
    return found.slice(0, found.size(),
                       fmt::format("picture {} of {} ({:.8})", index.get<int>(), name_, found.hash({})));
}

}  // namespace dh::gltf
