#include "cli/subcommands.h"

#include <fmt/format.h>

#include "base/text.h"
#include "scene/builtin.h"
#include "scene/parameters.h"

namespace murmur::cli {
namespace {

std::string keysPage() {
    std::string text =
        "# Scene keys\n\n"
        "`murmur manual keys` prints this page from the parameter table. Every key is optional, and can be "
        "set\n"
        "in a [scene file](formats.md#scenes), with `--set`, in an event or in the panel. A `[[species]]` "
        "may\n"
        "also hold any key of the scene's model. Keys under `[view]` never change the hash.\n";
    std::string_view group;
    for (const Parameter& parameter : parameters()) {
        if (group != parameter.group) {
            group = parameter.group;
            const std::string heading = group == "scene"            ? "Top level"
                                        : parameter.belongsToItem() ? fmt::format("`[[{}]]`", group)
                                                                    : fmt::format("`[{}]`", group);
            text += fmt::format(
                "\n## {}\n\n| key | default | accepts | meaning |\n| --- | --- | --- | --- |\n", heading);
        }
        const std::string initial = toToml(parameter.initial);
        text += fmt::format("| `{}` | {} | {}{} | {} |\n", parameter.name,
                            initial == "[]" || initial == "\"\"" ? "not set" : "`" + initial + "`",
                            parameter.accepted(),
                            *parameter.unit == 0 ? "" : fmt::format(" ({})", parameter.unit), parameter.help);
    }
    return text;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) escaped += letter == '-' ? "\\-" : std::string(1, letter);
    return escaped;
}

std::string manPage(const std::vector<CommandHelp>& commands) {
    std::string text = ".TH MURMUR 1 \"\" \"murmur " MURMUR_VERSION
                       "\"\n.SH NAME\nmurmur \\- an exact GPU flocking simulator\n"
                       ".SH SYNOPSIS\n.B murmur\n[COMMAND] [SOURCE] [FLAGS]\n.SH COMMANDS\n";
    for (const CommandHelp& command : commands) {
        text += fmt::format(".SS murmur {}\n{}.\n", command.name, roff(command.summary));
        for (const CommandHelp::Flag& flag : command.flags) {
            if (flag.name != "--help" && flag.name != "--version")
                text += fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", roff(flag.name), roff(flag.form),
                                    roff(flag.help));
        }
    }
    text += ".SH SCENES\n";
    for (const BuiltinScene& scene : builtinScenes())
        text += fmt::format(".TP\n.B {}\n{}\n", scene.name, roff(scene.summary));
    return text + ".SH EXIT STATUS\n0 when done, 1 if the run failed, 2 for bad input or usage.\n";
}

std::string bashCompletion(const std::vector<CommandHelp>& commands) {
    Names names;
    Names keys;
    std::string flagCases;
    for (const CommandHelp& command : commands) {
        if (!command.name.empty()) names.push_back(command.name);
        flagCases.insert(0,
                         fmt::format("        {}) flags='{}' ;;\n", command.name.empty() ? "*" : command.name,
                                     joined(command.dashedNames(), " ")));
    }
    for (const Parameter& parameter : parameters()) {
        if (!parameter.belongsToItem()) keys.push_back(parameter.key + "=");
    }
    return fmt::format(R"(# shellcheck shell=bash
_murmur() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} flags words
    case ${{COMP_WORDS[1]}} in
{}    esac
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
        --backend) words='auto gpu cpu reference' ;;
        --against) words='gpu cpu reference' ;;
        --set | --vary) words='{}'; compopt -o nospace 2>/dev/null ;;
        --out | --save | --stats | --record | --screenshot | --shaders) return ;;
        *) words='{}' ;;
    esac
    ((COMP_CWORD == 1)) && words+=' {}'
    [[ $word == -* ]] && words=$flags
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _murmur murmur
)",
                       flagCases, joined(keys, " "), joined(builtinSceneNames(), " "), joined(names, " "));
}

}  // namespace

Names CommandHelp::dashedNames() const {
    Names names;
    for (const Flag& flag : flags) {
        if (flag.name.starts_with("--")) names.push_back(flag.name);
    }
    return names;
}

std::string manualPage(std::string_view page, const std::vector<CommandHelp>& commands) {
    if (page == "keys") return keysPage();
    return page == "man" ? manPage(commands) : bashCompletion(commands);
}

}  // namespace murmur::cli
