#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "base/error.h"
#include "base/text.h"
#include "cli/subcommands.h"
#include "cpu/kernels.h"
#include "gl/driver.h"
#include "platform/terminal.h"
#include "terminal/terminal.h"

namespace murmur {
namespace {

/// Returns the error's message, followed by any flags that might work around it.
std::string withHint(const Error& error) {
    const auto hinted = [&](const char* hint) { return fmt::format("{}; {}", error.what(), hint); };
    switch (error.cause) {
        case Cause::BeyondDevice:
            return hinted("--backend cpu has no such limit");
        case Cause::GpuUnusable:
            return hinted("--backend cpu gives the true flock without it");
        case Cause::NothingDrawn:
            return hinted("murmur info checks it, and lists any others for --device");
        case Cause::NoSuchDevice:
            return hinted("murmur info lists them");
        case Cause::NoDisplay:
            return hinted("without a display, try: murmur render valleys --steps 600 --out valleys.png");
        case Cause::NoWindowDriver:
            return hinted("drawing needs a driver with OpenGL 3.3, and murmur run --backend cpu needs none");
        case Cause::AddressUnusable:
            return hinted("try another --port or --bind");
        case Cause::DimensionsChange:
            return hinted("stop before that with --steps");
        case Cause::Other:
        case Cause::UnknownName:
            break;
    }
    return error.what();
}

void forceInstructionSetIfAsked() {
    const char* wanted = std::getenv("MURMUR_INSTRUCTION_SET");
    if (wanted == nullptr || *wanted == 0) return;
    const std::vector<std::string> offered = kernels::instructionSets();
    if (std::ranges::count(offered, wanted) == 0) {
        throw InputError("MURMUR_INSTRUCTION_SET is '{}', but this CPU offers: {}", printable(wanted),
                         joined(offered));
    }
    kernels::forceInstructionSet(wanted);
}

}  // namespace
}  // namespace murmur

int main(int argumentCount, char** arguments) {
    using namespace murmur;
    int exitCode = 1;
    try {
        platform::prepareProgram();
        catchInterrupts();
        gl::stopAtErrorsIfAsked();
        forceInstructionSetIfAsked();
        cli::execute(argumentCount, arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw RunError("cannot write to standard output");
        return 0;
    } catch (const InputError& error) {
        warn(withHint(error));
        exitCode = 2;
    } catch (const RunError& error) {
        warn(withHint(error));
    } catch (const std::bad_alloc&) {
        warn("out of memory; try fewer boids or a smaller picture");
    } catch (const std::exception& error) {
        warn(error.what());
    }
    // Keep the error visible after a double click (no argument) or a file dropped on the program (one).
    if (argumentCount <= 2) platform::holdOwnTerminal();
    return exitCode;
}
