#pragma once

#include "recording/recording.h"

namespace murmur {

/// Plays a recording into a simulation that starts at its snapshot. Past the end, it just steps.
class Playback {
public:
    struct Place {
        std::uint64_t tick;
        std::size_t entry;
    };

    /// With a null recording, it just steps. `place` is as for resumeFrom().
    Playback(Simulation& simulation, std::shared_ptr<const Recording> recording, Place place = {});

    /// Throws RunError if the state differs from a stored hash.
    void step();

    [[nodiscard]] Place place() const { return place_; }
    /// Call this after restoring the simulation to the state that it had at `place`.
    void resumeFrom(Place place);
    [[nodiscard]] std::uint64_t length() const { return recording_ ? recording_->ticks : 0; }
    [[nodiscard]] bool isPlaying() const { return place_.tick < length(); }
    /// Call when the state is saved as a snapshot, which leaves out the rest of the recording.
    void noticeWhatIsLeft(const Notify& notify) const;
    [[nodiscard]] std::uint64_t hashesChecked() const { return hashesChecked_; }

private:
    void applyDueEntries();
    [[nodiscard]] std::string causeOfDifference() const;

    Simulation& simulation_;
    std::shared_ptr<const Recording> recording_;
    Place place_{};
    std::uint64_t hashesChecked_ = 0;
};

/// Applies a viewer's local command, and keeps it in `commands` for applyOwnView().
void changeOwnView(Simulation& simulation, std::vector<Command>& commands, const Command& command);

/// Reapplies a viewer's local commands to a state that was recorded or received. A command that no longer
/// applies is reported as a notice.
void applyOwnView(Simulation& simulation, std::span<const Command> commands);

}  // namespace murmur
