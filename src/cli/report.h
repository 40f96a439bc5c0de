#pragma once

#include "cli/options.h"
#include "report/report.h"

namespace murmur::cli {

/// Prints one JSON object with --json. Otherwise it prints `summary`, unless --quiet is given.
void printReport(const Options& options, const Report& report, std::string_view summary);
/// Prints a run's notices of sampling, and then the report with its own summary.
void printReport(const Options& options, const RunReport& report);

}  // namespace murmur::cli
