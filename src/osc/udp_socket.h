#pragma once

#include <optional>

#include "net/transport.h"

namespace murmur::net {

/// Sends and receives plain datagrams through ENet's portable sockets.
class UdpSocket : NonCopyable {
public:
    /// Without `address` it can only send. Throws RunError.
    explicit UdpSocket(std::optional<Endpoint> address);
    ~UdpSocket();

    /// Returns the next datagram, which is valid until the next call, or nothing after the timeout.
    std::optional<std::string_view> receive(int milliseconds);
    /// Never blocks. Like any datagram, this one may be lost.
    void send(const Endpoint& to, std::string bytes) const;
    [[nodiscard]] Endpoint address() const;

private:
    std::intptr_t handle_ = -1;
    std::string buffer_;
};

}  // namespace murmur::net
