#include "net/transport.h"

#include <enet/enet.h>

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "base/text.h"
#include "net/messages.h"
#include "net/rate_limit.h"
#include "net/secure_channel.h"
#include "net/send_window.h"
#include "platform/process.h"
#include "recording/codec.h"

namespace murmur::net {
namespace {

/// A packet starts with one of the first three. A sealed packet's content starts with one of the last two.
enum Frame : char { kHandshake = 'H', kRefusal = 'R', kSealed = 'S', kMoreFollows = '+', kLastPart = '.' };

/// Messages are cut to this size, because ENet has one limit for the packets it sends and those it accepts.
constexpr std::size_t kFragmentBytes = kLargestGuestMessage;
constexpr double kHandshakeSeconds = 20;
constexpr double kSecondsBetweenConnects = 0.3;
constexpr double kConnectTimeoutSeconds = 2.5;
constexpr double kDisconnectSeconds = 1.5;
/// This keeps one address from filling the host with connections that never give the join code.
constexpr std::ptrdiff_t kMaxUntrustedPerAddress = kMaxGuests / 2;
/// This is enough for a burst that fills a wide send window. The system may grant less.
constexpr int kSocketBufferBytes = 4 << 20;
constexpr enet_uint32 kShortestTimeoutMs = 5000;
constexpr enet_uint32 kLongestTimeoutMs = 12000;

}  // namespace

struct Connection {
    Connection(ENetPeer* to, const std::string& code) : peer(to), channel(code) {}

    ENetPeer* peer;
    SecureChannel channel;
    bool trusted = false;
    bool closing = false;
    std::string fragments;
    Stopwatch age;
    RateLimit packets{300, 600};
    SendWindow window;
};

class Transport::Worker : NonCopyable {
public:
    Worker(Role role, const Endpoint& endpoint, std::string code)
        : isHost_(role == Role::Host), address_{endpoint.host, endpoint.port}, code_(std::move(code)) {
        startSockets();
        socket_.reset(enet_host_create(isHost_ ? &address_ : nullptr, isHost_ ? kMaxGuests : 1, 1, 0, 0));
        if (!socket_)
            throw RunError("cannot use {}: {}", endpoint.text(), platform::lastSocketError())
                .about(Cause::AddressUnusable);
        for (const ENetSocketOption buffer : {ENET_SOCKOPT_RCVBUF, ENET_SOCKOPT_SNDBUF})
            enet_socket_set_option(socket_->socket, buffer, kSocketBufferBytes);
        socket_->maximumPacketSize = kFragmentBytes + 64;
        if (isHost_) socket_->maximumWaitingData = 64 * kLargestGuestMessage;
        listening = {socket_->address.host, socket_->address.port};
        thread_ = std::thread([this] { run(); });
    }

    ~Worker() {
        stopping_ = true;
        thread_.join();
    }

    void post(std::function<void()> task) {
        const std::scoped_lock lock(mutex);
        tasks_.push_back(std::move(task));
    }

    void sendSealed(PeerId id, std::string_view message) {
        const auto found = links_.find(id);
        if (found == links_.end() || found->second.closing) return;
        do {
            const std::string_view fragment = message.substr(0, kFragmentBytes);
            message.remove_prefix(fragment.size());
            const std::string sealed = found->second.channel.seal(
                static_cast<char>(message.empty() ? kLastPart : kMoreFollows) + std::string(fragment));
            sendFrame(found->second, kSealed, sealed);
            const std::scoped_lock lock(mutex);
            trafficByPeer[id].sent += sealed.size();
        } while (!message.empty());
    }

    void refuse(PeerId id, const std::string& reason) {
        const auto found = links_.find(id);
        if (found == links_.end() || found->second.closing) return;
        found->second.closing = true;
        if (isHost_) sendFrame(found->second, kRefusal, reason);
        enet_peer_disconnect_later(found->second.peer, 0);
        found->second.age.restart();
        report(Event::Kind::Refused, id, isHost_ ? addressOf(found->second) + ": " + reason : reason);
    }

