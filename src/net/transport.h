#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "platform/non_copyable.h"

namespace murmur::net {

constexpr std::uint16_t kDefaultPort = 7457;
constexpr int kMaxGuests = 128;

/// Call this before using a socket or looking up a name. Throws RunError.
void startSockets();

struct Endpoint {
    std::uint32_t host = 0;  ///< IPv4, in network order.
    std::uint16_t port = kDefaultPort;

    /// Parses "NAME" or "NAME:PORT". Throws InputError.
    static Endpoint parse(const std::string& text);
    [[nodiscard]] bool isLoopback() const;
    [[nodiscard]] std::string text() const;
};

/// Counts bytes of UDP payload, including ENet's headers, acknowledgements and retransmissions.
struct Traffic {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

/// Delivers whole, ordered, authenticated messages over ENet. It runs on its own thread, so a slow step never
/// looks like a lost peer, and a slow peer never delays a step.
class Transport : NonCopyable {
public:
    using PeerId = std::uint64_t;

    struct Event {
        enum class Kind { Joined, Message, Left, Refused };
        Kind kind = Kind::Message;
        PeerId peer = 0;
        std::string text;  ///< The message, the peer's address, or why the peer left or was refused.
    };

    enum class Role { Host, Guest };

    /// A host listens at `endpoint`. A guest connects to it, and reconnects if need be. Throws RunError.
    Transport(Role role, const Endpoint& endpoint, const std::string& code);
    /// Sends any queued messages and disconnects, which takes a second or two at most.
    ~Transport();

    /// `write` builds the message on the transport's thread. Peers that have left are skipped.
    void send(std::vector<PeerId> peers, std::function<std::string()> write);
    void drop(PeerId peer, const std::string& reason);
    /// Returns the events since the last call.
    std::vector<Event> events();

    [[nodiscard]] Endpoint listeningAt() const;
    [[nodiscard]] Traffic traffic() const;
    /// Counts the bytes of the encrypted messages to and from one peer.
    [[nodiscard]] Traffic trafficWith(PeerId peer) const;

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace murmur::net
