#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace murmur::rule {

/// What to write in place of a word of GLSL that rules lack; empty for any other word.
std::string_view adviceOn(std::string_view word);

/// For a name that means nothing here: the advice on it, or else the one of `known` that it may stand for.
/// `kind` is "name", "type" or "function".
std::string unknownWord(std::string_view kind, std::string_view word, const std::vector<std::string>& known);

}  // namespace murmur::rule
