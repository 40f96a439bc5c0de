#pragma once

#include <string>
#include <vector>

namespace murmur::cli {

struct CommandHelp {
    struct Flag {
        std::string name;  ///< A name without dashes is a positional argument.
        std::string form;
        std::string help;
    };
    std::string name;  ///< Empty for the default command, which opens the window.
    std::string summary;
    std::vector<Flag> flags;

    /// Returns the names of the flags, without the positional arguments.
    [[nodiscard]] std::vector<std::string> dashedNames() const;
};

/// Generates the page named "keys" (Markdown, from the parameter table), "man" or "bash".
std::string manualPage(std::string_view page, const std::vector<CommandHelp>& commands);

}  // namespace murmur::cli
