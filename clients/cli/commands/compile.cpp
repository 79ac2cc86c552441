#include "protocol/compile.hpp"

#include "clients/cli/command.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

void compile_model(Invocation& invocation) {
    const auto json = invocation.run_job("compile.model");
    for (const auto& file : protocol::from_json<protocol::CompileModelResult>(json).files) invocation.console.say(file);
    invocation.console.result(json);
}

}  // namespace

std::vector<Command> compile_commands() {
    return {{.words = "compile",
             .summary = "Compile a QC into a Source model.",
             .examples = {"dh compile crate.qc --out garrysmod/addons/crate"},
             .parameters = protocol::parameters_of<protocol::CompileModelOptions>,
             .shows_progress = true,
             .run = compile_model}};
}

}  // namespace dh::cli
