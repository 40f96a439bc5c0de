#include "net/host.h"

namespace murmur::net {
namespace {

constexpr double kSecondsBetweenIdleLogs = 0.1;
constexpr double kSecondsBetweenBusyLogs = 0.033;
constexpr double kSecondsBetweenHashes = 1;
constexpr double kSecondsBetweenWelcomes = 1;

bool isCostly(const Command& command) {
    const auto isCheap = [](const Parameter& parameter) { return !parameter.is(mark::Costly); };
    return !std::holds_alternative<Spawn>(command) && !onlySets(command, isCheap);
}

}  // namespace

Host::Host(Simulation& simulation, const HostOptions& options)
    : simulation_(simulation),
      options_(options),
      notify_(simulation.context().notify),
      transport_(Transport::Role::Host, options.endpoint, options.code) {}

void Host::noteCommand(const Command& command) {
    if (!onlySets(command, isCameraKey)) log_.noteCommand(command);
}

void Host::send(std::vector<Transport::PeerId> peers, HostMessage message) {
    transport_.send(std::move(peers), [message = std::move(message)] { return encode(message); });
}

std::vector<Transport::PeerId> Host::welcomed() const {
    std::vector<Transport::PeerId> peers;
    for (const auto& [id, guest] : guests_) {
        if (guest.welcomes > 0) peers.push_back(id);
    }
    return peers;
}

void Host::flush() {
    if (log_.hasNews()) send(welcomed(), Log{log_.take()});
    sinceFlush_.restart();
}

void Host::poll(const std::function<void(const Command&)>& carryOut) {
    for (const Transport::Event& event : transport_.events()) handle(event, carryOut);
    welcomeThoseWaiting();
    if (!guests_.empty() && !ended_ && sinceHash_.seconds() >= kSecondsBetweenHashes) {
        log_.noteHash(simulation_.futureHash());
        sinceHash_.restart();
    }
    if (sinceFlush_.seconds() >= (log_.hasEntries() ? kSecondsBetweenBusyLogs : kSecondsBetweenIdleLogs))
        flush();
}

void Host::handle(const Transport::Event& event, const std::function<void(const Command&)>& carryOut) {
    using Kind = Transport::Event::Kind;
    if (event.kind == Kind::Joined) {
        guests_[event.peer].address = event.text;
        return notify_(fmt::format("{} joined at step {}", event.text, simulation_.stepCount()));
    }
    if (event.kind == Kind::Refused) notify_("refused " + event.text);
    const auto found = guests_.find(event.peer);
    if (found == guests_.end()) return;
    if (event.kind != Kind::Message) {
        if (event.kind == Kind::Left) notify_(found->second.address + " left");
        guests_.erase(found);
        return;
    }
    try {
        const GuestMessage message = decodeGuestMessage(event.text);
        if (const auto* status = std::get_if<Status>(&message))
            return takeStatus(found->second, event.peer, *status);
        for (const Command& command : std::get<Requests>(message).commands)
            takeRequest(found->second, event.peer, command, carryOut);
    } catch (const InputError& error) {
        transport_.drop(event.peer, fmt::format("its message was not valid: {}", error.what()));
    }
}

void Host::takeStatus(GuestState& guest, Transport::PeerId id, const Status& status) {
    guest.status = status;
    guest.lag = log_.ticks() - std::min(status.tick, log_.ticks());
    if (guest.sinceReport.seconds() < 0.5) return;
    const Traffic traffic = transport_.trafficWith(id);
    const std::uint64_t bytes = std::max(traffic.sent + traffic.received, guest.bytesAtReport);
    guest.bytesPerSecond = static_cast<double>(bytes - guest.bytesAtReport) / guest.sinceReport.lapSeconds();
    guest.bytesAtReport = bytes;
}

void Host::takeRequest(GuestState& guest, Transport::PeerId id, const Command& command,
                       const std::function<void(const Command&)>& carryOut) {
    try {
        if (options_.viewOnly) throw InputError("the host lets guests watch only");
        if (ended_) throw InputError("the run has ended");
        if (!guest.commands.tryTake() || (isCostly(command) && !guest.costlyCommands.tryTake()))
            throw InputError("too many commands at once");
        requireAllowedForGuest(command);
        carryOut(command);
    } catch (const std::runtime_error& error) {
        if (guest.complaints.tryTake()) send({id}, Declined{error.what()});
    }
}

void Host::welcomeThoseWaiting() {
    std::vector<Transport::PeerId> waiting;
    for (const auto& [id, guest] : guests_) {
        const Sync sync = guest.status.sync;
        const bool asks = (sync == Sync::Differs || sync == Sync::Behind) &&
                          guest.status.welcomes == guest.welcomes &&
                          guest.sinceWelcome.seconds() >= kSecondsBetweenWelcomes;
        if (guest.welcomes == 0 || asks) waiting.push_back(id);
        if (!asks) continue;
        ++resyncs_;
        notify_(fmt::format("{} {}; resynchronising it from a snapshot", guest.address,
                            sync == Sync::Differs ? "differs" : "fell behind"));
    }
    if (waiting.empty()) return;
    // The log's entries precede the snapshot, so they must be sent first.
    log_.settle();
    flush();
    send(waiting, Welcome{log_.ticks(), options_.viewOnly,
                          std::make_shared<const Snapshot>(log_.startingFrom(simulation_.snapshot()))});
    if (ended_) send(waiting, Ending{log_.ticks()});
    for (const Transport::PeerId id : waiting) {
        ++guests_[id].welcomes;
        guests_[id].sinceWelcome.restart();
    }
}

void Host::end() {
    const auto tellGuests = [&] {
        flush();
        send(welcomed(), Ending{log_.ticks()});
        ended_ = true;
    };
    doAll(
        notify_, [&] { log_.noteHash(simulation_.futureHash()); }, [&] { log_.settle(); }, tellGuests);
}

bool Host::allFinished() const {
    return std::ranges::all_of(guests_,
                               [](const auto& entry) { return entry.second.status.sync == Sync::Finished; });
}

Host& startHosting(Session& session, const HostOptions& options) {
    auto host = std::make_unique<Host>(session.simulation(), options);
    Host& started = *host;
    session.startHosting(std::move(host));
    return started;
}

}  // namespace murmur::net
