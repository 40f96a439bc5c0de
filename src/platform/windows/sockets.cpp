#include "platform/sockets.h"

#include <winsock2.h>

#include <system_error>

namespace murmur::platform {

std::string lastSocketError() {
    return std::system_category().message(WSAGetLastError());
}

}  // namespace murmur::platform
