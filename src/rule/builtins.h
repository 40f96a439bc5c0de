#pragma once

#include <span>

#include "rule/graph.h"

namespace murmur::rule {

/// Describes a built-in function of the rule language.
struct Builtin {
    using Arguments = std::vector<Numbers>;

    std::string_view name;
    /// The signature has a letter for the result, and then one for each parameter:
    ///   g  a float, vec2 or vec3, the same throughout     s  that type, or a float
    ///   f  a float     b  a bool     3  a vec3     w  a vector with the world's dimensions
    ///   n  a number that is known at compile time
    std::string_view signature;
    bool takesInts;  ///< Ints may replace every g and s, and then the result is an int.
    std::string_view example;
    Numbers (*lower)(Graph&, const Arguments&);
};

/// Returns all built-in functions. An overloaded name has several entries.
std::span<const Builtin> builtins();

/// Returns `vector`, shortened to `maximum` if it is longer.
Numbers limited(Graph& graph, const Numbers& vector, Node maximum);

}  // namespace murmur::rule
