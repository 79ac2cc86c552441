#include "platforms/source/compile/qc/flex_rule.hpp"

namespace dh::source::compile {

namespace {

class FaceReader {
public:
    FaceReader(Script& script, Recipe& recipe, ChoiceRecipe& choice)
        : script_(script), recipe_(recipe), choice_(choice) {}

    void read(const std::string& option) {
        if (option == "flexfile") {
            script_.word();
            shapes_ = recipe_.source(script_, ".vta");
        } else if (is_one_of(option, {"defaultflex", "flex", "flexpair"})) {
            read_flex(option);
        } else if (option == "flexcontroller") {
            read_controllers();
        } else if (option == "localvar") {
            while (script_.has_more_on_line()) need_flex(script_.word());
        } else if (option.starts_with('%')) {
            read_rule();
        } else if (option == "eyeball") {
            read_eyeball();
        } else if (option == "eyelid") {
            read_eyelid();
        } else if (option == "mouth") {
            read_mouth();
        } else {
            script_.refuse("$model");
        }
    }

private:
    std::int32_t need_flex(const std::string& name) {
        if (const auto index = index_named(model_.flex_names, name, std::identity{})) return *index;
        model_.flex_names.push_back(name);
        return static_cast<std::int32_t>(model_.flex_names.size() - 1);
    }

    void read_flex(const std::string& kind) {
        FlexRecipe recipe{.place = script_.place(), .is_default = kind == "defaultflex"};
        const auto name = recipe.is_default ? "default" : script_.word();
        auto& flex = recipe.flex;
        flex.name = need_flex(kind == "flexpair" ? name + 'R' : name);
        if (kind == "flexpair") {
            flex.other_side = need_flex(name + 'L');
            recipe.split = script_.number();
        }
        recipe.shapes = shapes_;
        while (script_.has_more_on_line()) {
            const auto key = script_.keyword();
            if (key == "frame") {
                recipe.frame = script_.whole();
            } else if (is_one_of(key, {"position", "split", "decay"})) {
                (key == "position" ? flex.ramp.y : key == "split" ? recipe.split : recipe.decay) = script_.number();
            } else {
                key.ends_with(".vta") ? void(recipe.shapes = recipe_.source(script_, ".vta")) : script_.refuse(kind);
            }
        }
        if (recipe.shapes == nullptr) script_.place().fail("no flexfile comes before it.");
        // One flex may pass through several shapes, each giving way to the next.
        if (auto* before = choice_.flexes.empty() ? nullptr : &choice_.flexes.back().flex;
            before != nullptr && before->name == flex.name) {
            before->ramp.z = flex.ramp.x = before->ramp.y;
            before->ramp.w = flex.ramp.y;
        }
        choice_.flexes.push_back(std::move(recipe));
    }

    void read_controllers() {
        FlexController controller{script_.word()};
        while (script_.has_more_on_line()) {
            if (script_.accept("range")) controller.range = {script_.number(), script_.number()};
            controller.name = script_.word();
            model_.controllers.push_back(controller);
        }
    }

    void read_rule() {
        auto text = script_.last().substr(1);
        while (script_.has_more_on_line()) text += ' ' + script_.word();
        const auto equals = text.find('=');
        const auto flex = index_named(model_.flex_names, trim(text.substr(0, equals)), std::identity{});
        if (!flex || equals == std::string::npos)
            script_.place().fail("a rule is %flex = …, with a flex that comes before it.");
        model_.flex_rules.push_back(
            {*flex, parse_flex_rule(std::string_view{text}.substr(equals + 1), model_, script_.place())});
    }

    void read_eyeball() {
        if (recipe_.scale != 1) script_.refuse("a scaled model");
        auto& eyeball = choice_.eyeballs.emplace_back(EyeballRecipe{script_.word(), {script_.word(), script_.place()}});
        eyeball.record.origin = script_.vector();
        eyeball.material = script_.word();
        eyeball.record.radius = script_.number() / 2;
        eyeball.record.z_offset = std::tan(glm::radians(script_.number()));
        // The iris's material, which the shader has no use for.
        script_.word();
        eyeball.record.iris_scale = 1 / std::max(script_.number(), 1e-3F);
    }

    void read_eyelid() {
        const auto name = script_.word();
        script_.word();
        FlexRecipe recipe{
            .shapes = recipe_.source(script_, ".vta"), .place = script_.place(), .flex = {need_flex(name)}, .decay = 0};
        std::array<std::int32_t, 3> flexes{};
        std::array<int, 3> frames{};
        Vec3 targets{0};
        for (int pose = 0; const std::string key : {"lowerer", "neutral", "raiser"}) {
            script_.expect(key);
            flexes[pose] = need_flex(fmt::format("{}_{}", name, key));
            frames[pose] = script_.whole();
            targets[pose++] = script_.number();
        }
        if (script_.accept("split")) recipe.split = script_.number();
        script_.expect("eyeball");
        auto& eyeball = choice_.eyeballs[take_index(script_, choice_.eyeballs, &EyeballRecipe::name, "eyeball")].record;
        const std::size_t lid = lower(name).starts_with("upper") ? 0 : 1;
        eyeball.lid_flexes[lid] = flexes;
        eyeball.lid_targets[lid] = targets;
        eyeball.lids[lid] = recipe.flex.name;
        const std::array ramps{Vec4{-11, -10, targets.x, targets.y}, Vec4{targets.x, targets.y, targets.y, targets.z},
                               Vec4{targets.y, targets.z, 10, 11}};
        for (std::size_t pose = 0; pose < ramps.size(); ++pose) {
            recipe.frame = frames[pose];
            recipe.flex.ramp = ramps[pose];
            choice_.flexes.push_back(recipe);
        }
    }

    void read_mouth() {
        const std::size_t index = std::clamp(script_.whole(), 0, 255);
        model_.mouths.resize(std::max(model_.mouths.size(), index + 1));
        model_.mouths[index].flex = need_flex(script_.word());
        recipe_.use_bone(script_, [index](Description& model, std::int32_t bone) { model.mouths[index].bone = bone; });
        model_.mouths[index].forward = script_.vector();
    }

    Script& script_;
    Recipe& recipe_;
    ChoiceRecipe& choice_;
    Description& model_ = recipe_.model;
    const Smd* shapes_ = nullptr;
};

}  // namespace

void read_face(Script& script, Recipe& recipe, ChoiceRecipe& choice) {
    FaceReader reader{script, recipe, choice};
    script.for_each_option([&](const std::string& option) { reader.read(option); });
}

}  // namespace dh::source::compile
