#pragma once

// Each subcommand throws InputError or RunError when it fails.

#include <string>
#include <vector>

#include "cli/options.h"
#include "cli/report.h"

namespace murmur::cli {

void window(const Options& options);
void run(const Options& options);
void verify(const Options& options);
void render(const Options& options);
void bench(const Options& options);
void sweep(const Options& options);
void measure(const Options& options);
void host(const Options& options);
void join(const Options& options);
void scenes(const Options& options);
void printRule(const Options& options);
void info(const Options& options);

/// Parses the arguments and runs the subcommand that they name. Throws InputError for bad usage.
void execute(int argumentCount, const char* const* arguments);

/// Verifies and times every built-in scene on the GPU, within five minutes, and adds the findings to `result`
/// and `text`. Returns false if any scene differs from the CPU or cannot run.
bool addSceneReport(const Options& options, Report& result, std::string& text);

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
