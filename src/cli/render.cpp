#include "cli/setup.h"
#include "cli/subcommands.h"

namespace murmur::cli {

void render(const Options& options) {
    constexpr std::uint64_t kStepsToTakeShape = 300;
    const Source source = openSource(options);
    const PicturePlan plan{options.out, options.width, options.height, options.every,
                           options.framesPerSecond};
    Headless headless(options);
    // A bad name is the user's to mend, so it is reported before a missing driver.
    OutputGuard trial = headless.guard(source);
    claimPictures(trial, plan.path);
    gl::ShaderLibrary& shaders = headless.graphics();
    const std::uint64_t steps = stepsOf(options, source, kStepsToTakeShape);
    runJob(options, *makePictureJob(headless.jobSetup(source, steps), plan, shaders));
}

}  // namespace murmur::cli
