#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"

namespace murmur {

static_assert(std::endian::native == std::endian::little,
              "files and messages hold numbers as they are in memory");

/// The format version of .flock files, and of the encodings that network messages share with them.
constexpr std::uint32_t kFormatVersion = 2;

class ByteWriter {
public:
    template <class Number>
    requires std::is_arithmetic_v<Number>
    void put(Number number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); }

    /// Writes a variable-length integer: seven bits per byte, low bits first.
    void putCount(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) put(static_cast<std::uint8_t>(count | 0x80));
        put(static_cast<std::uint8_t>(count));
    }

    /// Writes the length, followed by that many numbers or characters.
    template <class Array>
    void putArray(const Array& array) {
        putCount(array.size());
        if (!array.empty())
            bytes.append(reinterpret_cast<const char*>(array.data()), array.size() * sizeof(array[0]));
    }

    std::string bytes;
};

/// Never reads past the end of its input, or allocates more than the input could hold. Throws InputError.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::uint32_t version = kFormatVersion)
        : rest_(bytes), version_(version) {}

    /// Returns the format version that the bytes were written in.
    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] bool done() const { return rest_.empty(); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size())
            throw InputError("it claims {} more bytes where there are {}", size, rest_.size());
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class Number>
    Number get() {
        Number number;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    bool getFlag() { return get<std::uint8_t>() != 0; }

    std::uint64_t getCount(std::uint64_t limit = INT64_MAX) {
        std::uint64_t count = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            const auto byte = get<std::uint8_t>();
            count |= std::uint64_t{byte & 0x7FU} << shift;
            if (count > limit) break;
            if (byte < 0x80) return count;
        }
        throw InputError("it claims a count of {} or more, where the limit is {}", count, limit);
    }

    std::uint32_t getSmallCount(std::uint32_t limit) { return static_cast<std::uint32_t>(getCount(limit)); }
    /// Reads a length, and returns a reader over that many following bytes.
    ByteReader getPart() { return ByteReader(take(getCount()), version_); }
    std::string getText() { return std::string(take(getCount())); }

    template <class Number>
    std::vector<Number> getArray() {
        const std::string_view bytes = take(getCount(INT64_MAX / sizeof(Number)) * sizeof(Number));
        std::vector<Number> array(bytes.size() / sizeof(Number));
        if (!array.empty()) std::memcpy(array.data(), bytes.data(), bytes.size());
        return array;
    }

private:
    std::string_view rest_;
    std::uint32_t version_;
};

/// Reads a big-endian number, as PNG, QuickTime and OSC store them.
template <class Bits = std::uint32_t>
Bits bigEndianAt(std::string_view bytes, std::size_t at) {
    Bits number = 0;
    for (const char byte : bytes.substr(at, sizeof number))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

}  // namespace murmur
