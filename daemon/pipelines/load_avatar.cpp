#include "daemon/pipelines/load_avatar.hpp"

#include "core/archive/identify.hpp"
#include "core/avatar/edit.hpp"
#include "core/avatar/humanoid.hpp"
#include "core/base/json.hpp"
#include "core/os/scratch.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/digitalheaven/avatars/definition.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"
#include "platforms/gltf/read/read_avatar.hpp"
#include "platforms/unity/read_avatar.hpp"

namespace dh::daemon::pipelines {

namespace {

/// A model names its textures as they lay on its author's computer, and often as their PSDs.
avatar::FindFile searching(avatar::FindFile find, const std::string& model) {
    return [find = std::move(find), stem = to_text(to_path(last_name(model)).stem())](std::string_view name) {
        const auto last = last_name(name);
        auto found = find(name);
        for (const auto* ending : {"", ".png", ".jpg", ".jpeg", ".tga"}) {
            for (const auto& folder : {std::string{}, std::string{"textures/"}, std::string{"texture/"},
                                       std::string{"tex/"}, stem + ".fbm/"}) {
                if (!found)
                    found =
                        find(fmt::format("{}{}{}", folder, *ending == '\0' ? last : without_extension(last), ending));
            }
        }
        return found;
    };
}

class AvatarLoader {
public:
    AvatarLoader(const AvatarRequest& request, store::Inputs& inputs, WarmState& warm, Progress& progress)
        : request_(request), inputs_(inputs), warm_(warm), progress_(progress) {}

    avatar::Avatar load(AvatarLibrary& library) {
        const auto& source = request_.source;
        auto avatar = source.barcode ? digitalheaven::read_avatar(*source.barcode,
                                                                  {library.shelf(), inputs_, progress_}, read_model_)
                                     : read_file(source.file);
        if (avatar.name.empty()) avatar.name = valid_utf8(to_text(source.file.stem()));
        if (avatar.rig.empty()) avatar.rig = avatar::recognise_rig(avatar);
        if (!request_.rig.empty()) {
            const auto rig = digitalheaven::read_definition(inputs_.open(to_path(request_.rig), progress_.stop()));
            // A bare list of bones will do too.
            const bool is_bare = std::ranges::any_of(
                rig.items(), [](const auto& entry) { return avatar::standard_bone(entry.key()).has_value(); });
            avatar::within_file(request_.rig, [&] {
                digitalheaven::apply_rig(avatar, is_bare ? Json{{"bones", rig}} : rig, {}, progress_.warnings());
            });
        }
        avatar::recognise_expressions(avatar);
        avatar::paint_vertex_colors(avatar);
        return avatar;
    }

private:
    avatar::Avatar read_file(const Path& path) {
        if (extension_of(path) == ".pallet")
            throw Error{Code::avatar_unreadable, "{}", digitalheaven::compiled_pallet_advice(path)};
        const auto file = inputs_.open(path, progress_.stop());
        if (chars_of(file.head(2)) == "\x1f\x8b")
            return unity::read_avatar(file, request_.pick.empty() ? std::nullopt : std::optional{request_.pick},
                                      read_model_, progress_);
        if (!request_.pick.empty())
            throw Error{Code::usage, "--pick chooses within a .unitypackage, and {} is none.",
                        to_text(path.filename())};
        return read_model_(file, [&, folder = path.parent_path()](std::string_view name) {
            const auto found = inputs_.find(folder, name, progress_.stop());
            // A download often has `source` and `textures` side by side.
            return found || !name.starts_with("textures/") ? found
                                                           : inputs_.find(folder.parent_path(), name, progress_.stop());
        });
    }

    avatar::Avatar read_model(const archive::Blob& file, const avatar::FindFile& find) {
        const auto head = file.head(archive::identifying_size);
        const auto text = decode_text_file(head);
        const auto beside = searching(find, file.name());
        if (text.starts_with("glTF") || trim(text).starts_with('{'))
            return gltf::read_avatar(file, beside, progress_.stop());
        if (!text.starts_with("Kaydara FBX") && !text.starts_with("; FBX") && !text.contains("FBXHeaderExtension")) {
            throw Error{Code::wrong_format, "{} is no VRM, GLB, glTF, FBX or Unity package: it looks like {}.",
                        file.name(), archive::identify(head).value_or("nothing that is known")};
        }
        auto avatar = gltf::read_avatar(glb_of_fbx(file), beside, progress_.stop());
        for (auto& material : avatar.materials) {
            // Exporters drop the link to a texture that passes through any node of a shader.
            if (const auto namesake = material.color ? std::nullopt : beside(material.name + ".png"))
                material = {.name = material.name, .color = avatar::texture_of(*namesake)};
        }
        return avatar;
    }

    [[nodiscard]] archive::Blob glb_of_fbx(const archive::Blob& file) const {
        const os::ScratchFolder scratch{warm_.cache.scratch_folder()};
        os::write_file(scratch.path() / "model.fbx", file.read_all());
        const std::chrono::seconds limit{request_.settings.tool_seconds.value_or(protocol::default_tool_seconds)};
        std::string last_line = "its reader crashed on it, or ran out of time";
        if (warm_.tools.run({os::sibling_program("dhd-assimp"), {"model.fbx", "model.glb"}, scratch.path()}, limit,
                            progress_, [&](std::string_view line) { last_line = printable(line); }) != 0)
            throw Error{Code::file_damaged, "{} could not be read: {}.", file.name(), without_suffix(last_line, ".")};
        return {os::read_file(scratch.path() / "model.glb"), file.name()};
    }

    const AvatarRequest& request_;
    store::Inputs& inputs_;
    WarmState& warm_;
    Progress& progress_;
    avatar::ReadModel read_model_ = std::bind_front(&AvatarLoader::read_model, this);
};

}  // namespace

avatar::Avatar load_avatar(const AvatarRequest& request, AvatarLibrary& library, store::Inputs& inputs, WarmState& warm,
                           Progress& progress) {
    try {
        return AvatarLoader{request, inputs, warm, progress}.load(library);
    } catch (const Error& error) {
        using enum Code;
        if (!std::ranges::contains(std::array{file_missing, file_unreadable, file_truncated, file_damaged, wrong_format,
                                              unsupported_version},
                                   error.code()))
            throw;
        throw Error{avatar_unreadable, "{}", error.what()};
    }
}

}  // namespace dh::daemon::pipelines
