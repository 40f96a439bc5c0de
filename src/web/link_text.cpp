#include "web/link_text.h"

#include <zlib.h>

#include "base/error.h"
#include "base/text.h"

namespace murmur::web {
namespace {

constexpr char kFormat = '1';
constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int kDigitBits = 6;
constexpr int kByteBits = 8;

/// Cuts a run of `from`-bit numbers into `to`-bit ones. Bits that are left over are padded with zeros.
std::string regrouped(std::string_view numbers, int from, int to) {
    std::string groups;
    unsigned bits = 0;
    int held = 0;
    const auto emit = [&](unsigned group) { groups.push_back(static_cast<char>(group & ((1U << to) - 1))); };
    for (const char number : numbers) {
        bits = bits << from | static_cast<unsigned char>(number);
        for (held += from; held >= to; held -= to) emit(bits >> (held - to));
    }
    if (held > 0) emit(bits << (to - held));
    return groups;
}

InputError damaged() {
    return InputError("it is damaged, or was cut short when it was copied");
}

}  // namespace

std::string fragmentOf(std::string_view text) {
    uLongf size = compressBound(text.size());
    std::string bytes(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                  text.size(), Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    bytes.resize(size);
    std::string digits = regrouped(bytes, kByteBits, kDigitBits);
    for (char& digit : digits) digit = kDigits[digit];
    return kFormat + digits;
}

std::string textOfFragment(std::string_view fragment) {
    if (fragment.size() > kLongestFragment)
        throw InputError("it is longer than {} characters", withCommas(kLongestFragment));
    if (!fragment.starts_with(kFormat))
        throw InputError("what follows its # is not a scene, or is one from a later murmur");
    std::string digits(fragment.substr(1));
    for (char& digit : digits) {
        const std::size_t value = kDigits.find(digit);
        if (value == std::string_view::npos) throw damaged();
        digit = static_cast<char>(value);
    }
    const std::string bytes = regrouped(digits, kDigitBits, kByteBits);

    // The text can grow no larger than its buffer, however well it was compressed.
    std::string text(kLongestLinkText, '\0');
    uLongf size = text.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status == Z_BUF_ERROR && size == text.size())
        throw InputError("its scene is longer than {} KiB", kLongestLinkText >> 10);
    if (status != Z_OK) throw damaged();
    text.resize(size);
    return text;
}

}  // namespace murmur::web
