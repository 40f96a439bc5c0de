#include "base/text.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "jobs/measurement.h"
#include "tables/csv_records.h"

namespace murmur::cli {

void measure(const Options& options) {
    const RunContext context = terminal(options);
    const std::vector<Path> files(options.files.begin(), options.files.end());
    OutputGuard guard;
    for (const Path& file : files) guard.protect(file);
    const std::optional<OutputPath> out =
        options.out.empty() ? std::nullopt : std::optional(guard.claim(options.out, ".csv"));
    TableRequest request{ColumnChoices::parse(joined(options.columns, ","), "--columns")};
    for (const std::string& text : options.only)
        request.only.push_back(at("--only", [&] { return RowChoice::of(text); }));

    const Trajectories trajectories = readTrajectories(files, request, context.notify);
    MeasuringPlan plan{scopeOf(options).value_or(Scope::All), options.wrap};
    plan.follow(request.columns);
    const Measurement measurement =
        at(options.files[0], [&] { return murmur::measure(trajectories, plan, context); });
    if (out) {
        std::string table = "frame" + csvNamesOf(kMeasuredColumns) + "\n";
        for (std::size_t frame = 0; frame < measurement.frames.size(); ++frame) {
            table += csvField(trajectories.frames[frame].label);
            table += csvFieldsOf(measurement.frames[frame], kMeasuredColumns) + "\n";
        }
        writeFile(*out, table);
    }

    Report report;
    report.add("frames", std::uint64_t{measurement.frames.size()});
    report.add("count", std::uint64_t{trajectories.animals}).add("mean_count", measurement.mean.count);
    report.add("dimensions", static_cast<std::uint64_t>(measurement.dimensions));
    const std::string lines = report.addStructure(measurement.mean, std::span(kMeasuredColumns).subspan(1));
    printReport(options, report,
                fmt::format("{} in {}D, as means over {}{}", counted(trajectories.animals, "animal"),
                            measurement.dimensions, counted(measurement.frames.size(), "frame"), lines));
}

}  // namespace murmur::cli
