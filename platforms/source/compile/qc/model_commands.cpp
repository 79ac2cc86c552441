#include "core/store/safe_name.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

void add_part(Recipe& recipe, std::string name, std::vector<ChoiceRecipe> choices, const Place& place) {
    auto& parts = recipe.model.body_parts;
    const auto base = parts.empty() ? 1 : std::int64_t{parts.back().base} * std::ssize(parts.back().choices);
    if (choices.empty() || base > INT32_MAX) place.fail("the body group {} is empty, or one too many.", name);
    parts.push_back({std::move(name), std::vector<SubModel>(choices.size()), static_cast<std::int32_t>(base)});
    recipe.choices.push_back(std::move(choices));
}

void read_body(const std::string& command, Script& script, Recipe& recipe) {
    auto name = script.word();
    std::vector<ChoiceRecipe> choices;
    const auto add_choice = [&] {
        script.word();
        choices.push_back({recipe.source(script)});
    };
    if (command != "$bodygroup") add_choice();
    if (command == "$model") {
        read_face(script, recipe, choices.back());
    } else {
        script.for_each_option([&](const std::string& option) {
            if (command == "$body" || !is_one_of(option, {"studio", "blank"})) script.refuse(command);
            option == "blank" ? void(choices.emplace_back()) : add_choice();
        });
    }
    add_part(recipe, std::move(name), std::move(choices), script.place());
}

void read_lod(Script& script, Recipe& recipe) {
    recipe.model.lod_distances.push_back(script.number());
    auto& replacements = recipe.replacements.emplace_back();
    script.for_each_option([&](const std::string& option) {
        // A replacement's vertices take no flexes of their own anyway.
        if (option == "nofacial") return;
        if (!is_one_of(option, {"replacemodel", "removemodel"})) script.refuse("$lod");
        script.word();
        auto& replacement = replacements[recipe.source(script)];
        if (option == "replacemodel" && script.word() != "blank") replacement = recipe.source(script);
    });
}

void read_skins(Script& script, Recipe& recipe) {
    if (!recipe.skin_rows.empty()) script.refuse("a QC that has one already");
    script.word();
    script.expect("{");
    while (!script.accept("}")) {
        script.expect("{");
        auto& row = recipe.skin_rows.emplace_back();
        while (!script.accept("}")) row.push_back(script.take());
    }
}

void read_key_values(Script& script, std::string& text) {
    script.expect("{");
    for (int depth = 1;;) {
        const auto word = script.take();
        depth += word == "{" ? 1 : word == "}" ? -1 : 0;
        if (depth == 0) return;
        text += word == "{" || word == "}" ? word + '\n' : fmt::format("\"{}\" ", word);
    }
}

std::uint32_t read_contents(Script& script) {
    std::uint32_t contents = 1;
    script.for_each_option([&](const std::string& word) {
        const auto* kind = std::ranges::find(content_words, word, &FlagWord::first);
        if (kind == content_words.end()) script.refuse("$contents");
        contents = (word == "notsolid" || word == "grate" ? contents & ~1U : contents) | kind->second;
    });
    return contents;
}

std::string read_model_name(Script& script) {
    std::string name{without_prefix(forward_slashes(script.word()), "/")};
    if (!lower(name).ends_with(".mdl")) name += ".mdl";
    if (store::safe_path(lower(name)) != lower(name))
        script.place().fail("{} cannot be the name of a file under models.", name);
    return name;
}

/// A place in the meshes' frame, as the entity's has it.
Vec3 read_turned(Script& script) {
    const auto place = script.vector();
    return {0 - place.y, place.x, place.z};
}

std::string read_folder(Script& script) {
    auto folder = script.word();
    std::ranges::replace(folder, '/', '\\');
    if (!folder.empty() && !folder.ends_with('\\')) folder += '\\';
    return folder;
}

}  // namespace

bool read_model_command(const std::string& command, Script& script, Recipe& recipe) {
    auto& model = recipe.model;
    if (const auto* flag = std::ranges::find(flag_commands, command, &FlagWord::first); flag != flag_commands.end()) {
        model.flags |= flag->second;
    } else if (command == "$modelname") {
        model.name = read_model_name(script);
    } else if (is_one_of(command, {"$body", "$model", "$bodygroup"})) {
        read_body(command, script, recipe);
    } else if (command == "$lod") {
        read_lod(script, recipe);
    } else if (command == "$texturegroup") {
        read_skins(script, recipe);
    } else if (command == "$cdmaterials") {
        while (script.has_more_on_line()) model.material_folders.push_back(read_folder(script));
    } else if (command == "$keyvalues") {
        read_key_values(script, model.key_values);
    } else if (command == "$contents") {
        model.contents = read_contents(script);
    } else if (command == "$surfaceprop") {
        model.surface = script.word();
    } else if (command == "$includemodel") {
        model.includes.push_back(script.word());
    } else if (command == "$eyeposition") {
        model.eyes = read_turned(script);
    } else if (command == "$maxeyedeflection") {
        model.eye_deflection = std::cos(glm::radians(script.number()));
    } else if (command == "$scale") {
        recipe.scale = script.number();
        if (recipe.scale <= 0) script.refuse("$scale");
    } else if (command == "$maxverts") {
        // Every sub-model is split at the limit, which is within any greater one.
        if (std::cmp_less(script.whole(), limit::vertices_a_sub_model)) script.refuse("$maxverts");
    } else if (command == "$illumposition") {
        model.lit_at = read_turned(script);
    } else if (command == "$bbox" || command == "$cbox") {
        const Box box{script.vector(), script.vector()};
        if (command == "$bbox") model.hull = box;
        if (command == "$cbox") model.view = box;
    } else {
        return false;
    }
    return true;
}

}  // namespace dh::source::compile
