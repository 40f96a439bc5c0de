#pragma once

#include "sim/simulation.h"

namespace murmur {

/// What happened after a snapshot. A tick counts the steps since then; unlike the step counter, it is not
/// reset by a restart.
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

    /// Returns the entries from `entry` on, as a recording that starts at `tick`.
    [[nodiscard]] Recording from(std::uint64_t tick, std::size_t entry) const {
        Recording rest{{entries.begin() + static_cast<std::ptrdiff_t>(entry), entries.end()}, ticks - tick};
        for (Entry& each : rest.entries) each.tick -= tick;
        return rest;
    }

    /// Appends an entry at the last tick.
    template <class What>
    void add(What what) {
        Entry& entry = entries.emplace_back();
        entry.tick = ticks;
        entry.what.emplace<What>(std::move(what));
    }
};

}  // namespace murmur
