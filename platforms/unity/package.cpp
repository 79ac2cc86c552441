#include "platforms/unity/package.hpp"

#include <yaml-cpp/yaml.h>

#include <charconv>

#include "core/archive/decompress.hpp"
#include "core/archive/tar.hpp"

namespace dh::unity {

namespace {

constexpr std::uint64_t largest_package = 4ULL << 30;

/// Old files repeat the key `data` where they mean a list. `budget` bounds what aliases can multiply.
Json json_of(const YAML::Node& node, std::size_t& budget, int depth = 0) {
    if (budget-- == 0 || depth > 64) throw YAML::Exception{node.Mark(), "it refers to itself, or nests too deeply"};
    if (!node.IsMap() && !node.IsSequence()) return node.Scalar();
    const bool is_list = node.IsSequence() || (node.size() > 0 && node.begin()->first.Scalar() == "data");
    auto json = is_list ? Json::array() : Json::object();
    for (const auto& entry : node)
        (is_list ? json.emplace_back() : json[entry.first.Scalar()]) =
            json_of(node.IsMap() ? entry.second : YAML::Node{entry}, budget, depth + 1);
    return json;
}

Json parse_yaml(std::string_view text, const std::string& name) {
    try {
        auto budget = text.size() + 1;
        return json_of(YAML::Load(std::string{text}), budget);
    } catch (const YAML::Exception& error) {
        throw Error{Code::file_damaged, "{} is damaged: {}.", name, error.msg};
    }
}

}  // namespace

Package open_package(const archive::Blob& file, const std::stop_token& stop) {
    const auto files = archive::read_tar({archive::decode_gzip(file, largest_package, stop), file.name()});
    Package package;
    for (const auto& [name, content] : files) {
        const std::string guid{without_suffix(name, "/asset")};
        if (guid == name || !files.contains(guid + "/pathname")) continue;
        const auto text = valid_utf8(decode_text_file(files.at(guid + "/pathname").head(4096)));
        const auto path = text.substr(0, text.find_first_of("\r\n"));
        const auto named = [&](const archive::Blob& blob, const std::string& to) {
            return blob.slice(0, blob.size(), to);
        };
        const auto meta = files.find(guid + "/asset.meta");
        package[guid] = {path, named(content, path),
                         named(meta == files.end() ? archive::Blob{Buffer{}, ""} : meta->second, path + ".meta")};
    }
    if (package.empty())
        throw Error{Code::wrong_format, "{} is a gzip archive, but no Unity package; unpack it first.", file.name()};
    return package;
}

const Asset* asset_of(const Package& package, const Json& reference) {
    const auto found = package.find(text_in(member(reference, "guid")));
    return found == package.end() ? nullptr : &found->second;
}

std::vector<Document> read_documents(const archive::Blob& file) {
    const auto text = decode_text_file(file.read_all());
    if (!text.starts_with("%YAML"))
        throw Error{Code::wrong_format,
                    "{} is in Unity's binary form. Set Asset Serialization to Force Text, and export again.",
                    file.name()};
    // Their headings are not YAML that a library would take.
    constexpr std::string_view mark = "\n--- !u!";
    std::vector<Document> documents;
    for (auto start = text.find(mark); start != std::string::npos;) {
        const auto end = text.find(mark, start + 1);
        const auto whole = std::string_view{text}.substr(start + 1, end - start);
        const auto heading = whole.substr(0, whole.find('\n'));
        const auto json = parse_yaml(whole.substr(heading.size()), file.name());
        if (json.is_object() && !json.empty() && json.front().is_object())
            documents.push_back({id_of(std::string{heading.substr(heading.find('&') + 1)}), json.begin().key(),
                                 trim(heading).ends_with("stripped"), json.front()});
        start = end;
    }
    return documents;
}

Json importer_of(const Asset& model) {
    return member(parse_yaml(decode_text_file(model.meta.read_all()), model.meta.name()), "ModelImporter");
}

float number_of(const Json& value, float usual) {
    return static_cast<float>(std::clamp(leading_number(text_in(value)).value_or(usual), -1e9, 1e9));
}

std::int64_t id_of(const Json& value) {
    const auto text = text_in(value.is_object() ? member(value, "fileID") : value);
    std::int64_t id = 0;
    std::from_chars(text.data(), text.data() + text.size(), id);
    return id;
}

Vec4 vector_of(const Json& value, Vec4 usual) {
    auto numbers = Json::object();
    for (const auto& part : value.items()) numbers[part.key()] = number_of(part.value());
    return avatar::vector_in(numbers, usual);
}

}  // namespace dh::unity
