#pragma once

// The binary encodings that .flock files and network messages share; see docs/formats.md. Decoded data passes
// the same checks as a scene file. Keys are stored by name, so the parameter table may grow.

#include "base/bytes.h"
#include "sim/simulation.h"

namespace murmur {

void encode(ByteWriter& out, const Command& command);
Command decodeCommand(ByteReader& in);

void encode(ByteWriter& whole, const Snapshot& snapshot);
Snapshot decodeSnapshot(ByteReader& in);

/// This many bytes exceed any snapshot that the limits allow.
constexpr std::size_t kLargestSnapshot = std::size_t{2} << 30;

}  // namespace murmur
