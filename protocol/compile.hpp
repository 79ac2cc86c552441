#pragma once

#include "protocol/options/compile.hpp"

namespace dh::protocol {

struct CompileModelResult {
    std::vector<std::string> files;
    std::size_t bones = 0;
    std::size_t triangles = 0;
    CompilerChoice compiler = CompilerChoice::native;
    std::string compiler_reason;
};

constexpr auto fields(Of<CompileModelResult> /*tag*/) {
    return std::tuple{Field{&CompileModelResult::files, {"files", "The files of the model."}},
                      Field{&CompileModelResult::bones, {"bones", "How many bones it keeps."}},
                      Field{&CompileModelResult::triangles, {"triangles", "Of all its body groups, at full detail."}},
                      Field{&CompileModelResult::compiler, {"compiler", "The one that was used."}},
                      Field{&CompileModelResult::compiler_reason, {"compilerReason", "Why it was."}}};
}

}  // namespace dh::protocol
