#pragma once

// The packets of Open Sound Control 1.0.

#include "scene/value.h"

namespace murmur::net {

struct OscMessage {
    std::string address;
    std::vector<Value> arguments;  ///< Numbers, whole numbers, flags and text.
};

/// The messages of a packet, out of any bundles. Time tags are not kept. Throws InputError.
std::vector<OscMessage> decodeOsc(std::string_view packet);
/// Each argument must be a number, which goes as a float, or a whole number, which goes as 32 bits.
std::string encodeOsc(const OscMessage& message);

}  // namespace murmur::net
