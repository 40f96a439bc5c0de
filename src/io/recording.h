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

}  // namespace murmur
