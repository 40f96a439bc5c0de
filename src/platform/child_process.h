#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace murmur::platform {

/// A program that reads what it is sent. It starts without a shell, and outlives Ctrl-C, so that it can
/// finish its file.
class ChildProcess {
public:
    /// The first word is looked for on the PATH. All that the program prints goes to `log`. Throws
    /// std::system_error.
    ChildProcess(const std::vector<std::string>& words, std::FILE* log);
    /// Kills it, unless it has finished.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// False if it has stopped reading.
    bool send(std::span<const std::uint8_t> bytes);

    struct Ending {
        int code = 0;
        bool bySignal = false;  ///< The code is then the signal's.
    };
    /// Ends its input, and waits for it. Call it once.
    Ending finish();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace murmur::platform
