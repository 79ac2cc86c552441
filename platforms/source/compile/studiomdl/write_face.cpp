#include <algorithm>
#include <bit>

#include "core/base/text.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

/// An operation's text, with no more brackets than it needs.
std::string rule_text(const FlexRule& rule, const Description& model) {
    using Kind = studio::FlexOperation::Kind;
    struct Term {
        std::string text;
        int binding = 3;
    };
    std::vector<Term> stack;
    const auto pop = [&](int binding) {
        const auto term = std::move(stack.back());
        stack.pop_back();
        return term.binding < binding ? '(' + term.text + ')' : term.text;
    };
    for (const auto [kind, operand] : rule.operations) {
        if (kind == Kind::constant) {
            stack.push_back({fmt::format("{:f}", std::bit_cast<float>(operand))});
        } else if (kind == Kind::controller) {
            stack.push_back({std::string{bare_word(model.controllers[operand].name)}});
        } else if (kind == Kind::flex) {
            stack.push_back({fmt::format("%{}", bare_word(model.flex_names[operand]))});
        } else if (kind == Kind::negate) {
            stack.push_back({'-' + pop(3)});
        } else if (kind == Kind::least || kind == Kind::most) {
            const auto second = pop(0);
            stack.push_back({fmt::format("{}({}, {})", kind == Kind::least ? "min" : "max", pop(0), second)});
        } else {
            const auto sign = static_cast<int>(kind) - static_cast<int>(Kind::add);
            const int binding = 1 + sign / 2;
            const auto second = pop(binding + 1);
            stack.push_back({fmt::format("{} {} {}", pop(binding), "+-*/"[sign], second), binding});
        }
    }
    return pop(0);
}

void write_declarations(QcWriter& qc) {
    const auto& model = qc.model;
    // All of them first, which fixes their order.
    for (const auto& name : model.flex_names) qc.line("\tlocalvar {}", in_quotes(name));
    for (const auto& [type, name, range] : model.controllers)
        qc.line("\tflexcontroller {} range {:f} {:f} {}", in_quotes(type), range.x, range.y, in_quotes(name));
    for (const auto& rule : model.flex_rules)
        qc.line("\t%{} = {}", bare_word(model.flex_names[rule.flex]), rule_text(rule, model));
    for (int number = 0; const auto& [bone, forward, flex] : model.mouths)
        qc.line("\tmouth {} {} {} {}", number++, in_quotes(model.flex_names[flex]), qc.bone(bone), numbers(forward));
}

/// The flexes of a sub-model as the frames of a VTA.
class FaceWriter {
public:
    FaceWriter(QcWriter& qc, const SubModel& choice) : qc_(qc), choice_(choice) {
        for (std::size_t first = 0; const auto& mesh : choice.meshes) {
            for (std::size_t index = 0; index < mesh.vertices.size(); ++index)
                rest_ += point(mesh, first, {static_cast<std::uint32_t>(index)});
            for (const auto& flex : mesh.flexes) {
                auto& shape = shapes_[{flex.name, flex.ramp.y, flex.ramp.x}];
                shape.flex = &flex;
                for (const auto& delta : flex.deltas) {
                    shape.points += point(mesh, first, delta);
                    shape.farthest = std::max(shape.farthest, glm::length(delta.position));
                }
            }
            first += mesh.vertices.size();
        }
        if (!shapes_.empty()) add_file();
    }

    void write() {
        for (std::int32_t index = 0; index < std::ssize(choice_.eyeballs); ++index) write_eyeball(index);
        if (shapes_.empty()) return;
        qc_.line("\tflexfile {}\n\t{{", file_);
        if (std::ranges::contains(names_, "default")) qc_.line("\t\tdefaultflex frame 0");
        for (const auto& [key, shape] : shapes_) {
            const auto& flex = *shape.flex;
            const auto& name = names_[flex.name];
            qc_.line("\t\t{} frame {} position {:f} decay {:f}",
                     flex.other_side == 0
                         ? "flex " + in_quotes(name)
                         : fmt::format("flexpair {} {:f}", in_quotes(name.substr(0, name.size() - 1)), flex.split),
                     shape.frame, flex.ramp.y, shape.farthest > 0 ? flex.lag_below / shape.farthest : 0);
        }
        qc_.line("\t}}");
    }

private:
    struct Shape {
        const Flex* flex = nullptr;
        std::string points;
        float farthest = 0;
        int frame = 0;
    };

    static std::string point(const Mesh& mesh, std::size_t first, const FlexDelta& delta) {
        const auto& vertex = mesh.vertices[delta.vertex];
        return fmt::format("{} {} {}\n", first + delta.vertex, numbers(vertex.position + delta.position),
                           numbers(vertex.normal + delta.normal));
    }

    void add_file() {
        std::string times;
        auto frames = "time 0\n" + rest_;
        for (int frame = 0; auto& [key, shape] : shapes_) {
            shape.frame = ++frame;
            times += fmt::format("time {}\n", frame);
            frames += fmt::format("time {}\n{}", frame, shape.points);
        }
        file_ = qc_.add_file("", without_suffix(choice_.name, ".smd"), ".vta",
                             fmt::format("{}{}end\nvertexanimation\n{}end\n",
                                         without_suffix(smd_of_poses(qc_.model.bones), "end\n"), times, frames));
    }

    /// The frame of a lid's pose, which then needs no `flex` of its own.
    int take_lid_frame(std::int32_t flex, float from, float peak) {
        const auto shape = shapes_.extract({flex, peak, from});
        return shape ? shape.mapped().frame : 0;
    }

    void write_eyeball(std::int32_t index) {
        const auto& eye = choice_.eyeballs[index];
        const auto mesh = std::ranges::find(choice_.meshes, index, &Mesh::eyeball);
        if (mesh == choice_.meshes.end()) return;
        qc_.line("\teyeball \"eye_{}\" {} {} {} {:f} {:f} \"iris_unused\" {:f}", index, qc_.bone(eye.bone),
                 numbers(frames_of(qc_.model.bones)[eye.bone] * eye.origin),
                 in_quotes(qc_.model.materials[mesh->material]), 2 * eye.radius, glm::degrees(std::atan(eye.z_offset)),
                 1 / eye.iris_scale);
        for (std::size_t lid = 0; lid < 2 && !file_.empty(); ++lid) {
            if (eye.lid_flexes[lid][0] == eye.lid_flexes[lid][2]) continue;
            const auto flex = eye.lids[lid];
            const auto targets = eye.lid_targets[lid];
            qc_.line("\teyelid {} {} lowerer {} {:f} neutral {} {:f} raiser {} {:f} split 0 eyeball \"eye_{}\"",
                     in_quotes(names_[flex]), file_, take_lid_frame(flex, -11, -10), targets.x,
                     take_lid_frame(flex, targets.x, targets.y), targets.y, take_lid_frame(flex, targets.y, targets.z),
                     targets.z, index);
        }
    }

    QcWriter& qc_;
    const SubModel& choice_;
    const std::vector<std::string>& names_ = qc_.model.flex_names;
    /// By flex, and then by where it is full and where it sets in.
    std::map<std::tuple<std::int32_t, float, float>, Shape> shapes_;
    std::string rest_;
    std::string file_;
};

}  // namespace

void write_face(QcWriter& qc, const SubModel& choice, bool is_first) {
    if (is_first) write_declarations(qc);
    FaceWriter{qc, choice}.write();
}

}  // namespace dh::source::compile
