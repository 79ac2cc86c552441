#pragma once

#include <cstddef>

/// The engine's limits, at their most cautious: Garry's Mod allows more of some.
namespace dh::source::compile::limit {
constexpr std::size_t bones = 128;
constexpr std::size_t bones_a_strip = 53;
constexpr std::size_t vertices_a_sub_model = 21845;
constexpr std::size_t triangles_a_sub_model = 65535;
constexpr std::size_t flexed_vertices_a_mesh = 9999;
constexpr std::size_t controllers = 95;
constexpr std::size_t flex_names = 1024;
constexpr std::size_t materials = 32;
constexpr std::size_t solids = 24;
constexpr std::size_t lods = 8;
constexpr std::size_t name_length = 63;
constexpr std::size_t rule_depth = 32;
constexpr float flex_reach = 8;
}  // namespace dh::source::compile::limit

namespace dh::source::compile {

struct Description;

/// Throws `limit_exceeded`, naming it, for what no compiler can split its way around.
void check_limits(const Description& model);

}  // namespace dh::source::compile
