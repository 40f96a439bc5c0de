#include "platform/terminal.h"

#include <unistd.h>

namespace murmur::platform {

void prepareProgram() {}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void holdOwnTerminal() {}

}  // namespace murmur::platform
