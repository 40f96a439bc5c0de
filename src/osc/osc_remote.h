#pragma once

#include "net/rate_limit.h"
#include "osc/osc_inbox.h"
#include "session/session.h"
#include "session/statistics_meter.h"

namespace murmur {

struct OscOptions {
    std::optional<net::Endpoint> listenAt;
    std::optional<net::Endpoint> sendTo;
    Notify announce = ignoreNotice;  ///< Hears where it listens.
};

/// Plays a session from OSC messages, and sends its statistics out. What it cannot do becomes a notice.
class OscRemote final : public RemoteControl {
public:
    /// Throws RunError if it cannot listen.
    /// `playNext` goes on in the playlist, and returns false if none is playing.
    OscRemote(Session& session, const OscOptions& options, std::function<bool()> playNext);

    void advance() override;
    [[nodiscard]] bool listens() const override { return inbox_ != nullptr; }
    [[nodiscard]] std::vector<StatusLine> status() const override;

    /// Null unless it listens.
    [[nodiscard]] const OscInbox* inbox() const { return inbox_.get(); }

private:
    void obeyWaiting();
    bool tryTo(const std::function<void()>& work);
    void obey(const std::vector<Cue>& cues);
    void obeyVerb(const Cue& cue);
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
    std::optional<std::uint64_t> obeyedAtTick_;
    Stopwatch sinceObeying_;
    /// Cues that rebuild something wait until then, so that the flock keeps most of the time.
    double restSeconds_ = 0;
    Stopwatch sinceCostly_;
    net::RateLimit complaints_{1, 10};
    std::string latest_;  ///< The last cue that was carried out.
    std::string lastPreset_;
};

}  // namespace murmur
