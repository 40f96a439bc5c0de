#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "platform/non_copyable.h"

namespace murmur::platform {

/// A child process that reads data from its standard input. It starts without a shell, and survives Ctrl-C so
/// that it can finish writing its file.
class ChildProcess : NonCopyable {
public:
    /// Looks up `words[0]` on the PATH, and sends the child's output to `log`. Throws std::system_error.
    ChildProcess(const std::vector<std::string>& words, std::FILE* log);
    /// Kills the child unless it has finished.
    ~ChildProcess();

    /// Returns false if the child has stopped reading.
    bool send(std::span<const std::uint8_t> bytes);

    struct Ending {
        int code = 0;
        bool bySignal = false;  ///< If true, `code` is the signal number.
    };
    /// Closes the child's input and waits for it to exit. Call this only once.
    Ending finish();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace murmur::platform
