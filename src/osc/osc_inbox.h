#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "base/stopwatch.h"
#include "osc/osc_packet.h"
#include "osc/udp_socket.h"
#include "sim/commands.h"

namespace murmur {

/// An OSC message that is addressed to murmur.
struct Cue {
    std::string name;         ///< A key's path, or a verb such as "restart".
    bool isOnSlider = false;  ///< Its numbers run from 0 to 1.
    std::vector<Value> arguments;
    std::uint64_t arrival = 0;  ///< Later cues have higher numbers.

    [[nodiscard]] bool isVerb() const {
        return name == "preset" || name == "restart" || name == "surprise" || name == "spawn" ||
               name == "pause" || name == "next";
    }
};

/// Listens on its own thread, so that a slow frame loses nothing, and keeps only the latest cue for each key.
/// Its memory use is bounded, however much arrives.
class OscInbox : NonCopyable {
public:
    /// Throws RunError if it cannot listen there.
    explicit OscInbox(const net::Endpoint& address);
    ~OscInbox();

    /// Removes and returns the waiting cues, in order of arrival.
    std::vector<Cue> take();
    /// Requeues a cue that was taken but must wait. A later cue for the same key replaces it.
    void putBack(const Cue& cue);
    /// Returns and clears the reason why the last packet was rejected. It is empty if none was.
    std::string takeComplaint();

    [[nodiscard]] net::Endpoint address() const { return socket_.address(); }
    [[nodiscard]] std::uint64_t received() const { return received_; }

private:
    void listen();
    void admit(net::OscMessage message);
    bool isRepeat(const Cue& cue);

    net::UdpSocket socket_;
    /// Holds each button's last value and its age. Only the listening thread uses it.
    std::map<std::string, std::pair<std::optional<Value>, Stopwatch>> lastReceived_;
    std::mutex mutex_;
    std::map<std::string, Cue> waiting_;
    std::map<std::string, std::size_t> waitingOfKind_;
    std::string complaint_;
    std::atomic<std::uint64_t> received_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

/// Translates a cue that names a key. `opened`, the scene as it was opened, sets the sliders' ranges.
SetValues settingOf(const Cue& cue, const Scene& scene, const Scene& opened);
/// The cue's numbers are the count, the position and the species. Trailing ones may be omitted.
Spawn spawnOf(const Cue& cue, const Scene& scene);
/// Returns the loadSource() argument for the scene that the cue names or numbers. A sender can never choose
/// an arbitrary file.
std::string presetOf(const Cue& cue);
/// Returns the loadSource() argument for the next scene in the picker, or else for the first.
std::string presetAfter(const std::string& name);
/// Returns whether the flock is paused after this cue. A cue without a value toggles the pause.
bool pausesBy(const Cue& cue, bool isPaused);

}  // namespace murmur
