#include "cli/setup.h"
#include "cli/subcommands.h"

namespace murmur::cli {

void run(const Options& options) {
    if (options.every && options.out.empty() && options.cells.empty())
        throw InputError("--every needs --out or --cells, the file to export to");
    if (options.plot != PlotPlan() && extensionOf(options.out) != ".svg")
        throw InputError("--paper, --margin and --simplify need --out with an .svg");
    const bool framesCamera = options.width != Options().width || options.height != Options().height;
    if ((options.framesPerSecond || framesCamera) && extensionOf(options.out) != ".usda")
        throw InputError("--fps and --size need --out with a .usda");
    const Source source = openSource(options);
    const std::uint64_t steps = stepsOf(options, source);
    Headless headless(options);
    ExportPlan plan{options.out, options.stats, options.save, options.every, scopeOf(options), options.plot};
    plan.cells = options.cells;
    plan.framesPerSecond = options.framesPerSecond;
    plan.pictureSize = {options.width, options.height};
    runJob(options, *makeExportJob(headless.jobSetup(source, steps), plan));
}

}  // namespace murmur::cli
