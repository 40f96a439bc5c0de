#include <enet/enet.h>

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "net/transport.h"

namespace murmur::net {

void startSockets() {
    if (enet_initialize() != 0) throw RunError("ENet cannot start");
}

Endpoint Endpoint::parse(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ':');
    const std::optional<double> port = parts.size() == 1 ? kDefaultPort : parseNumber(parts[1]);
    if (parts.size() > 2 || parts[0].empty() || !port || *port < 1 || *port > 65535 ||
        *port != static_cast<int>(*port)) {
        throw InputError(
            "'{}' is not an address; write NAME:PORT, with an IPv4 address or a host's name and a port from "
            "1 to 65535",
            printable(text));
    }
    startSockets();
    ENetAddress address{};
    if (enet_address_set_host(&address, std::string(parts[0]).c_str()) != 0) {
        throw InputError("cannot find the address of '{}'", printable(parts[0]));
    }
    return {address.host, static_cast<std::uint16_t>(*port)};
}

bool Endpoint::isLoopback() const {
    return ENET_NET_TO_HOST_32(host) >> 24 == 127;
}

std::string Endpoint::text() const {
    const ENetAddress address{host, port};
    std::array<char, 64> name{};
    enet_address_get_host_ip(&address, name.data(), name.size());
    return fmt::format("{}:{}", name.data(), port);
}

}  // namespace murmur::net
