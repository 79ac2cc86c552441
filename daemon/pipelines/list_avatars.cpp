#include "daemon/pipelines/list_avatars.hpp"

#include "daemon/pipelines/avatar_settings.hpp"
#include "daemon/pipelines/compiling.hpp"
#include "daemon/pipelines/export_identity.hpp"
#include "daemon/pipelines/load_avatar.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

namespace {

class AvatarLister {
public:
    AvatarLister(const protocol::CallerContext& caller, WarmState& warm, Progress& progress)
        : caller_(caller), warm_(warm), progress_(progress) {}

    protocol::AvatarList list() && {
        protocol::AvatarList list{.folder = to_text(library_.folder())};
        for (const auto& source : library_.all()) {
            auto& entry = list.avatars.emplace_back(
                protocol::AvatarEntry{source.id, to_text(source.file.stem()), to_text(source.file)});
            progress_.warnings().attempt("badAvatar", source.id, [&] { describe(entry, source); });
        }
        return list;
    }

private:
    /// What an export without options would have.
    const Hash& usual_circumstances() {
        if (usual_.empty()) {
            const protocol::CompilerOptions options{caller_};
            const auto mounter = make_mounter(caller_, warm_, progress_);
            usual_ = export_circumstances(
                biped_of(mounter.default_game(), mounter),
                make_compiler(options, protocol::CompilerChoice::automatic, mounter, warm_).back_end());
        }
        return usual_;
    }

    void describe(protocol::AvatarEntry& entry, const AvatarSource& source) {
        auto record = library_.record_of(source).value_or(ExportRecord{.name = entry.name});
        entry.name = record.name;
        entry.shared = record.is_shared;
        auto request = protocol::to_json(record.flags);
        if (!record.rig.empty()) request["rig"] = record.rig;
        if (!record.pick.empty()) request["pick"] = record.pick;
        entry.request = std::make_shared<const Json>(std::move(request));
        if (os::is_file(to_path(record.gma))) {
            entry.gma = record.gma;
            entry.state = protocol::ExportState::outdated;
        }
        if (!store::Inputs{record.inputs}.are_unchanged(progress_.stop())) {
            // A package can take seconds to open, so only a pallet is read for a listing.
            if (!source.barcode) return;
            Progress quiet{progress_.stop()};
            store::Inputs inputs;
            entry.name =
                load_avatar({source, caller_.settings, record.rig, record.pick}, library_, inputs, warm_, quiet).name;
            record.inputs = inputs.lookups();
        }
        if (record.circumstances.empty()) record.circumstances = usual_circumstances();
        entry.hash =
            export_hash(source, record, settings_for(source, record.flags, caller_, library_, progress_.warnings()));
        if (entry.gma && entry.hash == record.hash) entry.state = protocol::ExportState::exported;
    }

    const protocol::CallerContext& caller_;
    WarmState& warm_;
    Progress& progress_;
    AvatarLibrary library_{caller_, warm_, progress_.warnings()};
    Hash usual_;
};

}  // namespace

protocol::AvatarList list_avatars(const protocol::CallerContext& caller, WarmState& warm, Progress& progress) {
    return AvatarLister{caller, warm, progress}.list();
}

}  // namespace dh::daemon::pipelines
