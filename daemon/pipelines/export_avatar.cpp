#include "daemon/pipelines/export_avatar.hpp"

#include <future>

#include "core/base/parallel.hpp"
#include "daemon/pipelines/avatar_settings.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/compiling.hpp"
#include "daemon/pipelines/export_identity.hpp"
#include "daemon/pipelines/load_avatar.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/warm_state.hpp"
#include "platforms/source/export/playermodel.hpp"
#include "platforms/source/formats/gma_writer.hpp"
#include "protocol/addon_register.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

namespace {

namespace playermodel = source::playermodel;
using source::compile::CompiledFiles;
using source::compile::Description;

constexpr std::array export_steps{"Read the avatar",
                                  "Fit to Valve's skeleton",
                                  "Compile the model",
                                  "Compile the hands",
                                  "Compile the NPC",
                                  "Pack the .gma",
                                  "Done"};

void describe(protocol::ExportAvatarResult& result, const avatar::Avatar& avatar,
              const playermodel::Playermodel& built) {
    const auto& model = built.model;
    result.name = avatar.name;
    result.license = avatar.licence;
    for (const auto& [bone, node] : avatar.rig) result.rig[bone] = avatar.nodes[node].name;
    result.scale = short_number(built.scale);
    result.hip_ratio = short_number(built.hip_ratio);
    result.ankle = short_number(built.ankle);
    result.bones = model.bones.size();
    result.jigglebones =
        std::ranges::count_if(model.bones, [](const auto& bone) { return bone.procedure.index() != 0; });
    result.renamed_bones = built.renamed_bones;
    result.triangles = built.triangles;
    result.materials = model.materials.size();
    for (const auto& controller : model.controllers) result.flexes.push_back(controller.name);
    for (const auto& part : std::span{model.body_parts}.subspan(1)) result.body_groups.push_back(part.name);
    for (const auto& [path, choice, reason, replaced, proxy] : built.blood.meshes)
        result.blood.push_back({path, choice, reason, replaced, proxy});
    result.worst_splat_before = built.blood.worst_before;
    result.worst_splat = built.blood.worst;
}

/// Passes a tool's output on, from a compile that has a cancel of its own.
class ToolRelay : public ProgressListener {
public:
    explicit ToolRelay(Progress& job) : job_(job) {}
    void items_counted(const StepPosition& /*step*/, const ItemCount& items) override { job_.relay(items.item); }

private:
    Progress& job_;
};

class AvatarExport {
public:
    AvatarExport(const protocol::ExportAvatarOptions& options, WarmState& warm, Progress& progress)
        : options_(options), warm_(warm), progress_(progress) {}

    protocol::ExportAvatarResult run() && {
        progress_.plan(export_steps.size());
        progress_.start_step(export_steps[0]);
        const auto last = library_.record_of(source_);
        if (last && last->rig == record_.rig && last->pick == record_.pick &&
            store::Inputs{last->inputs}.are_unchanged(progress_.stop()))
            name_files(last->inputs);
        if (!reuse()) {
            store::Inputs inputs;
            const auto avatar = load_avatar({source_, options_.settings, record_.rig, record_.pick}, library_, inputs,
                                            warm_, progress_);
            name_files(inputs.lookups());
            if (!reuse()) build(avatar);
        }
        progress_.run_step(export_steps.back(), [&] {
            result_.id = source_.id;
            result_.gma = record_.gma;
            result_.warnings = progress_.warnings().all();
            record_.name = result_.name;
            const bool is_in_game =
                !named_gma_ && out_ == out_.parent_path().parent_path().parent_path() / protocol::exports_folder;
            record_.is_shared =
                (is_in_game && !options_.no_share) || library_.record_of(source_).value_or(ExportRecord{}).is_shared;
            library_.remember(source_, record_);
            return result_.gma;
        });
        return std::move(result_);
    }

private:
    void name_files(std::vector<store::Inputs::Lookup> inputs) {
        record_.inputs = std::move(inputs);
        record_.hash = export_hash(source_, record_, settings_);
        record_.gma = to_text(named_gma_.value_or(out_ / (record_.hash + ".gma")));
    }

