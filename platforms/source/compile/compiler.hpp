#pragma once

#include "platforms/source/compile/studiomdl/studiomdl.hpp"
#include "protocol/options/compile.hpp"

namespace dh::source::compile {

using protocol::CompilerChoice;

/// Either back end, for the models of one job. `compile` is safe from any thread.
class Compiler {
public:
    /// Throws if studiomdl is demanded and not found.
    Compiler(CompilerChoice wanted, const ToolSearch& search, ToolRunner runner);

    /// Its files have passed the validator.
    [[nodiscard]] CompiledFiles compile(Description model, Progress& progress);

    /// Never `automatic`. It turns native once studiomdl has failed to start.
    [[nodiscard]] CompilerChoice back_end() const;
    [[nodiscard]] std::string reason() const;

private:
    CompilerChoice wanted_;
    ToolRunner runner_;
    std::optional<Toolchain> tools_;

    mutable std::mutex mutex_;
    std::optional<std::string> why_native_;
};

}  // namespace dh::source::compile
