#pragma once

#include "base/messages.h"
#include "base/stopwatch.h"
#include "net/messages.h"
#include "net/transport.h"
#include "session/session.h"

namespace murmur::net {

/// Follows a host by running the same steps with the same commands, and never gets ahead of it. View keys
/// that the guest sets stay local, and survive a resync.
class Guest final : public GuestLink {
public:
    /// `ownView` is applied after each snapshot.
    Guest(Simulation& simulation, const Endpoint& endpoint, const std::string& code,
          std::vector<Command> ownView);

    void poll() override;
    void request(const Command& command) override;
    bool step() override;
    /// Steers toward a buffer of a few messages' worth of steps, so the two clocks need not agree.
    [[nodiscard]] double pace() const override;
    [[nodiscard]] bool viewOnly() const override { return viewOnly_; }
    [[nodiscard]] std::vector<StatusLine> status() const override;

    [[nodiscard]] std::uint64_t stepsBuffered() const { return log_.ticks - tick_; }
    [[nodiscard]] Sync sync() const { return sync_; }
    [[nodiscard]] bool hasFlock() const { return hasFlock_; }
    /// Returns the time since the connection was lost, or since the start if there never was one.
    [[nodiscard]] double secondsDisconnected() const { return host_ || ending_ ? 0 : sinceLinked_.seconds(); }
    /// Returns whether the host has ended and left, and this guest cannot reach its last step.
    [[nodiscard]] bool stranded() const {
        return !host_ && ending_ && sync_ != Sync::InStep && sync_ != Sync::Finished;
    }
    [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }
    [[nodiscard]] Traffic traffic() const { return transport_.traffic(); }
    [[nodiscard]] std::uint64_t resyncs() const { return resyncs_; }

private:
    void handle(const Transport::Event& event);
    void takeWelcome(const Welcome& welcome);
    void askForSnapshotIfLeftBehind();
    void applyDueEntries();
    void applyFromHost(const Command& command);
    void restoreOwnView(const SetValues& camera);
    void enter(Sync sync, const std::string& why = "");
    void send(const GuestMessage& message);
    void sendStatus();

    Simulation& simulation_;
    Endpoint endpoint_;
    std::vector<Command> ownView_;
    Notify notify_;
    Transport transport_;
    std::optional<Transport::PeerId> host_;
    Stopwatch sinceLinked_;

    Recording log_;  ///< The entries still to apply; `ticks` is how far the host has got.
    std::uint64_t tick_ = 0;
    std::optional<std::uint64_t> ending_;
    Sync sync_ = Sync::Joining;
    bool hasFlock_ = false;
    bool viewOnly_ = false;
    std::uint32_t welcomes_ = 0;
    std::uint64_t resyncs_ = 0;
    Stopwatch sinceSyncChanged_;
    double secondsForWelcome_ = 0;  ///< How long the last snapshot took to arrive.
    Stopwatch sinceKeptUp_;
    std::uint64_t bufferedWhenKeptUp_ = 0;
    Stopwatch sinceStatus_;

    Requests waiting_;
    Stopwatch sinceRequests_;
};

/// Makes the session a guest. The result lives as long as the session.
Guest& join(Session& session, const Endpoint& endpoint, const std::string& code,
            std::vector<Command> ownView);

}  // namespace murmur::net
