#pragma once

#include "io/flock_file.h"
#include "io/source.h"
#include "net/guest.h"
#include "net/host.h"
#include "session/timeline.h"

namespace murmur {

/// A live simulation and whoever drives or follows it: a recorder, a replay, guests, or a host. All
/// commands and steps go through here, so that none of them misses one.
class Session {
public:
    Session(const Source& source, std::unique_ptr<Backend> backend, const Audience& audience);

    void open(const Source& source);
    void startHosting(const net::HostOptions& options);
    void join(const net::Endpoint& endpoint, const std::string& code, std::vector<Command> ownView);
    void startRecording(const OutputPath& path);
    /// Gives the finished file, if there was a recording.
    std::optional<Path> stopRecording();
    /// Finishes the recording and tells the guests, as far as it can; also after a failure.
    void close();
    /// Leaves a replay, and carries on live from where it stands.
    void takeOver() { timeline_.reset(); }

    /// Throws InputError if it is not allowed.
    void submit(const Command& command);
    /// False if there is no step to take yet, or any more.
    bool step();
    /// Call often, even when paused.
    void poll();
    [[nodiscard]] double stepsPerSecond() const;

    [[nodiscard]] Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }
    /// Whether a write error has ended a recording early.
    [[nodiscard]] bool lostRecording() const { return lostRecording_; }
    /// Each is null unless it is there.
    [[nodiscard]] const Recorder* recorder() const { return recorder_.get(); }
    [[nodiscard]] Timeline* timeline() const { return timeline_.get(); }
    [[nodiscard]] net::Host* host() const { return host_.get(); }
    [[nodiscard]] net::Guest* guest() const { return guest_.get(); }

private:
    void carryOut(const Command& command);
    template <class Work>
    void record(const Work& work);

    std::unique_ptr<Simulation> simulation_;
    Notify notify_;
    std::unique_ptr<Recorder> recorder_;
    bool lostRecording_ = false;
    std::unique_ptr<Timeline> timeline_;
    std::unique_ptr<net::Host> host_;
    std::unique_ptr<net::Guest> guest_;
};

}  // namespace murmur
