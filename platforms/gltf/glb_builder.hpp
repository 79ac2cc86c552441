#pragma once

#include <span>
#include <vector>

#include "core/archive/blob.hpp"
#include "core/base/json.hpp"
#include "core/geometry/math.hpp"

namespace dh::gltf {

enum class Component : std::uint16_t { u8 = 5121, u16 = 5123, u32 = 5125, f32 = 5126 };
enum class Target : std::uint16_t { none = 0, vertices = 34962, indices = 34963 };

/// A GLB's JSON and its one buffer.
class GlbBuilder {
public:
    /// Keeps a piece of the buffer until the GLB has been read, wherever it likes.
    using Hold = std::function<archive::Blob(Buffer)>;

    /// Without `hold`, all stays in memory.
    explicit GlbBuilder(Hold hold = {});

    /// Appends to a top-level list, such as `nodes`, and gives the index.
    std::size_t add(const char* list, Json item);
    /// Good until the next `add` to that list.
    [[nodiscard]] Json& at(const char* list, std::size_t index) { return json_[list][index]; }
    [[nodiscard]] Json& extras() { return json_["extras"]; }
    /// Gives the extension's object within `owner`.
    Json& extend(Json& owner, const char* extension);
    Json& extend(const char* extension) { return extend(json_, extension); }

    /// Each of these gives an accessor. `type` is `VEC3` or its like.
    template <class T>
    std::size_t add_values(const std::vector<T>& values, const char* type, Target target,
                           Component component = Component::f32) {
        return add_accessor(bytes_of(values), values.size(), type, target, component);
    }
    /// Of whole numbers that stand for 0 to 1.
    template <class T>
    std::size_t add_colors(const std::vector<T>& rgba) {
        const auto accessor =
            add_values(rgba, "VEC4", Target::vertices, sizeof(T) == 4 ? Component::u8 : Component::u16);
        at("accessors", accessor)["normalized"] = true;
        return accessor;
    }
    std::size_t add_positions(const std::vector<Vec3>& positions);
    std::size_t add_indices(const std::vector<std::uint32_t>& indices, std::size_t vertex_count);
    std::size_t add_times(const std::vector<float>& seconds);
    /// `count` vectors, of which those at `places` are `values` and the rest are zero.
    std::size_t add_sparse(std::vector<std::uint32_t> places, std::vector<Vec3> values, std::size_t count);

    /// Gives an image.
    std::size_t add_png(archive::Blob png, std::string_view name);

    /// With one scene, of `nodes`.
    [[nodiscard]] archive::Blob finish(std::string_view name, const std::vector<std::size_t>& nodes) &&;

private:
    std::size_t describe_view(std::uint64_t size, Target target);
    std::size_t add_view(Bytes bytes, Target target);
    std::size_t add_accessor(Bytes bytes, std::size_t count, const char* type, Target target, Component component);
    void set_bounds(std::size_t accessor, std::span<const Vec3> values);
    void seal();

    Hold hold_;
    Json json_;
    std::vector<archive::Blob> sealed_;
    std::uint64_t sealed_size_ = 0;
    Buffer open_;
};

}  // namespace dh::gltf
