#pragma once

#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/import/map_props.hpp"

namespace dh::source {

/// A map's cubemaps.
class Cubemaps {
public:
    Cubemaps() = default;
    Cubemaps(const bsp::File& map, const bsp::Surfaces& surfaces);

    /// Of the one that the compiler bound to a texdata entry, or empty.
    [[nodiscard]] std::string probe_name(std::size_t tex_data) const;

    /// Binds the props, and adds a probe for each cubemap in use. What names one without an image is unbound.
    [[nodiscard]] std::string import(const MapContext& context, const MapProps& props, Counts& counts) const;

private:
    void bind_props(const MapContext& context, const MapProps& props) const;
    [[nodiscard]] std::optional<std::pair<vtf::File, Hash>> find_image(const MapContext& context,
                                                                       const bsp::Cubemap& cubemap) const;

    std::vector<bsp::Cubemap> cubemaps_;
    std::map<std::size_t, std::size_t> by_tex_data_;
    /// Under `materials/maps`: the name that the map was compiled with.
    std::string folder_;
};

}  // namespace dh::source
