#pragma once

#include "cli/options.h"

// Each subcommand throws InputError or RunError when it fails.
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

}  // namespace murmur::cli
