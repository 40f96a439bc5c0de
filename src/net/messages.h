#pragma once

// What a host and a guest say once they share keys. docs/network.md describes the protocol.

#include "recording/recording.h"

namespace murmur::net {

/// The run at a tick: for a guest that joins, differs or is too far behind.
struct Welcome {
    std::uint64_t tick = 0;
    bool viewOnly = false;
    std::shared_ptr<const Snapshot> snapshot;
};

/// What a LogWriter took.
struct Log {
    std::string entries;
};

/// The run stops at this tick.
struct Ending {
    std::uint64_t tick = 0;
};

/// Why a guest's command was not carried out.
struct Declined {
    std::string reason;
};

using HostMessage = std::variant<Welcome, Log, Ending, Declined>;

enum class Sync : std::uint8_t { Joining, InStep, Differs, Behind, Finished };

/// Sent every second, and at once when `sync` changes. Differs and Behind ask for a new Welcome.
struct Status {
    std::uint64_t tick = 0;
    std::uint32_t welcomes = 0;  ///< How many it has had, so that an old request is not answered twice.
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
/// These throw InputError.
HostMessage decodeHostMessage(std::string_view bytes);
GuestMessage decodeGuestMessage(std::string_view bytes);

/// Throws InputError unless a guest may ask for this. No command that names a file is allowed.
void requireAllowedForGuest(const Command& command);

}  // namespace murmur::net
