#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace murmur {

std::string lowercase(std::string_view text);
/// Without spaces, tabs, line ends or no-break spaces at either end.
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// `words` has spaces between them.
bool isAmong(std::string_view word, std::string_view words);
bool hasDigit(std::string_view text);
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// 1048576 as "1,048,576".
std::string withCommas(std::uint64_t number);

/// "1 boid", "2 boids".
std::string counted(std::uint64_t number, std::string_view noun);

/// The whole of `text` as a finite number, in any locale.
std::optional<double> parseNumber(std::string_view text);

/// The candidate that the fewest edits turn `word` into.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);

/// UTF-8 without a byte-order mark, from UTF-8 or UTF-16 of either byte order.
std::string decodeText(std::string bytes);

/// At most this many characters of UTF-8, and nothing past a byte that is not sound.
std::string_view firstCharacters(std::string_view text, std::size_t count);

/// Whether `text` is sound UTF-8 of at most this many characters.
bool isUtf8(std::string_view text, std::size_t mostCharacters);

/// A stranger's text made safe for a terminal: control characters and broken UTF-8 become '?', and it is cut
/// short.
std::string printable(std::string_view text, std::size_t longest = 60);

}  // namespace murmur
