#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace murmur {

std::string lowercase(std::string_view text);
/// Removes spaces, tabs, line endings and no-break spaces from both ends.
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Returns whether `word` is in the space-separated list `words`.
bool isAmong(std::string_view word, std::string_view words);
bool hasDigit(std::string_view text);
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// Formats 1048576 as "1,048,576".
std::string withCommas(std::uint64_t number);

/// Formats a count with its noun, as in "1 boid" or "2 boids".
std::string counted(std::uint64_t number, std::string_view noun);

/// Parses all of `text` as a finite number, regardless of the locale.
std::optional<double> parseNumber(std::string_view text);

/// Returns the candidate with the smallest edit distance from `word`.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);

/// Converts UTF-8, or UTF-16 of either byte order, to UTF-8 without a byte-order mark.
std::string decodeText(std::string bytes);

/// Returns the first `count` UTF-8 characters, stopping early at an invalid byte.
std::string_view firstCharacters(std::string_view text, std::size_t count);

/// Returns whether `text` is valid UTF-8 of at most `maxCharacters` characters.
bool isUtf8(std::string_view text, std::size_t maxCharacters);

/// Makes untrusted text safe for a terminal: control characters and invalid UTF-8 become '?', and the text is
/// truncated after `longest` bytes.
std::string printable(std::string_view text, std::size_t longest = 60);

}  // namespace murmur
