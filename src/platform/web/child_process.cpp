#include "platform/child_process.h"

#include <system_error>

namespace murmur::platform {

struct ChildProcess::Handles {};

// A page cannot start programs, so no ChildProcess ever exists.
ChildProcess::ChildProcess(const std::vector<std::string>& /*words*/, std::FILE* /*log*/) {
    throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::send(std::span<const std::uint8_t> /*bytes*/) {
    return false;
}

ChildProcess::Ending ChildProcess::finish() {
    return {1, false};
}

}  // namespace murmur::platform
