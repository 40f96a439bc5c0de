#pragma once

#include <span>

#include "rule/graph.h"

namespace murmur::rule {

/// A function that every rule has.
struct Builtin {
    using Arguments = std::vector<Numbers>;

    std::string_view name;
    /// A letter for the result, and then one for each parameter:
    ///   g  a float, vec2 or vec3, the same throughout     s  that type, or a float
    ///   f  a float     b  a bool     3  a vec3     w  a vector of the world
    ///   n  a number that is known before the run
    std::string_view signature;
    bool takesInts;  ///< In place of all its g and s, and then it gives one.
    std::string_view example;
    Numbers (*lower)(Graph&, const Arguments&);
};

/// A name may have several.
std::span<const Builtin> builtins();

/// `vector`, shortened to `most` if it is longer.
Numbers limited(Graph& graph, const Numbers& vector, Node most);

}  // namespace murmur::rule
