#include <map>

#include "clients/cli/command_line.hpp"

namespace dh::cli {

namespace {

std::string roff_text(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) escaped += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string{letter};
    return escaped;
}

void print_man_page(Invocation& invocation) {
    auto page = fmt::format(R"(.TH DHS 1 "" "DigitalHeaven Source {}"
.SH NAME
dhs \- move content in and out of Valve's Source engine
.SH SYNOPSIS
.B dhs
.I command
.RI [ options ]
.SH DESCRIPTION
This program is called both dh and dhs. It starts its daemon, dhd, when none runs.
With \-\-json, a command prints its result or its error as JSON, and nothing else.
It exits with 0 on success, 2 on wrong usage, and 1 otherwise.
.SH COMMANDS
)",
                            protocol::product_version());
    for (const auto& command : all_commands()) {
        if (!command.run) continue;
        page += fmt::format(".SS {}\n{}\n", roff_text(command.words), roff_text(command.summary));
        for (const auto& parameter : command.parameters) {
            if (parameter.info.use == protocol::Use::context) continue;
            page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff_text(label_of(parameter)),
                                roff_text(placeholder_of(parameter)), roff_text(help_of(parameter)));
        }
    }
    invocation.console.write_bytes(page);
}

/// By the words so far, or by those and a flag, what can come next.
std::map<std::string, std::string> next_words() {
    std::map<std::string, std::string> next;
    for (const auto& command : all_commands()) {
        const auto words = fmt::format(" {}", command.words);
        next[words.substr(0, words.rfind(' '))] += words.substr(words.rfind(' '));
        next[words] += command.shows_progress ? " --help --json --progress" : " --help --json";
        for (const auto& parameter : command.parameters) {
            if (parameter.info.use != protocol::Use::option) continue;
            next[words] += ' ' + label_of(parameter);
            if (parameter.schema.contains("enum"))
                next[words + ' ' + label_of(parameter)] = join(parameter.schema["enum"], " ");
        }
    }
    return next;
}

void print_completions(Invocation& invocation) {
    std::string cases;
    for (const auto& [typed, next] : next_words()) cases += fmt::format("    '{}') echo '{}' ;;\n", typed, trim(next));
    invocation.console.write_bytes(fmt::format(R"bash(_dhs_after() {{
    case $1 in
{}    *) return 1 ;;
    esac
}}

_dhs() {{
    local word words= next typed=${{COMP_WORDS[COMP_CWORD]}}
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ $word != -* ]] && _dhs_after "$words $word" >/dev/null && words+=" $word"
    done
    if ! next=$(_dhs_after "$words ${{COMP_WORDS[COMP_CWORD - 1]}}") || [[ ${{COMP_WORDS[COMP_CWORD - 1]}} != -* ]]; then
        next=$(_dhs_after "$words")
    fi
    # Flags are offered only after a dash, so that the shell offers files otherwise.
    COMPREPLY=($(compgen -W "$next" -X "$([[ $typed == -* ]] || echo '-*')" -- "$typed"))
}}

complete -o default -F _dhs dhs
)bash",
                                               cases));
}

}  // namespace

std::vector<Command> reference_commands() {
    return {{.words = "reference", .summary = "Print the man page, or completions for a shell."},
            {.words = "reference man",
             .summary = "Print the man page.",
             .examples = {"dh reference man | man -l -"},
             .run = print_man_page},
            {.words = "reference bash",
             .summary = "Print completions for bash.",
             .examples = {"source <(dh reference bash)"},
             .run = print_completions}};
}

}  // namespace dh::cli
