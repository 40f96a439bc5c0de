#include "osc/udp_socket.h"

#include <enet/enet.h>

#include "base/error.h"
#include "platform/process.h"

namespace murmur::net {
namespace {

constexpr std::size_t kLargestDatagram = 65536;
constexpr int kWaitingDatagramBytes = 4 << 20;

ENetBuffer bufferOver(std::string& bytes) {
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    return buffer;
}

}  // namespace

UdpSocket::UdpSocket(std::optional<Endpoint> address) : buffer_(kLargestDatagram, '\0') {
    startSockets();
    handle_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (static_cast<ENetSocket>(handle_) == ENET_SOCKET_NULL)
        throw RunError("cannot open a socket: {}", platform::lastSocketError());
    enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(handle_, ENET_SOCKOPT_BROADCAST, 1);
    enet_socket_set_option(handle_, ENET_SOCKOPT_RCVBUF, kWaitingDatagramBytes);
    if (!address) return;
    const ENetAddress own{address->host, address->port};
    if (enet_socket_bind(handle_, &own) == 0) return;
    const std::string cause = platform::lastSocketError();
    enet_socket_destroy(handle_);
    throw RunError("cannot listen at {}: {}", address->text(), cause);
}

UdpSocket::~UdpSocket() {
    enet_socket_destroy(handle_);
}

std::optional<std::string_view> UdpSocket::receive(int milliseconds) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(handle_, &condition, milliseconds);
    ENetBuffer buffer = bufferOver(buffer_);
    const int size = enet_socket_receive(handle_, nullptr, &buffer, 1);
    if (size <= 0) return std::nullopt;
    return std::string_view(buffer_).substr(0, size);
}

void UdpSocket::send(const Endpoint& to, std::string bytes) const {
    const ENetAddress address{to.host, to.port};
    const ENetBuffer buffer = bufferOver(bytes);
    enet_socket_send(handle_, &address, &buffer, 1);
}

Endpoint UdpSocket::address() const {
    ENetAddress own{};
    enet_socket_get_address(handle_, &own);
    return {own.host, own.port};
}

}  // namespace murmur::net
