#pragma once

#include "cli/report.h"

namespace murmur::cli {

/// Verifies and times every built-in scene on the GPU, within five minutes, and adds the findings to `result`
/// and `text`. Returns false if any scene differs from the CPU or cannot run.
bool addSceneReport(const Options& options, Report& result, std::string& text);

}  // namespace murmur::cli
