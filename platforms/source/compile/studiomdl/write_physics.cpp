#include <algorithm>

#include "platforms/source/compile/convex_hull.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

Mesh collision_mesh(const QcWriter& qc) {
    const auto frames = frames_of(qc.model.bones);
    Mesh mesh{.material = -1, .triangles = {{}}};
    for (const auto& solid : qc.model.physics.solids) {
        const auto frame = solid.bone ? frames[*solid.bone] : qc.to_source().inverse() * quarter_turn.inverse();
        for (const auto& own : hulls_of(solid)) {
            const auto hull = transformed(own, frame);
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            // studiomdl tells the pieces apart by the normals that they share.
            for (const auto centre = Box::around(hull.points).centre(); const auto point : hull.points)
                mesh.vertices.push_back({.bones = {static_cast<std::uint8_t>(solid.bone.value_or(0))},
                                         .position = point,
                                         .normal = direction_or(point - centre, {0, 0, 1})});
            for (const auto corner : hull.triangles) mesh.triangles[0].push_back(first + corner);
        }
    }
    std::ranges::reverse(mesh.triangles[0]);
    return mesh;
}

void write_joint(QcWriter& qc, const Solid& solid, const Solid& usual) {
    const auto bone = in_quotes(solid.name);
    for (const auto& [word, member] : solid_settings) {
        if (solid.*member != usual.*member) qc.line("\t$joint{} {} {:f}", word, bone, solid.*member);
    }
    for (char axis = 'x'; const auto limits : solid.limits) {
        if (limits != Vec3{0})
            qc.line("\t$jointconstrain {} {} limit {}", bone, axis, numbers(limits * Vec3{1, 1, friction_factor}));
        ++axis;
    }
}

}  // namespace

void write_physics_commands(QcWriter& qc) {
    const auto& physics = qc.model.physics;
    if (physics.solids.empty()) return;
    auto usual = physics.solids.front();
    usual.mass_bias = 1;
    qc.line("{} {}\n{{\n\t$mass {:f}", usual.bone ? "$collisionjoints" : "$collisionmodel",
            qc.add_file("collision/", usual.bone ? "ragdoll" : usual.name, ".smd",
                        smd_of_meshes(qc, std::array{collision_mesh(qc)}, 0)),
            physics.kilograms);
    for (const auto& [word, member] : solid_settings) {
        if (member != &Solid::mass_bias) qc.line("\t${} {:f}", word, usual.*member);
    }
    std::size_t most_pieces = 0;
    for (const auto& solid : physics.solids) most_pieces = std::max(most_pieces, solid.pieces.size());
    if (most_pieces > 1)
        qc.line("\t{}\n\t$maxconvexpieces {}", usual.bone ? "$concaveperjoint" : "$concave", most_pieces);
    if (!physics.root.empty()) qc.line("\t$rootbone {}", in_quotes(physics.root));
    if (!physics.collides_with_itself) qc.line("\t$noselfcollisions");
    if (physics.animated_friction) qc.line("\t$animatedfriction {}", numbers(*physics.animated_friction));
    for (const auto& solid : physics.solids) write_joint(qc, solid, usual);
    for (const auto& [one, other] : physics.colliding_pairs)
        qc.line("\t$jointcollide {} {}", in_quotes(physics.solids[one].name), in_quotes(physics.solids[other].name));
    qc.line("}}");
}

}  // namespace dh::source::compile
