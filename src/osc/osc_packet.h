#pragma once

// Encodes and decodes Open Sound Control 1.0 packets.

#include "base/messages.h"
#include "scene/value.h"

namespace murmur::net {

struct OscMessage {
    std::string address;
    std::vector<Value> arguments;  ///< Floats, integers, flags and text. A colour is "#rrggbb".
};

/// Returns a packet's messages, with bundles flattened and time tags dropped. Each message that is skipped in
/// a bundle is reported to `complain`. Throws InputError if the packet as a whole cannot be read.
std::vector<OscMessage> decodeOsc(std::string_view packet, const Notify& complain = ignoreNotice);
/// Each argument must be a double, which is sent as a float, or an integer, which is sent as 32 bits.
std::string encodeOsc(const OscMessage& message);

}  // namespace murmur::net
