#pragma once

// Encodes a recording's entries as bytes, for a file's LOGS chunks and for a host's messages.

#include <deque>

#include "base/bytes.h"
#include "recording/codec.h"
#include "recording/recording.h"

namespace murmur {

class LogWriter {
public:
    /// Returns the snapshot with its attachments renamed as this log will name them.
    Snapshot startingFrom(Snapshot snapshot);

    void noteCommand(const Command& command);
    /// Later entries are held back until the hash is ready.
    void noteHash(Future<std::uint64_t> hash);
    void noteCaveat(std::string_view text);
    void noteSteps(std::uint64_t steps) { ticks_ += steps; }
    /// Waits for the pending hashes. If that throws, the log continues without them.
    void settle();

    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    [[nodiscard]] bool hasEntries() const { return !ready_.bytes.empty() || !held_.empty(); }
    [[nodiscard]] bool hasNews() const { return hasEntries() || ticks_ > ticksTaken_; }
    /// Returns the new entries that are not held back, followed by the tick that they reach. Never waits.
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

/// Adds the result of one LogWriter::take() to `recording`. Throws InputError.
void readLog(ByteReader in, Recording& recording);

}  // namespace murmur
