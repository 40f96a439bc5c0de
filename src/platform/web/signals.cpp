#include "platform/terminal.h"

#include <cstdio>
#include <cstdlib>

namespace murmur::platform {

// A page gets no signals.
void catchStopRequests(StopHandler /*endsProgram*/) {}

void exitAtOnce(std::string_view message) {
    (void)std::fwrite(message.data(), 1, message.size(), stderr);
    std::abort();
}

}  // namespace murmur::platform
