#include "platforms/gltf/glb_builder.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/base/error.hpp"

namespace dh::gltf {

namespace {

constexpr std::size_t piece_size = 4 << 20;
constexpr auto glb_name = "the GLB";

}  // namespace

GlbBuilder::GlbBuilder(Hold hold)
    : hold_(std::move(hold)), json_{{"asset", {{"version", "2.0"}, {"generator", "dhd"}}}, {"scene", 0}} {}

std::size_t GlbBuilder::add(const char* list, Json item) {
    auto& items = json_[list];
    items.push_back(std::move(item));
    return items.size() - 1;
}

Json& GlbBuilder::extend(Json& owner, const char* extension) {
    auto& used = json_["extensionsUsed"];
    if (std::ranges::none_of(used.begin(), used.end(), [&](const Json& known) { return known == extension; }))
        used.push_back(extension);
    return owner["extensions"][extension] = Json::object();
}

void GlbBuilder::seal() {
    if (open_.empty()) return;
    sealed_size_ += open_.size();
    auto piece = std::exchange(open_, {});
    sealed_.push_back(hold_ && piece.size() >= piece_size ? hold_(std::move(piece))
                                                          : archive::Blob{std::move(piece), glb_name});
}

std::size_t GlbBuilder::describe_view(std::uint64_t size, Target target) {
    while ((sealed_size_ + open_.size()) % 4 != 0) open_.put('\0');
    // Key by key, here and below: a braced list makes an array of each pair first, and maps have thousands of these.
    Json view;
    view["buffer"] = 0;
    view["byteOffset"] = sealed_size_ + open_.size();
    view["byteLength"] = size;
    if (target != Target::none) view["target"] = target;
    return add("bufferViews", std::move(view));
}

std::size_t GlbBuilder::add_view(Bytes bytes, Target target) {
    const auto view = describe_view(bytes.size(), target);
    open_.append(bytes);
    if (open_.size() >= piece_size) seal();
    return view;
}

std::size_t GlbBuilder::add_accessor(Bytes bytes, std::size_t count, const char* type, Target target,
                                     Component component) {
    Json accessor;
    if (!bytes.empty()) accessor["bufferView"] = add_view(bytes, target);
    accessor["componentType"] = component;
    accessor["count"] = count;
    accessor["type"] = type;
    return add("accessors", std::move(accessor));
}

void GlbBuilder::set_bounds(std::size_t accessor, std::span<const Vec3> values) {
    Vec3 lower = values.front();
    Vec3 upper = lower;
    for (const auto& value : values) {
        lower = glm::min(lower, value);
        upper = glm::max(upper, value);
    }
    auto& json = at("accessors", accessor);
    json["min"] = {lower.x, lower.y, lower.z};
    json["max"] = {upper.x, upper.y, upper.z};
}

std::size_t GlbBuilder::add_positions(const std::vector<Vec3>& positions) {
    const auto accessor = add_values(positions, "VEC3", Target::vertices);
    set_bounds(accessor, positions);
    return accessor;
}

std::size_t GlbBuilder::add_indices(const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    // The largest value of each type is reserved.
    if (vertex_count > std::numeric_limits<std::uint16_t>::max())
        return add_values(indices, "SCALAR", Target::indices, Component::u32);
    return add_values(std::vector<std::uint16_t>(indices.begin(), indices.end()), "SCALAR", Target::indices,
                      Component::u16);
}

std::size_t GlbBuilder::add_times(const std::vector<float>& seconds) {
    const auto accessor = add_values(seconds, "SCALAR", Target::none);
    at("accessors", accessor)["min"] = {seconds.front()};
    at("accessors", accessor)["max"] = {seconds.back()};
    return accessor;
}

std::size_t GlbBuilder::add_sparse(std::vector<std::uint32_t> places, std::vector<Vec3> values, std::size_t count) {
    // An accessor with no data at all is valid, but not every reader takes it.
    if (places.empty()) {
        places = {0};
        values = {Vec3{0}};
    }
    Json sparse;
    sparse["count"] = places.size();
    sparse["indices"]["bufferView"] = add_view(bytes_of(places), Target::none);
    sparse["indices"]["componentType"] = Component::u32;
    sparse["values"]["bufferView"] = add_view(bytes_of(values), Target::none);
    const auto accessor = add_accessor({}, count, "VEC3", Target::none, Component::f32);
    at("accessors", accessor)["sparse"] = std::move(sparse);
    if (values.size() < count) values.emplace_back(0);
    set_bounds(accessor, values);
    return accessor;
}

std::size_t GlbBuilder::add_png(archive::Blob png, std::string_view name) {
    const auto view = describe_view(png.size(), Target::none);
    seal();
    sealed_size_ += png.size();
    sealed_.push_back(std::move(png));
    return add("images", {{"name", name}, {"mimeType", "image/png"}, {"bufferView", view}});
}

archive::Blob GlbBuilder::finish(std::string_view name, const std::vector<std::size_t>& nodes) && {
    at("scenes", add("scenes", {}))["name"] = name;
    if (!nodes.empty()) at("scenes", 0)["nodes"] = nodes;
    while ((sealed_size_ + open_.size()) % 4 != 0) open_.put('\0');
    seal();
    if (sealed_size_ > 0) add("buffers", {{"byteLength", sealed_size_}});
    auto text = compact_json(std::exchange(json_, {}));
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto total = 20 + text.size() + (sealed_size_ > 0 ? 8 + sealed_size_ : 0);
    if (total > std::numeric_limits<std::uint32_t>::max()) {
        throw Error{Code::limit_exceeded,
                    "A GLB holds 4 GB and this one needs {} MB; import it as a pallet, or with --max-texture-size.",
                    total >> 20};
    }

    Buffer head{"glTF"};
    for (const std::uint64_t number : {std::uint64_t{2}, total, std::uint64_t{text.size()}})
        head.put(static_cast<std::uint32_t>(number));
    head.append("JSON");
    head.append(text);
    if (sealed_size_ > 0) {
        head.put(static_cast<std::uint32_t>(sealed_size_));
        head.put(std::array{'B', 'I', 'N', '\0'});
    }
    sealed_.emplace(sealed_.begin(), std::move(head), glb_name);
    return archive::joined(std::move(sealed_));
}

}  // namespace dh::gltf
