#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/base/json.hpp"
#include "core/geometry/math.hpp"

namespace dh::gltf {

/// A GLB's JSON and its one buffer. Data is borrowed until `finish`, and copied once.
class GlbBuilder {
public:
    GlbBuilder();

    /// Appends to a top-level list, such as `nodes`, and gives the index.
    std::size_t add(const char* list, Json item);
    void use_extension(const char* name);

    /// Each of these gives an accessor.
    std::size_t add_positions(std::span<const Vec3> positions);
    std::size_t add_attribute(std::span<const Vec3> values);
    std::size_t add_attribute(std::span<const Vec2> values);
    std::size_t add_colors(Buffer rgba);
    std::size_t add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count);

    /// Gives an image.
    std::size_t add_png(Bytes png, std::string_view name);

    [[nodiscard]] Buffer finish() &&;

private:
    std::size_t add_view(Bytes bytes, int target);
    std::size_t add_accessor(Bytes bytes, int target, int component_type, std::size_t count, const char* type);

    Json json_;
    std::vector<Bytes> views_;
    std::deque<Buffer> owned_;
    std::uint64_t buffer_size_ = 0;
};

}  // namespace dh::gltf
