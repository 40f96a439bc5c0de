#include "platform/sockets.h"

#include <cerrno>
#include <cstring>

namespace murmur::platform {

std::string lastSocketError() {
    return std::strerror(errno);
}

}  // namespace murmur::platform