    /// What an export said is kept under the bytes that it wrote, so a file that anything has changed finds nothing.
    [[nodiscard]] Hash result_key(const Hash& content) const {
        return Hasher{}.add("export").add(record_.hash).add(content).finish();
    }

    bool reuse() {
        if (options_.rebuild || options_.sources || record_.gma.empty() || !os::is_file(to_path(record_.gma)))
            return false;
        const auto said = warm_.cache.find(
            result_key(archive::Blob::of_file(to_path(record_.gma), record_.gma).hash(progress_.stop())));
        if (!said) return false;
        result_ = protocol::from_json<protocol::ExportAvatarResult>(parse_json(chars_of(*said), "A result"));
        result_.reused = true;
        for (const auto& [code, subject, message] : result_.warnings) {
            if (code != "unknownSetting") progress_.warnings().add(code, subject, "{}", message);
        }
        progress_.finish_step(result_.name + " is unchanged");
        for (const auto* step : std::span{export_steps}.subspan(1, export_steps.size() - 2))
            progress_.run_step(step, [] { return "up to date"; });
        return true;
    }

    void build(const avatar::Avatar& avatar) {
        progress_.finish_step(
            fmt::format("{}: {} humanoid bones, {} meshes", avatar.name, avatar.rig.size(), avatar.meshes.size()));
        progress_.start_step(export_steps[1]);
        playermodel::Context context{avatar, settings_, biped_, progress_};
        auto built = playermodel::build_playermodel(context, record_.hash, source_.label());
        describe(result_, avatar, built);
        result_.hash = record_.hash;
        result_.adjustments = std::move(context.adjustments);
        if (settings_.hands && !built.hands)
            progress_.warnings().add("hands-no-mesh", avatar.name,
                                     "No mesh is on the arms of {}, so the game keeps its own hands.", avatar.name);
        progress_.finish_step(fmt::format("scale {:.3f}, {}, {}, {}, worst splat {} of {} before", result_.scale,
                                          counted(result_.bones, "bone"), counted(result_.triangles, "triangle"),
                                          counted(result_.materials, "material"), result_.worst_splat,
                                          result_.worst_splat_before));
        files_ = std::move(built.materials);
        auto npc = settings_.npcs ? std::optional{playermodel::npc_of(built.model)} : std::nullopt;
        compile({std::move(built.model), std::move(built.hands), std::move(npc)});
        progress_.run_step(export_steps[5], [&] { return pack(); });
    }

    /// The playermodel, the hands and the NPC, side by side.
    void compile(std::array<std::optional<Description>, 3> models) {
        progress_.start_step(export_steps[2]);
        std::vector<std::packaged_task<CompiledFiles()>> tasks;
        std::array<std::future<CompiledFiles>, 3> compiled;
        std::array<std::string, 3> stems;
        // If the playermodel fails, the others need not finish.
        std::stop_source abandon;
        ToolRelay relay{progress_};
        const std::stop_callback on_cancel{progress_.stop(), [&] { abandon.request_stop(); }};
        for (std::size_t index = 0; auto& model : models) {
            if (model) {
                keep_sources(options_, *model, progress_);
                stems[index] = "models/" + model->stem();
                compiled[index] = tasks
                                      .emplace_back([&, own = std::move(*model)]() mutable {
                                          Progress own_progress{relay, abandon.get_token()};
                                          return compiler_.compile(std::move(own), own_progress);
                                      })
                                      .get_future();
            }
            ++index;
        }
        // A tool is waited for outside the arena.
        std::vector<std::jthread> waiters;
        const auto chosen = compiler_.back_end();
        if (chosen == protocol::CompilerChoice::native) {
            parallel_for(tasks.size(), [&](std::size_t index) { tasks[index](); });
        } else {
            for (auto& task : tasks)
                waiters.emplace_back([&](const std::stop_token& leaving) {
                    const std::stop_callback on_leaving{leaving, [&] { abandon.request_stop(); }};
                    run_in_arena(1, std::ref(task));
                });
        }
        result_.model = add_model(stems[0], compiled[0].get());
        progress_.finish_step(fmt::format("{}: {}", name_of(compiler_.back_end()), compiler_.reason()));
        add_optional_model(export_steps[3], "hands-failed", stems[1], compiled[1], result_.hands);
        add_optional_model(export_steps[4], "npc-failed", stems[2], compiled[2], result_.npc);
        result_.compiler = compiler_.back_end();
        is_whole_ &= result_.compiler == chosen;
        result_.compiler_reason = compiler_.reason();
    }

