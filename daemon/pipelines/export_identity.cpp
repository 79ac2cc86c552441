#include "daemon/pipelines/export_identity.hpp"

#include "platforms/source/export/playermodel.hpp"
#include "protocol/home.hpp"
#include "protocol/json.hpp"

namespace dh::daemon::pipelines {

source::playermodel::Biped biped_of(const std::optional<source::Game>& game, const source::Mounter& mounter) {
    auto biped = source::playermodel::stock_biped();
    const auto path = fmt::format("models/{}", source::playermodel::player_animations);
    mounter.progress().warnings().attempt("badAnimations", path, [&] {
        if (const auto found = game ? mounter.peek_into(*game).find(path) : std::nullopt)
            biped = source::playermodel::biped_in({found->file.open(mounter.progress().stop()).read_all(), path});
    });
    return biped;
}

Hash export_circumstances(const source::playermodel::Biped& biped, protocol::CompilerChoice compiler) {
    Hasher hasher;
    for (const auto& bone : biped) hasher.add_bytes(bytes_of(std::array{bone.position, bone.angles}));
    return hasher.add(name_of(compiler)).finish();
}

std::string export_hash(const AvatarSource& source, const ExportRecord& record,
                        const protocol::PlayermodelSettings& settings) {
    return Hasher{}
        .add(source::playermodel::exporter_version)
        .add(protocol::product_version())
        .add(source.label())
        .add(store::Inputs{record.inputs}.digest())
        .add(record.pick)
        .add(record.circumstances)
        .add(protocol::json_text(settings))
        .finish()
        .substr(0, 16);
}

}  // namespace dh::daemon::pipelines
