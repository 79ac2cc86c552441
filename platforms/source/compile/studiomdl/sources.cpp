#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

bool is_plain_letter(char letter) {
    return (lower(letter) >= 'a' && lower(letter) <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

void write_contents(QcWriter& qc) {
    std::string words = (qc.model.contents & 1) == 0 ? " \"notsolid\"" : "";
    for (const auto& [word, flag] : content_words) {
        if ((qc.model.contents & flag) != 0) words += ' ' + in_quotes(word);
    }
    qc.line("$contents{}", words);
}

void write_model_commands(QcWriter& qc) {
    const auto& model = qc.model;
    qc.line("$modelname {}", in_quotes(model.name));
    for (const auto& [command, flag] : flag_commands) {
        if ((model.flags & flag) != 0) qc.line("{}", command);
    }
    qc.line("$surfaceprop {}", in_quotes(model.surface));
    write_contents(qc);
    const auto turned_back = [](Vec3 place) { return numbers(Vec3{place.y, 0 - place.x, place.z}); };
    qc.line("$eyeposition {}", turned_back(model.eyes));
    if (model.eye_deflection != 0) qc.line("$maxeyedeflection {:f}", glm::degrees(std::acos(model.eye_deflection)));
    if (model.lit_at) qc.line("$illumposition {}", turned_back(*model.lit_at));
    if (model.hull) qc.line("$bbox {} {}", numbers(model.hull->lower), numbers(model.hull->upper));
    qc.line("$cbox {} {}", numbers(model.view.lower), numbers(model.view.upper));
    for (const auto& folder : model.material_folders) qc.line("$cdmaterials {}", in_quotes(folder));
    for (const auto& path : model.includes) qc.line("$includemodel {}", in_quotes(path));
    if (!model.key_values.empty()) qc.line("$keyvalues\n{{\n{}\n}}", model.key_values);
}

}  // namespace

std::string in_quotes(std::string_view text) {
    if (text.find_first_of("\"\r\n") != std::string_view::npos || is_one_of(lower(text), {"{", "}", "$include"}))
        throw Error{Code::file_damaged, "The name {} cannot be written in a QC.", printable(text)};
    return fmt::format("\"{}\"", text);
}

std::string_view bare_word(std::string_view text) {
    if (text.empty() || text.find_first_of(" \t\r\n\"{};#") != std::string_view::npos)
        throw Error{Code::file_damaged, "The name {} cannot be written in a QC without quotes.", printable(text)};
    return text;
}

std::string numbers(std::span<const float> values) {
    return fmt::format("{:f}", fmt::join(values, " "));
}

std::string QcWriter::add_file(std::string_view folder, std::string_view wanted, std::string_view ending,
                               std::string content) {
    std::string stem{without_suffix(wanted, ending)};
    std::ranges::replace_if(stem, [](char letter) { return !is_plain_letter(letter) && letter != '-'; }, '_');
    stem = store::safe_name(stem);
    auto path = fmt::format("{}{}{}", folder, stem, ending);
    const auto is_taken = [&](const auto& file) { return equals_ignoring_case(file.first, path); };
    for (std::size_t attempt = 1; std::ranges::any_of(files, is_taken); ++attempt)
        path = fmt::format("{}{}{}", folder, candidate_name(stem, attempt), ending);
    files[path] = std::move(content);
    return in_quotes(path);
}

SourceFiles write_sources(const Description& model) {
    QcWriter qc{model};
    for (auto* write : {write_model_commands, write_body_commands, write_bone_commands, write_sequence_commands,
                        write_physics_commands}) {
        write(qc);
        qc.line("");
    }
    qc.files[qc_name] = std::move(qc.text);
    return std::move(qc.files);
}

}  // namespace dh::source::compile
