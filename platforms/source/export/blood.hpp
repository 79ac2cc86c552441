#pragma once

#include "platforms/source/export/pieces.hpp"

namespace dh::source::playermodel {

struct BloodReport {
    struct Mesh {
        std::string path;
        protocol::Blood choice = protocol::Blood::on;
        std::string reason;
        std::size_t replaced_triangles = 0;
        std::size_t proxy_triangles = 0;
    };

    std::vector<Mesh> meshes;
    std::size_t worst_before = 0;
    std::size_t worst = 0;
};

/// Decides how each piece takes blood. Where splats would be too large it splits pieces, and adds coarse proxies.
[[nodiscard]] BloodReport prepare_for_blood(std::vector<Piece>& pieces, Context& context);

}  // namespace dh::source::playermodel
