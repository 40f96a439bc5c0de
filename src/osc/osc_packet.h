#pragma once

// The packets of Open Sound Control 1.0.

#include "base/messages.h"
#include "scene/value.h"

namespace murmur::net {

struct OscMessage {
    std::string address;
    std::vector<Value> arguments;  ///< Numbers, whole numbers, flags and text; a colour is "#rrggbb".
};

/// The messages of a packet, out of any bundles. Time tags are not kept. `complain` hears of each
/// message of a bundle that is left out. Throws InputError if the packet as a whole cannot be read.
std::vector<OscMessage> decodeOsc(std::string_view packet, const Notify& complain = ignoreNotice);
/// Each argument must be a number, which goes as a float, or a whole number, which goes as 32 bits.
std::string encodeOsc(const OscMessage& message);

}  // namespace murmur::net
