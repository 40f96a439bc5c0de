#pragma once

// A recording's entries as bytes. A file's LOGS chunks and a host's messages are both made of these.

#include <deque>

#include "base/bytes.h"
#include "recording/portable_names.h"
#include "recording/recording.h"

namespace murmur {

class LogWriter {
public:
    /// A state for this log to follow, with its files named as the log names them.
    Snapshot startingFrom(Snapshot snapshot);

    void noteCommand(const Command& command);
    /// What is noted after it is held back until it has arrived.
    void noteHash(Future<std::uint64_t> hash);
    void noteCaveat(std::string_view text);
    void noteSteps(std::uint64_t steps) { ticks_ += steps; }
    /// Waits for the hashes. If that throws, the log goes on without them.
    void settle();

    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    [[nodiscard]] bool hasEntries() const { return !ready_.bytes.empty() || !held_.empty(); }
    [[nodiscard]] bool hasNews() const { return hasEntries() || ticks_ > ticksTaken_; }
    /// All since the last call that is not held back, ending with how far that is. Never waits.
    std::string take();

private:
    struct Held {
        std::uint64_t tick;
        Future<std::uint64_t> hash;
        ByteWriter after{};
    };

    ByteWriter& beginEntry(std::uint64_t kind);
    void releaseFirst(std::optional<std::uint64_t> hash);

    PortableNames names_;
    ByteWriter ready_;
    std::deque<Held> held_;
    std::uint64_t ticks_ = 0;
    std::uint64_t ticksTaken_ = 0;
};

/// Adds what one take() gave to `recording`. Throws InputError.
void readLog(ByteReader in, Recording& recording);

}  // namespace murmur
