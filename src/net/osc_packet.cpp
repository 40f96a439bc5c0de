#include "net/osc_packet.h"

#include <lo/lo.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace murmur::net {
namespace {

using LoMessage = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

constexpr std::string_view kBundleMark{"#bundle\0", 8};
constexpr std::size_t kTimeTagBytes = 8;
constexpr int kDeepestBundle = 8;

[[noreturn]] void refusePacket() {
    throw InputError("a packet came that is not OSC");
}

/// liblo aligns its arguments to four bytes only, so they are copied out.
template <class Number>
Number numberIn(const void* argument) {
    Number number{};
    std::copy_n(static_cast<const char*>(argument), sizeof number, reinterpret_cast<char*>(&number));
    return number;
}

/// Nothing for an impulse or a nil, which some buttons send.
std::optional<Value> valueOf(char type, const void* argument, std::string_view address) {
    switch (type) {
        case LO_INT32:
            return std::int64_t{numberIn<std::int32_t>(argument)};
        case LO_INT64:
            return numberIn<std::int64_t>(argument);
        case LO_FLOAT:
            // The float nearest 2.1 means 2.1, and not 2.0999999.
            return parseNumber(fmt::format("{}", numberIn<float>(argument))).value_or(NAN);
        case LO_DOUBLE:
            return numberIn<double>(argument);
        case LO_STRING:
        case LO_SYMBOL:
            return std::string(static_cast<const char*>(argument));
        case LO_TRUE:
        case LO_FALSE:
            return type == LO_TRUE;
        case LO_NIL:
        case LO_INFINITUM:
            return std::nullopt;
        default:
            throw InputError("{}: send numbers, text, true or false, and not the type '{}'",
                             printable(address), type);
    }
}

OscMessage decodeMessage(std::string packet) {
    const LoMessage parsed(lo_message_deserialise(packet.data(), packet.size(), nullptr), lo_message_free);
    if (!parsed) refusePacket();
    OscMessage message{packet.substr(0, packet.find('\0')), {}};
    const std::string_view types = lo_message_get_types(parsed.get());
    lo_arg** arguments = lo_message_get_argv(parsed.get());
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (std::optional<Value> value = valueOf(types[index], arguments[index], message.address))
            message.arguments.push_back(std::move(*value));
    }
    return message;
}

/// liblo opens bundles only in a server of its own, and those listen on every interface.
void unpack(std::string_view packet, int depth, std::vector<OscMessage>& messages) {
    if (!packet.starts_with(kBundleMark)) return messages.push_back(decodeMessage(std::string(packet)));
    if (depth == kDeepestBundle || packet.size() < kBundleMark.size() + kTimeTagBytes) refusePacket();
    packet.remove_prefix(kBundleMark.size() + kTimeTagBytes);
    while (!packet.empty()) {
        std::size_t size = 0;
        for (const unsigned char byte : packet.substr(0, 4)) size = size << 8 | byte;
        if (packet.size() < 4 + size) refusePacket();
        unpack(packet.substr(4, size), depth + 1, messages);
        packet.remove_prefix(4 + size);
    }
}

}  // namespace

std::vector<OscMessage> decodeOsc(std::string_view packet) {
    std::vector<OscMessage> messages;
    unpack(packet, 0, messages);
    return messages;
}

std::string encodeOsc(const OscMessage& message) {
    const LoMessage built(lo_message_new(), lo_message_free);
    for (const Value& argument : message.arguments) {
        if (const auto* whole = std::get_if<std::int64_t>(&argument)) {
            lo_message_add_int32(built.get(), static_cast<std::int32_t>(*whole));
        } else {
            lo_message_add_float(built.get(), static_cast<float>(std::get<double>(argument)));
        }
    }
    std::string packet(lo_message_length(built.get(), message.address.c_str()), '\0');
    lo_message_serialise(built.get(), message.address.c_str(), packet.data(), nullptr);
    return packet;
}

}  // namespace murmur::net
