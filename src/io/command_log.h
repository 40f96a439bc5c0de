#pragma once

// A recording's entries as bytes. A file's LOGS chunks and a host's messages are both made of these.

#include "io/bytes.h"
#include "io/recording.h"

namespace murmur {

class LogWriter {
public:
    void noteCommand(const Command& command);
    void noteHash(std::uint64_t hash);
    void noteCaveat(std::string_view text);
    void noteStep() { ++ticks_; }

    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    [[nodiscard]] bool hasEntries() const { return !waiting_.bytes.empty(); }
    [[nodiscard]] bool hasNews() const { return hasEntries() || ticks_ > ticksTaken_; }
    /// All since the last call, ending with how far the run has got.
    std::string take();

private:
    ByteWriter waiting_;
    std::uint64_t ticks_ = 0;
    std::uint64_t ticksTaken_ = 0;
};

/// Adds what one take() gave to `recording`. Throws InputError.
void readLog(std::string_view bytes, Recording& recording);

}  // namespace murmur
