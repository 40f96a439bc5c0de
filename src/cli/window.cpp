#include "cli/setup.h"
#include "cli/subcommands.h"

namespace murmur::cli {

void window(const Options& options) {
    const ShowSetup setup = openShow(options);
    AppOptions app = appOptionsOf(options);
    app.show = setup.show;
    runApp(setup.source, app);
}

}  // namespace murmur::cli
