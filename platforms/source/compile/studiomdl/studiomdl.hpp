#pragma once

#include "core/os/tool_pool.hpp"
#include "platforms/source/compile/description.hpp"
#include "platforms/source/compile/studiomdl/toolchain.hpp"
#include "platforms/source/compile/validate.hpp"

namespace dh::source::compile {

struct ToolRunner {
    os::ToolPool& pool;
    /// Each compile has a folder of its own in it, while it runs.
    Path scratch;
    std::chrono::seconds limit;
};

/// Wine or studiomdl failed before it got to the model.
class FailedToStart : public Error {
public:
    using Error::Error;
};

[[nodiscard]] CompiledFiles compile_with_studiomdl(const Description& model, const Toolchain& tools,
                                                   const ToolRunner& runner, Progress& progress);

}  // namespace dh::source::compile
