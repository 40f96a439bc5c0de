#pragma once

#include <string_view>

namespace murmur::platform {

/// Called for Ctrl-C or a request to end, which are `deliberate`, and for a closed terminal or a scheduler's
/// warning. It may interrupt any thread, so it must not allocate or lock. False lets the program go on.
using StopHandler = bool (*)(bool deliberate);

/// Also turns a closed pipe or a limit on file size into a write error.
void catchStopRequests(StopHandler endsProgram);

/// With exit code 1, and a message on standard error. A StopHandler may call it.
[[noreturn]] void exitAtOnce(std::string_view message);

}  // namespace murmur::platform
