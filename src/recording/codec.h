#pragma once

// The binary forms that .flock files and network messages share; docs/formats.md describes them. What is
// decoded has passed the same checks as a scene file. Keys go by name, so the table may grow.

#include "base/bytes.h"
#include "sim/simulation.h"

namespace murmur {

void encode(ByteWriter& out, const Command& command);
Command decodeCommand(ByteReader& in);

void encode(ByteWriter& whole, const Snapshot& snapshot);
Snapshot decodeSnapshot(ByteReader& in);

/// More than any snapshot that the limits allow.
constexpr std::size_t kLargestSnapshot = std::size_t{2} << 30;

}  // namespace murmur
