#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace murmur::rule {

/// Returns what to write in place of a GLSL word that rules lack, or an empty string for any other word.
std::string_view adviceOn(std::string_view word);

/// Returns the error message for an unknown name. It gives the advice for that word, or else suggests the
/// closest of `known`. `kind` is "name", "type" or "function".
std::string unknownWord(std::string_view kind, std::string_view word, const std::vector<std::string>& known);

}  // namespace murmur::rule
