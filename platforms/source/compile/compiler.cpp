#include "platforms/source/compile/compiler.hpp"

#include "platforms/source/compile/native/compile.hpp"

namespace dh::source::compile {

Compiler::Compiler(CompilerChoice wanted, const ToolSearch& search, ToolRunner runner)
    : wanted_(wanted), runner_(std::move(runner)) {
    try {
        if (wanted != CompilerChoice::native) tools_ = find_toolchain(search);
    } catch (const Error& error) {
        if (wanted == CompilerChoice::studiomdl) throw;
        why_native_ = error.what();
    }
}

CompiledFiles Compiler::compile(Description model, Progress& progress) {
    try {
        if (tools_ && back_end() == CompilerChoice::studiomdl)
            return compile_with_studiomdl(model, *tools_, runner_, progress);
    } catch (const FailedToStart& error) {
        if (wanted_ == CompilerChoice::studiomdl) throw;
        const std::scoped_lock lock{mutex_};
        why_native_ = error.what();
    }
    return compile_natively(std::move(model), progress.stop());
}

CompilerChoice Compiler::back_end() const {
    const std::scoped_lock lock{mutex_};
    return tools_ && !why_native_ ? CompilerChoice::studiomdl : CompilerChoice::native;
}

std::string Compiler::reason() const {
    const std::scoped_lock lock{mutex_};
    if (why_native_) return *why_native_;
    if (!tools_) return "The native compiler was chosen.";
    return fmt::format("Found {}{}.", to_text(tools_->studiomdl),
                       tools_->wine ? ", to run under " + to_text(tools_->wine->program) : "");
}

}  // namespace dh::source::compile
