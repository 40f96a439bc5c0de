#include "net/secure_channel.h"

#include <sodium.h>

#include "base/bytes.h"
#include "base/text.h"
#include "step/step_inputs.h"

namespace murmur::net {
namespace {

constexpr std::string_view kMagic = "MURM";
constexpr std::size_t kSaltBytes = 16;
constexpr std::size_t kPointBytes = crypto_core_ristretto255_BYTES;
constexpr std::size_t kTagBytes = crypto_aead_chacha20poly1305_ABYTES;

const unsigned char* bytesOf(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* bytesIn(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

std::string digestOf(std::initializer_list<std::string_view> parts) {
    ByteWriter all;
    for (const std::string_view part : parts) all.putArray(part);
    std::string digest(crypto_hash_sha512_BYTES, '\0');
    crypto_hash_sha512(bytesIn(digest), bytesOf(all.bytes), all.bytes.size());
    return digest;
}

void startSodium() {
    if (sodium_init() < 0) throw RunError("libsodium cannot start");
}

}  // namespace

SecureChannel::SecureChannel(std::string_view code) : code_(trimmed(code)) {
    startSodium();
    crypto_core_ristretto255_scalar_random(secret_.data());
}

std::string SecureChannel::ownPoint(std::string_view salt) {
    Key generator{};
    crypto_core_ristretto255_from_hash(generator.data(),
                                       bytesOf(digestOf({"murmur generator", code_, salt})));
    std::string point(kPointBytes, '\0');
    if (crypto_scalarmult_ristretto255(bytesIn(point), secret_.data(), generator.data()) != 0)
        throw RunError("the key exchange failed");
    return point;
}

void SecureChannel::deriveKeys(std::string_view theirPoint, const std::string& transcript, bool isHost) {
    std::string shared(kPointBytes, '\0');
    if (theirPoint.size() != kPointBytes ||
        crypto_scalarmult_ristretto255(bytesIn(shared), secret_.data(), bytesOf(theirPoint)) != 0) {
        throw InputError("the key exchange was not valid");
    }
    const std::string keys = digestOf({"murmur keys", shared, transcript});
    std::copy_n(keys.begin(), 32, (isHost ? sendKey_ : receiveKey_).begin());
    std::copy_n(keys.begin() + 32, 32, (isHost ? receiveKey_ : sendKey_).begin());
    hasKeys_ = true;
}

std::string SecureChannel::hello() {
    ByteWriter out{std::string(kMagic)};
    out.put(kProtocolVersion);
    out.put(kRulesVersion);
    std::string salt(kSaltBytes, '\0');
    randombytes_buf(salt.data(), salt.size());
    return hello_ = out.bytes + salt + ownPoint(salt);
}

std::string SecureChannel::answer(std::string_view hello) {
    if (!hello.starts_with(kMagic))
        throw InputError("this is a murmur host, and that was not a murmur guest's greeting");
    ByteReader in(hello.substr(kMagic.size()));
    const auto protocol = in.get<std::uint16_t>();
    const auto rules = in.get<std::uint16_t>();
    if (protocol != kProtocolVersion || rules != kRulesVersion) {
        throw InputError(
            "the host has protocol {} and rules {}, and the guest protocol {} and rules {}; run the same "
            "murmur on both",
            kProtocolVersion, kRulesVersion, protocol, rules);
    }
    std::string point = ownPoint(in.take(kSaltBytes));
    deriveKeys(in.rest(), std::string(hello) + point, true);
    return point;
}

void SecureChannel::accept(std::string_view answer) {
    deriveKeys(answer, hello_ + std::string(answer), false);
}

std::string SecureChannel::seal(std::string_view message) {
    ByteWriter nonce;
    nonce.put(sent_++);
    std::string sealed(message.size() + kTagBytes, '\0');
    crypto_aead_chacha20poly1305_encrypt(bytesIn(sealed), nullptr, bytesOf(message), message.size(), nullptr,
                                         0, nullptr, bytesOf(nonce.bytes), sendKey_.data());
    return sealed;
}

std::optional<std::string> SecureChannel::open(std::string_view sealed) {
    if (!hasKeys_ || sealed.size() < kTagBytes) return std::nullopt;
    ByteWriter nonce;
    nonce.put(received_);
    std::string message(sealed.size() - kTagBytes, '\0');
    if (crypto_aead_chacha20poly1305_decrypt(bytesIn(message), nullptr, nullptr, bytesOf(sealed),
                                             sealed.size(), nullptr, 0, bytesOf(nonce.bytes),
                                             receiveKey_.data()) != 0) {
        return std::nullopt;
    }
    ++received_;
    return message;
}

std::string makeJoinCode() {
    constexpr std::string_view kSymbols = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    startSodium();
    std::string code;
    for (int i = 0; i < 8; ++i) code += kSymbols[randombytes_uniform(kSymbols.size())];
    return code.insert(4, "-");
}

}  // namespace murmur::net
