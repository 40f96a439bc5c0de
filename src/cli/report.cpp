#include "cli/report.h"

#include "cli/setup.h"

namespace murmur::cli {

void printReport(const Options& options, const Report& report, std::string_view summary) {
    if (options.json) {
        fmt::print("{}\n", report.json());
    } else if (!options.quiet && !summary.empty()) {
        fmt::print("{}\n", summary);
    }
}

void printReport(const Options& options, const RunReport& report) {
    for (const std::string& text : report.samplings) notice(options, text);
    printReport(options, report, report.summary);
}

}  // namespace murmur::cli
