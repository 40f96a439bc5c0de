#include "web/link_text.h"

#include <sodium/utils.h>
#include <zlib.h>

#include "base/error.h"
#include "base/text.h"

namespace murmur::web {
namespace {

constexpr char kFormat = '1';
constexpr int kBase64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

InputError damaged() {
    return InputError("it is damaged, or was cut short when it was copied");
}

}  // namespace

std::string fragmentOf(std::string_view text) {
    uLongf size = compressBound(text.size());
    std::vector<Bytef> bytes(size);
    if (compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
                  Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    std::vector<char> digits(sodium_base64_encoded_len(size, kBase64));
    return kFormat +
           std::string(sodium_bin2base64(digits.data(), digits.size(), bytes.data(), size, kBase64));
}

std::string textOfFragment(std::string_view fragment) {
    if (fragment.size() > kLongestFragment)
        throw InputError("it is longer than {} characters", withCommas(kLongestFragment));
    if (!fragment.starts_with(kFormat))
        throw InputError("what follows its # is not a scene, or is one from a later murmur");
    const std::string_view digits = fragment.substr(1);
    std::vector<Bytef> bytes(fragment.size());
    std::size_t length = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, &length, nullptr,
                          kBase64) != 0)
        throw damaged();

    // The text can grow no larger than its buffer, however well it was compressed.
    std::string text(kLongestLinkText, '\0');
    uLongf size = text.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size, bytes.data(), length);
    if (status == Z_BUF_ERROR && size == text.size())
        throw InputError("its scene is longer than {} KiB", kLongestLinkText >> 10);
    if (status != Z_OK) throw damaged();
    text.resize(size);
    return text;
}

}  // namespace murmur::web
