#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace murmur::net {

constexpr std::uint16_t kDefaultPort = 7457;
constexpr int kMostGuests = 128;

/// Call before using a socket or looking up a name. Throws RunError.
void startSockets();

struct Endpoint {
    std::uint32_t host = 0;  ///< IPv4, in network order.
    std::uint16_t port = kDefaultPort;

    /// From "NAME" or "NAME:PORT". Throws InputError.
    static Endpoint parse(const std::string& text);
    [[nodiscard]] bool isLoopback() const;
    [[nodiscard]] std::string text() const;
};

/// UDP payloads, with ENet's own headers, acknowledgements and repeats.
struct Traffic {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

/// Whole, ordered, authenticated messages over ENet. It runs on a thread of its own, so a slow step
/// never looks like a lost peer, and a slow peer never delays a step.
class Transport {
public:
    using PeerId = std::uint64_t;

    struct Event {
        enum class Kind { Joined, Message, Left, Refused };
        Kind kind = Kind::Message;
        PeerId peer = 0;
        std::string text;  ///< The message; or the peer's address; or why it left or was refused.
    };

    enum class Role { Host, Guest };

    /// A host listens at `endpoint`. A guest calls it, and again whenever the link is lost. Throws RunError.
    Transport(Role role, const Endpoint& endpoint, const std::string& code);
    /// Sends what is waiting and says goodbye, for a second or two at most.
    ~Transport();
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;

    /// `write` makes the message, on the transport's thread. Peers that have left are skipped.
    void send(std::vector<PeerId> peers, std::function<std::string()> write);
    void drop(PeerId peer, const std::string& reason);
    /// All since the last call.
    std::vector<Event> events();

    [[nodiscard]] Endpoint listeningAt() const;
    [[nodiscard]] Traffic traffic() const;
    /// The sealed messages to and from one peer.
    [[nodiscard]] Traffic trafficWith(PeerId peer) const;

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace murmur::net
