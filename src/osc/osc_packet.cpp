#include "osc/osc_packet.h"

#include <bit>
#include <cmath>

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"

namespace murmur::net {
namespace {

constexpr std::string_view kBundleMark{"#bundle\0", 8};
constexpr std::size_t kTimeTagBytes = 8;
constexpr int kDeepestBundle = 8;

[[noreturn]] void refusePacket() {
    throw InputError("a packet came that is not OSC");
}

/// A string ends in one to four zero bytes, which pad it to a multiple of four.
std::size_t paddedSize(std::string_view text) {
    return text.size() / 4 * 4 + 4;
}

std::string_view takeBytes(std::string_view& packet, std::size_t size) {
    if (size > packet.size()) refusePacket();
    const std::string_view bytes = packet.substr(0, size);
    packet.remove_prefix(size);
    return bytes;
}

template <class Bits>
Bits takeBigEndian(std::string_view& packet) {
    return bigEndianAt<Bits>(takeBytes(packet, sizeof(Bits)), 0);
}

std::string takeText(std::string_view& packet) {
    std::string text(packet.substr(0, packet.find('\0')));
    takeBytes(packet, paddedSize(text));
    return text;
}

/// Returns nothing for an impulse or a nil, which some buttons send, or for the brackets around an array.
std::optional<Value> takeValue(char type, std::string_view& packet, std::string_view address) {
    switch (type) {
        case 'i':
            return std::int64_t{static_cast<std::int32_t>(takeBigEndian<std::uint32_t>(packet))};
        case 'h':
            return static_cast<std::int64_t>(takeBigEndian<std::uint64_t>(packet));
        case 'f':
            // The float nearest 2.1 means 2.1, and not 2.0999999.
            return parseNumber(fmt::format("{}", std::bit_cast<float>(takeBigEndian<std::uint32_t>(packet))))
                .value_or(NAN);
        case 'd':
            return std::bit_cast<double>(takeBigEndian<std::uint64_t>(packet));
        case 's':
        case 'S':
            return takeText(packet);
        case 'r':
            return fmt::format("#{:06x}", takeBigEndian<std::uint32_t>(packet) >> 8);
        case 'T':
        case 'F':
            return type == 'T';
        case 'N':
        case 'I':
        case '[':
        case ']':
            return std::nullopt;
        default:
            throw InputError("{}: send numbers, text, colours, true or false, and not the type '{}'",
                             printable(address), printable({&type, 1}));
    }
}

OscMessage decodeMessage(std::string_view packet) {
    OscMessage message{takeText(packet), {}};
    // Older senders leave out the type tags.
    if (packet.empty() && message.address.starts_with('/')) return message;
    const std::string types = takeText(packet);
    if (!types.starts_with(',')) refusePacket();
    for (const char type : types.substr(1)) {
        if (std::optional<Value> value = takeValue(type, packet, message.address))
            message.arguments.push_back(std::move(*value));
    }
    if (!packet.empty()) refusePacket();
    return message;
}

void unpack(std::string_view packet, int depth, std::vector<OscMessage>& messages, const Notify& complain) {
    if (!packet.starts_with(kBundleMark)) return messages.push_back(decodeMessage(packet));
    if (depth == kDeepestBundle) refusePacket();
    takeBytes(packet, kBundleMark.size() + kTimeTagBytes);
    while (!packet.empty()) {
        const auto size = takeBigEndian<std::uint32_t>(packet);
        const std::string_view part = takeBytes(packet, size);
        attempt(complain, [&] { unpack(part, depth + 1, messages, complain); });
    }
}

std::string padded(std::string text) {
    text.resize(paddedSize(text));
    return text;
}

}  // namespace

std::vector<OscMessage> decodeOsc(std::string_view packet, const Notify& complain) {
    std::vector<OscMessage> messages;
    unpack(packet, 0, messages, complain);
    return messages;
}

std::string encodeOsc(const OscMessage& message) {
    std::string types = ",";
    std::string words;
    for (const Value& argument : message.arguments) {
        const auto* whole = std::get_if<std::int64_t>(&argument);
        types += whole != nullptr ? 'i' : 'f';
        const auto bits = whole != nullptr
                              ? static_cast<std::uint32_t>(*whole)
                              : std::bit_cast<std::uint32_t>(static_cast<float>(std::get<double>(argument)));
        for (const int shift : {24, 16, 8, 0}) words += static_cast<char>(bits >> shift);
    }
    return padded(message.address) + padded(types) + words;
}

}  // namespace murmur::net
