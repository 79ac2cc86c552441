#include "daemon/pipelines/avatar_settings.hpp"

#include "core/os/file.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

namespace {

/// From the lowest up.
constexpr std::array platform_names{"com.valvesoftware.source", "source", "com.facepunch.gmod", "gmod"};

/// A mesh is named by any ending of its path, in any case, so a later name takes the place of those that it covers.
void forget_blood_named_in(protocol::PlayermodelSettings& settings, const Json& layer) {
    for (const auto& entry : member(layer, "blood").items()) {
        std::erase_if(settings.blood, [&](const auto& earlier) {
            return lower('/' + earlier.first).ends_with('/' + lower(entry.key()));
        });
    }
}

/// A key or a value that is not known costs only itself.
void lay_over(protocol::PlayermodelSettings& settings, const Json& layer, const std::string& where,
              Warnings& warnings) {
    const auto take = [&](const std::string& key, const Json& value) {
        warnings.attempt("unknownSetting", fmt::format("{} in {}", key, where), [&] {
            auto changed = settings;
            forget_blood_named_in(changed, Json::object({{key, value}}));
            protocol::read_into(changed, Json::object({{key, value}}), where, protocol::UnknownKeys::refused);
            settings = std::move(changed);
        });
    };
    for (const auto& entry : layer.items()) {
        if (!entry.value().is_object()) take(entry.key(), entry.value());
        for (const auto& inner : (entry.value().is_object() ? entry.value() : member(layer, "")).items())
            take(entry.key(), Json::object({{inner.key(), inner.value()}}));
    }
}

}  // namespace

protocol::PlayermodelSettings settings_for(const AvatarSource& source, const protocol::PlayermodelLayer& flags,
                                           const protocol::CallerContext& caller, AvatarLibrary& library,
                                           Warnings& warnings) {
    protocol::PlayermodelSettings settings;
    const auto read = [&](const std::optional<Path>& file) {
        Json json;
        if (!file || !os::is_file(*file)) return json;
        warnings.attempt("unknownSetting", to_text(*file),
                         [&] { json = digitalheaven::read_definition(archive::Blob::of_file(*file, to_text(*file))); });
        return json;
    };
    for (const auto& file : caller.settings.config_files) {
        const auto config = read(to_path(file));
        for (const auto* platform : platform_names)
            lay_over(settings, member(member(config, "platforms"), platform), "dh-config.jsonc", warnings);
    }
    for (const auto* platform : platform_names) {
        if (!source.barcode) break;
        const auto& [pallet, path] = *source.barcode;
        const auto name = fmt::format("platforms/{}/{}.jsonc", platform, without_extension(path));
        lay_over(settings, read(os::find_ignoring_case(library.shelf().folder_of(pallet), name)), name, warnings);
    }
    forget_blood_named_in(settings, protocol::to_json(flags));
    protocol::read_into(settings, protocol::to_json(flags), "settings", protocol::UnknownKeys::refused);
    return settings;
}

}  // namespace dh::daemon::pipelines
