#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace murmur::net {

constexpr std::uint16_t kProtocolVersion = 2;

/// Turns a join code into keys, and seals messages with them. The exchange follows CPace (Haase and
/// Labrique, 2019): each side sends a secret multiple of a point derived from the code, so a listener
/// cannot test guesses, and a peer can test only one for each connection.
class SecureChannel {
public:
    explicit SecureChannel(std::string_view code);

    /// The guest's first message.
    std::string hello();
    /// The host's answer to it. Throws InputError, with words for the guest, if it cannot be accepted.
    std::string answer(std::string_view hello);
    /// The guest takes that answer. Throws InputError.
    void accept(std::string_view answer);

    [[nodiscard]] bool hasKeys() const { return hasKeys_; }
    std::string seal(std::string_view message);
    /// Nothing if the other side has another code, or the message was changed, repeated or reordered.
    std::optional<std::string> open(std::string_view sealed);

private:
    using Key = std::array<unsigned char, 32>;

    std::string ownPoint(std::string_view salt);
    void deriveKeys(std::string_view theirPoint, const std::string& transcript, bool isHost);

    std::string code_;
    std::string hello_;
    Key secret_{};
    Key sendKey_{};
    Key receiveKey_{};
    std::uint64_t sent_ = 0;
    std::uint64_t received_ = 0;
    bool hasKeys_ = false;
};

/// Such as "7KQM-X2PD": 40 random bits that are easy to read aloud.
std::string makeJoinCode();

}  // namespace murmur::net
