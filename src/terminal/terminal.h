#pragma once

// The program's standard error, and what Ctrl-C does. The library has neither.

#include <cstdio>
#include <string>
#include <string_view>

#include "platform/non_copyable.h"

namespace murmur {

/// Prints one line to standard error.
inline void warn(const std::string& message) {
    (void)std::fputs(("murmur: " + message + "\n").c_str(), stderr);
}

/// After this call, Ctrl-C, SIGTERM, a closed terminal or a scheduler's warning only sets interrupted(), so
/// that outputs can be closed. A second Ctrl-C or SIGTERM ends the program. A closed pipe or a file-size
/// limit causes a write error instead of a signal.
void catchInterrupts();

bool interrupted();

/// This Progress callback throws RunError after an interrupt.
void abandonIfInterrupted(std::string_view task, double done);

/// While an instance exists, an interrupt ends the program immediately with exit code 1. Use it around long
/// work that runs before there is anything to save.
class NothingToSave : NonCopyable {
public:
    NothingToSave();
    ~NothingToSave();
};

}  // namespace murmur
