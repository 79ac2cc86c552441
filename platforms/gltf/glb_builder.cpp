#include "platforms/gltf/glb_builder.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/base/error.hpp"

namespace dh::gltf {

namespace {

constexpr int unsigned_byte = 5121;
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int no_target = 0;
constexpr int vertex_target = 34962;
constexpr int index_target = 34963;

constexpr std::uint64_t padded(std::uint64_t size) {
    return (size + 3) / 4 * 4;
}

}  // namespace

GlbBuilder::GlbBuilder() : json_{{"asset", {{"version", "2.0"}, {"generator", "dhd"}}}, {"scene", 0}} {}

std::size_t GlbBuilder::add(const char* list, Json item) {
    auto& items = json_[list];
    items.push_back(std::move(item));
    return items.size() - 1;
}

void GlbBuilder::use_extension(const char* name) {
    auto& used = json_["extensionsUsed"];
    for (const auto& known : used) {
        if (known == name) return;
    }
    used.push_back(name);
}

std::size_t GlbBuilder::add_view(Bytes bytes, int target) {
    // Key by key, here and below: a braced list makes an array of each pair first, and maps have thousands of these.
    Json view;
    view["buffer"] = 0;
    view["byteOffset"] = buffer_size_;
    view["byteLength"] = bytes.size();
    if (target != no_target) view["target"] = target;
    views_.push_back(bytes);
    buffer_size_ += padded(bytes.size());
    return add("bufferViews", std::move(view));
}

std::size_t GlbBuilder::add_accessor(Bytes bytes, int target, int component_type, std::size_t count, const char* type) {
    Json accessor;
    accessor["bufferView"] = add_view(bytes, target);
    accessor["componentType"] = component_type;
    accessor["count"] = count;
    accessor["type"] = type;
    return add("accessors", std::move(accessor));
}

std::size_t GlbBuilder::add_positions(std::span<const Vec3> positions) {
    Vec3 lower = positions.front();
    Vec3 upper = lower;
    for (const auto& position : positions) {
        lower = glm::min(lower, position);
        upper = glm::max(upper, position);
    }
    const auto accessor = add_attribute(positions);
    json_["accessors"][accessor]["min"] = {lower.x, lower.y, lower.z};
    json_["accessors"][accessor]["max"] = {upper.x, upper.y, upper.z};
    return accessor;
}

std::size_t GlbBuilder::add_attribute(std::span<const Vec3> values) {
    return add_accessor(bytes_of(values), vertex_target, single_float, values.size(), "VEC3");
}

std::size_t GlbBuilder::add_attribute(std::span<const Vec2> values) {
    return add_accessor(bytes_of(values), vertex_target, single_float, values.size(), "VEC2");
}

std::size_t GlbBuilder::add_colors(Buffer rgba) {
    const Bytes bytes = owned_.emplace_back(std::move(rgba));
    const auto accessor = add_accessor(bytes, vertex_target, unsigned_byte, bytes.size() / 4, "VEC4");
    json_["accessors"][accessor]["normalized"] = true;
    return accessor;
}

std::size_t GlbBuilder::add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    // The largest value of each type is reserved.
    if (vertex_count > std::numeric_limits<std::uint16_t>::max()) {
        return add_accessor(bytes_of(indices), index_target, unsigned_int, indices.size(), "SCALAR");
    }
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return add_accessor(owned_.emplace_back(bytes_of(narrow)), index_target, unsigned_short, indices.size(), "SCALAR");
}

std::size_t GlbBuilder::add_png(Bytes png, std::string_view name) {
    return add("images", {{"name", name}, {"mimeType", "image/png"}, {"bufferView", add_view(png, no_target)}});
}

Buffer GlbBuilder::finish() && {
    if (buffer_size_ > 0) add("buffers", {{"byteLength", buffer_size_}});
    const auto text = compact_json(json_);
    const auto total = 20 + padded(text.size()) + (buffer_size_ > 0 ? 8 + buffer_size_ : 0);
    if (total > std::numeric_limits<std::uint32_t>::max()) {
        throw Error{Code::limit_exceeded, "A GLB holds 4 GB and this one needs {} MB; import it as a pallet.",
                    total >> 20};
    }

    Buffer glb;
    glb.reserve(total);
    const auto put_size = [&](std::uint64_t size) { glb.put(static_cast<std::uint32_t>(size)); };
    glb.append("glTF");
    glb.put(std::uint32_t{2});
    put_size(total);
    put_size(padded(text.size()));
    glb.append("JSON");
    glb.append(text);
    glb.pad_to_multiple(4, ' ');
    if (buffer_size_ == 0) return glb;

    put_size(buffer_size_);
    glb.put(std::array{'B', 'I', 'N', '\0'});
    for (const auto view : views_) {
        glb.append(view);
        glb.pad_to_multiple(4);
    }
    return glb;
}

}  // namespace dh::gltf
