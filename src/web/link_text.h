#pragma once

// A link's fragment is "1", for this format, and then its text as a zlib stream in URL-safe Base64.

#include <string>
#include <string_view>

namespace murmur::web {

constexpr std::size_t kLongestLinkText = 128 << 10;
constexpr std::size_t kLongestFragment = 32'000;

std::string fragmentOf(std::string_view text);
/// Throws InputError if the fragment is damaged, or if it or its text is too long.
std::string textOfFragment(std::string_view fragment);

}  // namespace murmur::web
