#include "core/scene/writer.hpp"

namespace dh::scene {

std::string describe(const store::FileCounts& files) {
    auto text = fmt::format("{} written, {} unchanged", counted(files.written, "file"), files.unchanged);
    if (files.kept > 0) text += fmt::format(", {} kept as edited", files.kept);
    if (files.removed > 0) text += fmt::format(", {} removed", files.removed);
    return text;
}

}  // namespace dh::scene
