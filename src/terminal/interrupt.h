#pragma once

#include <string_view>

namespace murmur {

/// From now on Ctrl-C, SIGTERM, a closed terminal or a scheduler's warning only sets interrupted(), so that
/// outputs can be closed; a second Ctrl-C or SIGTERM ends the program. A closed pipe or a file-size limit
/// becomes a write error in place of a signal.
void catchInterrupts();

bool interrupted();

/// A Progress that throws RunError after an interrupt.
void abandonIfInterrupted(std::string_view task, double done);

/// While one lives, an interrupt ends the program at once with exit code 1. For long work that comes
/// before there is anything to save.
class NothingToSave {
public:
    NothingToSave();
    ~NothingToSave();
    NothingToSave(const NothingToSave&) = delete;
    NothingToSave& operator=(const NothingToSave&) = delete;
};

}  // namespace murmur
