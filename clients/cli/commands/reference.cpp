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
        for (const auto& parameter : command.parameters()) {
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
        for (const auto& parameter : command.parameters()) {
            if (parameter.info.use != protocol::Use::option) continue;
            next[words] += ' ' + label_of(parameter);
            if (parameter.schema.contains("enum"))
                next[words + ' ' + label_of(parameter)] = join(parameter.schema["enum"], " ");
        }
    }
    return next;
}

void print_bash_completions(Invocation& invocation) {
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

void print_zsh_completions(Invocation& invocation) {
    std::string table;
    for (const auto& [typed, next] : next_words()) table += fmt::format("    'dhs{}' '{}'\n", typed, trim(next));
    invocation.console.write_bytes(fmt::format(R"zsh(#compdef dhs
local -A after=(
{})
local word typed=dhs
for word in $words[2,CURRENT-1]; do
    [[ $word != -* && -n ${{after[$typed $word]}} ]] && typed+=" $word"
done
word=$words[CURRENT-1]
[[ $word == -* && -n ${{after[$typed $word]}} ]] && typed+=" $word"
local -a next=(${{=after[$typed]}})
[[ $PREFIX == -* ]] || next=(${{next:#-*}})
compadd -a next || _files
)zsh",
                                               table));
}

void print_fish_completions(Invocation& invocation) {
    std::string cases;
    for (const auto& [typed, next] : next_words())
        cases += fmt::format("        case 'dhs{}'\n            printf '%s\\n' {}\n", typed, trim(next));
    invocation.console.write_bytes(fmt::format(R"fish(function __dhs_after
    switch $argv[1]
{}        case '*'
            return 1
    end
end

function __dhs_next
    set -l words (commandline --tokenize --current-process --cut-at-cursor)[2..]
    set -l typed dhs
    for word in (string match --invert -- '-*' $words)
        __dhs_after "$typed $word" >/dev/null; and set typed "$typed $word"
    end
    string match --quiet -- '-*' $words[-1]; and __dhs_after "$typed $words[-1]"; and return
    if string match --quiet -- '-*' (commandline --current-token)
        __dhs_after $typed
    else
        __dhs_after $typed | string match --invert -- '-*'
    end
end

complete --command dhs --condition '__dhs_next >/dev/null' --no-files --arguments '(__dhs_next)'
)fish",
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
             .run = print_bash_completions},
            {.words = "reference zsh",
             .summary = "Print completions for zsh.",
             .examples = {"dh reference zsh > ~/.zfunc/_dhs"},
             .run = print_zsh_completions},
            {.words = "reference fish",
             .summary = "Print completions for fish.",
             .examples = {"dh reference fish | source"},
             .run = print_fish_completions}};
}

}  // namespace dh::cli
