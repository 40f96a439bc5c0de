#pragma once

#include "net/rate_limit.h"
#include "osc/osc_inbox.h"
#include "session/session.h"
#include "session/statistics_meter.h"

namespace murmur {

struct OscOptions {
    std::optional<net::Endpoint> listenAt;
    std::optional<net::Endpoint> sendTo;
    Notify announce = ignoreNotice;  ///< Receives a message with the listening address.
};

/// Controls a session from OSC messages, and sends out its statistics. A cue that fails becomes a notice.
class OscRemote final : public RemoteControl {
public:
    /// `playNext` advances the playlist, or returns false if none plays. Throws RunError if listening fails.
    OscRemote(Session& session, const OscOptions& options, std::function<bool()> playNext);

    void advance() override;
    [[nodiscard]] bool listens() const override { return inbox_ != nullptr; }
    [[nodiscard]] std::vector<StatusLine> status() const override;

    /// Returns null unless it is listening.
    [[nodiscard]] const OscInbox* inbox() const { return inbox_.get(); }

private:
    void applyWaiting();
    bool tryTo(const std::function<void()>& work);
    void applyCues(const std::vector<Cue>& cues);
    void applyVerb(const Cue& cue);
    void setTogether(const SetValues& settings);
    void submit(const Command& command);
    void complain(const std::string& text);
    void sendStatistics();

    Session& session_;
    std::function<bool()> playNext_;
    std::unique_ptr<OscInbox> inbox_;
    std::optional<net::Endpoint> sendTo_;
    std::optional<net::UdpSocket> outbox_;
    StatisticsMeter meter_{30};
    std::optional<std::uint64_t> appliedAtTick_;
    Stopwatch sinceApplying_;
    /// Costly cues wait this long after the previous one, so that most of the time is left for stepping.
    double cooldownSeconds_ = 0;
    Stopwatch sinceCostly_;
    net::RateLimit complaints_{1, 10};
    std::string latest_;  ///< The name of the last cue that was applied.
    std::string lastPreset_;
};

}  // namespace murmur
