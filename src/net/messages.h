#pragma once

// The messages that a host and a guest exchange after the handshake. docs/network.md has the protocol.

#include "recording/recording.h"

namespace murmur::net {

/// Carries a snapshot at a tick, for a guest that has just joined, has diverged or is too far behind.
struct Welcome {
    std::uint64_t tick = 0;
    bool viewOnly = false;
    std::shared_ptr<const Snapshot> snapshot;
};

/// Carries the output of LogWriter::take().
struct Log {
    std::string entries;
};

/// Announces that the run stops at this tick.
struct Ending {
    std::uint64_t tick = 0;
};

/// Explains why a guest's command was not applied.
struct Declined {
    std::string reason;
};

using HostMessage = std::variant<Welcome, Log, Ending, Declined>;

enum class Sync : std::uint8_t { Joining, InStep, Differs, Behind, Finished };

/// A guest sends this every second, and whenever `sync` changes. Differs and Behind ask for a new Welcome.
struct Status {
    std::uint64_t tick = 0;
    std::uint32_t welcomes = 0;  ///< Counts Welcomes received, so that no request is answered twice.
    Sync sync = Sync::Joining;
    std::string backend;
};

struct Requests {
    std::vector<Command> commands;
};

using GuestMessage = std::variant<Status, Requests>;

constexpr std::size_t kLargestGuestMessage = 8192;
constexpr std::uint32_t kLargestGuestSpawn = 10'000;

std::string encode(const HostMessage& message);
std::string encode(const GuestMessage& message);
/// The decoders throw InputError.
HostMessage decodeHostMessage(std::string_view bytes);
GuestMessage decodeGuestMessage(std::string_view bytes);

/// Throws InputError unless a guest may ask for this. No command that names a file is allowed.
void requireAllowedForGuest(const Command& command);

}  // namespace murmur::net
