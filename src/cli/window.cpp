#include "cli/setup.h"
#include "cli/subcommands.h"

namespace murmur::cli {

void window(const Options& options) {
    const Performance performance = openPerformance(options);
    AppOptions app = appOptionsOf(options);
    app.show = performance.show;
    runApp(performance.source, app);
}

}  // namespace murmur::cli