    Endpoint listening;
    mutable std::mutex mutex;
    std::vector<Event> events;
    Traffic traffic;
    std::map<PeerId, Traffic> trafficByPeer;

private:
    static std::string addressOf(const Connection& link) {
        return Endpoint{link.peer->address.host, link.peer->address.port}.text();
    }

    static void sendFrame(const Connection& link, Frame frame, const std::string& content) {
        const std::string bytes = static_cast<char>(frame) + content;
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE);
        if (packet != nullptr && enet_peer_send(link.peer, 0, packet) != 0) enet_packet_destroy(packet);
    }

    void report(Event::Kind kind, PeerId id, std::string text) {
        const std::scoped_lock lock(mutex);
        events.push_back({kind, id, std::move(text)});
    }

    void run() {
        while (!stopping_) {
            runTasks();
            if (!isHost_) reconnect();
            dropTimedOut();
            for (auto& [id, link] : links_) link.window.adjust(*link.peer);
            service();
        }
        runTasks();
        for (const auto& [id, link] : links_) enet_peer_disconnect_later(link.peer, 0);
        for (const Stopwatch waiting; !links_.empty() && waiting.seconds() < kDisconnectSeconds;) service();
    }

    void runTasks() {
        std::vector<std::function<void()>> due;
        {
            const std::scoped_lock lock(mutex);
            due.swap(tasks_);
            traffic.sent += std::exchange(socket_->totalSentData, 0);
            traffic.received += std::exchange(socket_->totalReceivedData, 0);
        }
        for (const auto& task : due) task();
    }

    void reconnect() {
        ENetPeer& peer = socket_->peers[0];
        if (peer.state == ENET_PEER_STATE_CONNECTING && sinceConnect_.seconds() > kConnectTimeoutSeconds)
            enet_peer_reset(&peer);
        if (peer.state != ENET_PEER_STATE_DISCONNECTED ||
            (hasTriedToConnect_ && sinceConnect_.seconds() < kSecondsBetweenConnects))
            return;
        enet_host_connect(socket_.get(), &address_, 1, 0);
        hasTriedToConnect_ = true;
        sinceConnect_.restart();
    }

    void dropTimedOut() {
        for (const auto& [id, link] : links_) {
            if ((link.trusted && !link.closing) || link.age.seconds() < kHandshakeSeconds) continue;
            enet_peer_disconnect_now(link.peer, 0);
            forget(id);
            return;
        }
    }

    void forget(PeerId id) {
        if (links_.at(id).trusted) report(Event::Kind::Left, id, addressOf(links_.at(id)));
        const std::scoped_lock lock(mutex);
        trafficByPeer.erase(id);
        links_.erase(id);
    }

