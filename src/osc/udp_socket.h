#pragma once

#include <optional>

#include "net/transport.h"

namespace murmur::net {

/// Plain datagrams, through ENet's portable sockets.
class UdpSocket {
public:
    /// Without `address` it can only send. Throws RunError.
    explicit UdpSocket(std::optional<Endpoint> address);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    /// Nothing if none came in that time. It is valid until the next call.
    std::optional<std::string_view> receive(int milliseconds);
    /// It never waits, and like any datagram it may be lost.
    void send(const Endpoint& to, std::string bytes) const;
    [[nodiscard]] Endpoint address() const;

private:
    std::intptr_t handle_ = -1;
    std::string buffer_;
};

}  // namespace murmur::net
