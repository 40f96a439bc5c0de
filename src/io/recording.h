#pragma once

#include "sim/simulation.h"

namespace murmur {

/// What happened after a snapshot. A tick is a count of steps since then; unlike the step counter, a
/// restart does not set it back.
struct Recording {
    struct HashCheck {
        std::uint64_t hash = 0;
    };
    /// Why the steps from here on may not replay; see Backend::caveat().
    struct Caveat {
        std::string text;
    };
    struct Entry {
        std::uint64_t tick = 0;
        std::variant<Command, HashCheck, Caveat> what;
    };

    std::vector<Entry> entries;  ///< In the order in which they happened.
    std::uint64_t ticks = 0;

    /// At the end.
    template <class What>
    void add(What what) {
        Entry& entry = entries.emplace_back();
        entry.tick = ticks;
        entry.what.emplace<What>(std::move(what));
    }
};

/// Plays a recording into a simulation that stands at its snapshot. Past the end, it just steps.
class Playback {
public:
    /// With no recording, there are only steps.
    Playback(Simulation& simulation, std::shared_ptr<const Recording> recording);

    /// Throws RunError if the state differs from a stored hash.
    void step();

    struct Place {
        std::uint64_t tick = 0;
        std::size_t entry = 0;
    };
    [[nodiscard]] Place place() const { return place_; }
    /// For a simulation that has been put back to how it was at `place`.
    void resumeFrom(Place place);
    [[nodiscard]] std::uint64_t length() const { return recording_ ? recording_->ticks : 0; }
    [[nodiscard]] std::uint64_t hashesChecked() const { return hashesChecked_; }

private:
    void applyDueEntries();
    [[nodiscard]] std::string causeOfDifference() const;

    Simulation& simulation_;
    std::shared_ptr<const Recording> recording_;
    Place place_;
    std::uint64_t hashesChecked_ = 0;
};

}  // namespace murmur
