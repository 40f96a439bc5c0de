#pragma once

// Each subcommand throws InputError or RunError when it fails.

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

}  // namespace murmur::cli