    void service() {
        ENetEvent event{};
        for (int handled = 0;
             handled < 256 && enet_host_service(socket_.get(), &event, handled == 0 ? 4 : 0) > 0; ++handled) {
            const auto found =
                std::ranges::find(links_, event.peer, [](const auto& entry) { return entry.second.peer; });
            if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                if (found != links_.end())
                    receive(found->first,
                            {reinterpret_cast<const char*>(event.packet->data), event.packet->dataLength});
                enet_packet_destroy(event.packet);
                continue;
            }
            if (found != links_.end()) forget(found->first);
            if (event.type == ENET_EVENT_TYPE_CONNECT) open(event.peer);
        }
    }

    void open(ENetPeer* peer) {
        const auto isUntrustedAtSameAddress = [&](const auto& entry) {
            return !entry.second.trusted && entry.second.peer->address.host == peer->address.host;
        };
        if (std::ranges::count_if(links_, isUntrustedAtSameAddress) >= kMaxUntrustedPerAddress)
            return enet_peer_disconnect_now(peer, 0);
        enet_peer_timeout(peer, 0, kShortestTimeoutMs, kLongestTimeoutMs);
        // ENet's throttle is for unreliable traffic; here it would only slow a snapshot on a lossy link.
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        enet_peer_ping_interval(peer, 1000);
        Connection& link = links_.try_emplace(++lastId_, peer, code_).first->second;
        if (!isHost_) sendFrame(link, kHandshake, link.channel.hello());
    }

    void receive(PeerId id, std::string_view packet) {
        Connection& link = links_.at(id);
        if (link.closing || packet.empty()) return;
        const std::string_view content = packet.substr(1);
        try {
            if (isHost_ && !link.packets.tryTake()) throw InputError("too many messages");
            if (packet[0] == kRefusal && !isHost_) throw InputError("{}", printable(content, 300));
            if (packet[0] == kSealed && link.channel.hasKeys()) return receiveSealed(id, link, content);
            if (packet[0] != kHandshake || link.channel.hasKeys())
                throw InputError("a message came out of turn");
            if (isHost_) return sendFrame(link, kHandshake, link.channel.answer(content));
            link.channel.accept(content);
            sendSealed(id, "");
        } catch (const InputError& error) {
            refuse(id, error.what());
        }
    }

    RateLimit& guessesFrom(const Connection& link) {
        const enet_uint32 address = link.peer->address.host;
        if (!guesses_.contains(address))
            std::erase_if(guesses_, [](const auto& entry) { return entry.second.isFull(); });
        return guesses_.try_emplace(address, 2, 20).first->second;
    }

    void receiveSealed(PeerId id, Connection& link, std::string_view sealed) {
        // Each first message is one guess at the code. Only wrong ones use up the allowance.
        const bool isGuess = isHost_ && !link.trusted;
        if (isGuess && !guessesFrom(link).tryTake())
            throw InputError("too many wrong join codes; try again in a moment");
        const std::optional<std::string> fragment = link.channel.open(sealed);
        if (!fragment || fragment->empty())
            throw InputError("{}", link.trusted ? "a message failed authentication" : "wrong join code");
        if (!link.trusted) {
            link.trusted = true;
            if (isGuess) guessesFrom(link).refund();
            if (isHost_) sendSealed(id, "");
            return report(Event::Kind::Joined, id, addressOf(link));
        }
        link.fragments.append(*fragment, 1);
        if (link.fragments.size() > (isHost_ ? kLargestGuestMessage : kLargestSnapshot))
            throw InputError("a message was too large");
        if (fragment->front() == kLastPart)
            report(Event::Kind::Message, id, std::exchange(link.fragments, {}));
        const std::scoped_lock lock(mutex);
        trafficByPeer[id].received += sealed.size();
    }

    bool isHost_;
    ENetAddress address_;
    std::string code_;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> socket_{nullptr, enet_host_destroy};
    std::map<PeerId, Connection> links_;
    PeerId lastId_ = 0;
    std::map<enet_uint32, RateLimit> guesses_;  ///< Keyed by IP address.
    Stopwatch sinceConnect_;
    bool hasTriedToConnect_ = false;
    std::vector<std::function<void()>> tasks_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

Transport::Transport(Role role, const Endpoint& endpoint, const std::string& code)
    : worker_(std::make_unique<Worker>(role, endpoint, code)) {}

Transport::~Transport() = default;

void Transport::send(std::vector<PeerId> peers, std::function<std::string()> write) {
    if (peers.empty()) return;
    worker_->post([worker = worker_.get(), peers = std::move(peers), write = std::move(write)] {
        try {
            const std::string message = write();
            for (const PeerId peer : peers) worker->sendSealed(peer, message);
        } catch (const std::exception& error) {
            for (const PeerId peer : peers) worker->refuse(peer, error.what());
        }
    });
}

void Transport::drop(PeerId peer, const std::string& reason) {
    worker_->post([worker = worker_.get(), peer, reason] { worker->refuse(peer, reason); });
}

std::vector<Transport::Event> Transport::events() {
    const std::scoped_lock lock(worker_->mutex);
    return std::exchange(worker_->events, {});
}

Endpoint Transport::listeningAt() const {
    return worker_->listening;
}

Traffic Transport::traffic() const {
    const std::scoped_lock lock(worker_->mutex);
    return worker_->traffic;
}

Traffic Transport::trafficWith(PeerId peer) const {
    const std::scoped_lock lock(worker_->mutex);
    const auto found = worker_->trafficByPeer.find(peer);
    return found == worker_->trafficByPeer.end() ? Traffic{} : found->second;
}

}  // namespace murmur::net
