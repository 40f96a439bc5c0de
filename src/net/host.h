#pragma once

#include "base/messages.h"
#include "net/messages.h"
#include "net/rate_limit.h"
#include "net/transport.h"
#include "recording/command_log.h"
#include "session/session.h"

namespace murmur::net {

struct HostOptions {
    Endpoint endpoint;
    std::string code;
    bool viewOnly = false;
};

/// Shares a simulation by sending guests each command and the current tick. It never waits for them.
class Host final : public HostLink {
public:
    struct GuestState {
        std::string address;
        Status status;
        std::uint64_t lag = 0;  ///< In steps, as of the guest's last report.
        double bytesPerSecond = 0;
        std::uint32_t welcomes = 0;
        std::uint64_t bytesAtReport = 0;
        Stopwatch sinceReport;
        Stopwatch sinceWelcome;
        RateLimit commands{150, 300};
        /// Commands that rebuild the flock or its maps cost the host far more than the rest.
        RateLimit costlyCommands{30, 60};
        RateLimit complaints{1, 3};
    };

    Host(Simulation& simulation, const HostOptions& options);

    void noteCommand(const Command& command) override;
    void noteStep() override { log_.noteSteps(1); }
    void poll(const std::function<void(const Command&)>& carryOut) override;
    void end() override;
    [[nodiscard]] std::vector<StatusLine> status() const override;

    [[nodiscard]] bool allFinished() const;

    [[nodiscard]] const std::map<Transport::PeerId, GuestState>& guests() const { return guests_; }
    [[nodiscard]] const Transport& transport() const { return transport_; }
    [[nodiscard]] std::uint64_t resyncs() const { return resyncs_; }

private:
    void handle(const Transport::Event& event, const std::function<void(const Command&)>& carryOut);
    void takeStatus(GuestState& guest, Transport::PeerId id, const Status& status);
    void takeRequest(GuestState& guest, Transport::PeerId id, const Command& command,
                     const std::function<void(const Command&)>& carryOut);
    void welcomeThoseWaiting();
    void flush();
    void send(std::vector<Transport::PeerId> peers, HostMessage message);
    [[nodiscard]] std::vector<Transport::PeerId> welcomed() const;

    Simulation& simulation_;
    HostOptions options_;
    Notify notify_;
    Transport transport_;
    std::map<Transport::PeerId, GuestState> guests_;
    LogWriter log_;
    Stopwatch sinceFlush_;
    Stopwatch sinceHash_;
    bool ended_ = false;
    std::uint64_t resyncs_ = 0;
};

/// Makes the session a host. The result lives until the session opens a replay or ends.
Host& startHosting(Session& session, const HostOptions& options);

}  // namespace murmur::net
