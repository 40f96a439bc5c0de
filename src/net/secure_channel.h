#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace murmur::net {

constexpr std::uint16_t kProtocolVersion = 2;

/// Derives keys from a join code, and encrypts and authenticates messages with them. The exchange follows
/// CPace (Haase and Labrique, 2019): each side sends a secret multiple of a point derived from the code, so
/// an eavesdropper cannot test guesses, and a peer can test only one for each connection.
class SecureChannel {
public:
    explicit SecureChannel(std::string_view code);

    /// Returns the guest's first message.
    std::string hello();
    /// Returns the host's answer. Throws InputError, with a message for the guest, to refuse it.
    std::string answer(std::string_view hello);
    /// Completes the exchange on the guest's side. Throws InputError.
    void accept(std::string_view answer);

    [[nodiscard]] bool hasKeys() const { return hasKeys_; }
    std::string seal(std::string_view message);
    /// Returns nothing if the peer has another code, or the message was changed, repeated or reordered.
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

/// Returns a code such as "7KQM-X2PD", which holds 40 random bits and is easy to read aloud.
std::string makeJoinCode();

}  // namespace murmur::net
