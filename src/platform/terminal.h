#pragma once

#include <string_view>

namespace murmur::platform {

/// Call this first in main(). Output is then UTF-8 with plain line feeds, the terminal obeys escape codes,
/// and sleeps are accurate to a millisecond.
void prepareProgram();

bool errorsGoToTerminal();

/// Waits for Enter if the terminal would close with the program, as it does after a double click.
void holdOwnTerminal();

/// Handles Ctrl-C or a request to terminate, which are `deliberate`, and a closed terminal or a scheduler's
/// warning. It may interrupt any thread, so it must not allocate or lock. It returns false to keep running.
using StopHandler = bool (*)(bool deliberate);

/// Installs the handler, and also turns a closed pipe or a file size limit into a write error.
void catchStopRequests(StopHandler endsProgram);

/// Prints a message on standard error and exits with code 1. A StopHandler may call this.
[[noreturn]] void exitAtOnce(std::string_view message);

}  // namespace murmur::platform
