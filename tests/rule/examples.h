#pragma once

#include "support.h"

namespace murmur::test {

/// Compiles `body` as a rule's reach(), which is the one function that can be run without a flock.
inline SharedRule ruleReturning(std::string_view top, std::string_view body) {
    return compileRule(fmt::format("{}\nstruct Sums {{ float unused; }};\nfloat reach() {{ {} }}\n"
                                   "void gather(inout Sums sums, Boid self, Neighbor other) {{}}\n"
                                   "void respond(inout Boid self, Sums sums) {{}}",
                                   top, body),
                       "example");
}

inline std::string ruleWith(std::string_view top, std::string_view gather, std::string_view respond) {
    return fmt::format(
        "uniform float sight = 9.0;\n{}\nstruct Sums {{ vec2 way; float seen; Neighbor nearest; }};\n"
        "float reach() {{ return sight; }}\n"
        "void gather(inout Sums sums, Boid self, Neighbor other) {{\n{}\n}}\n"
        "void respond(inout Boid self, Sums sums) {{\n{}\n}}\n",
        top, gather, respond);
}

}  // namespace murmur::test
