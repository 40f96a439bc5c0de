#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "cli/subcommands.h"
#include "cpu/kernels.h"
#include "device/opengl/context.h"
#include "platform/terminal.h"
#include "report/wording.h"
#include "terminal/terminal.h"

namespace murmur {
namespace {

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
        device::stopAtErrorsIfAsked();
        forceInstructionSetIfAsked();
        cli::execute(argumentCount, arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw RunError("cannot write to standard output");
        return 0;
    } catch (const std::exception& error) {
        warn(messageOf(error));
        if (dynamic_cast<const InputError*>(&error) != nullptr) exitCode = 2;
    }
    // Keep the error visible after a double click (no argument) or a file dropped on the program (one).
    if (argumentCount <= 2) platform::holdOwnTerminal();
    return exitCode;
}