    std::string add_model(const std::string& stem, CompiledFiles compiled) {
        for (auto& [ending, bytes] : compiled) files_[stem + ending] = std::move(bytes);
        return stem + ".mdl";
    }

    void add_optional_model(const char* step, const char* warning, const std::string& stem,
                            std::future<CompiledFiles>& compiled, std::optional<std::string>& path) {
        progress_.run_step(step, [&] {
            if (compiled.valid())
                is_whole_ &=
                    progress_.warnings().attempt(warning, stem, [&] { path = add_model(stem, compiled.get()); });
            return path.value_or("none");
        });
    }

    std::string pack() {
        auto gma = source::write_gma(printable(result_.name),
                                     R"({"description":"A playermodel.","type":"model","tags":[]})", files_);
        const auto content = hash_of(gma);
        const auto size = gma.size();
        store::OutputFolder folder{out_, progress_, store::Indexing::off};
        // The user named it, or its name says what it holds, so that other bytes are a damaged copy.
        folder.overwrite(std::string{last_name(record_.gma)}, {std::move(gma), record_.gma});
        store::OutputFolder::commit(std::array{&folder});
        result_.warnings = progress_.warnings().all();
        // What failed may work next time.
        if (is_whole_)
            warm_.cache.store(result_key(content), bytes_of(protocol::json_text(result_)), cache_limit(options_));
        return fmt::format("{}, {:.1f} MB", counted(files_.size(), "file"), static_cast<double>(size) / 1e6);
    }

    [[nodiscard]] std::optional<Path> named_gma() const {
        const auto ending = options_.out ? format_named_by(options_, *options_.out) : "";
        if (ending.empty()) return std::nullopt;
        if (ending != ".gma") throw Error{Code::usage, "Nothing is exported as {}. Name a .gma or a folder.", ending};
        return resolve_path(options_, options_.out.value_or(""), "out");
    }

    [[nodiscard]] Path out_folder() const {
        if (named_gma_) return named_gma_->parent_path();
        if (options_.out) return resolve_path(options_, *options_.out, "out");
        const auto game = game_ ? std::optional{game_->folder} : protocol::sole_addon_game(warm_.home);
        return game ? (*game / protocol::exports_folder).make_preferred() : resolve_path(options_, ".", "out");
    }

    const protocol::ExportAvatarOptions& options_;
    WarmState& warm_;
    Progress& progress_;
    source::Mounter mounter_ = make_mounter(options_, warm_, progress_);
    std::optional<source::Game> game_ = game_to_compile_for(options_, mounter_);
    source::compile::Compiler compiler_ = make_compiler(options_, protocol::CompilerChoice::automatic, mounter_, warm_);
    playermodel::Biped biped_ = biped_of(game_, mounter_);
    std::optional<Path> named_gma_ = named_gma();
    Path out_ = out_folder();
    AvatarLibrary library_{options_, warm_, progress_.warnings()};
    AvatarSource source_ = library_.locate(options_.avatar);
    protocol::PlayermodelSettings settings_ = settings_for(source_, options_, options_, library_, progress_.warnings());
    ExportRecord record_{.file = to_text(os::real_path(source_.file)),
                         .rig = options_.rig ? to_text(resolve_path(options_, *options_.rig, "rig")) : "",
                         .pick = options_.pick.value_or(""),
                         .flags = options_,
                         .circumstances = export_circumstances(biped_, compiler_.back_end())};
    playermodel::GameFiles files_;
    bool is_whole_ = true;
    protocol::ExportAvatarResult result_;
};

}  // namespace

protocol::ExportAvatarResult export_avatar(const protocol::ExportAvatarOptions& options, WarmState& warm,
                                           Progress& progress) {
    try {
        return AvatarExport{options, warm, progress}.run();
    } catch (const std::exception& exception) {
        const auto error = as_error(exception);
        const bool is_other = error.code() == Code::internal || error.code() == Code::file_damaged;
        throw Error{is_other ? Code::export_failed : error.code(), "{}", error.what()};
    }
}

}  // namespace dh::daemon::pipelines
