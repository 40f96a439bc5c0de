#pragma once

// The compiler's stages after the lexer, in the order in which they run. Each has a source file of its own.

#include "rule/graph.h"
#include "rule/rule.h"
#include "rule/syntax.h"
#include "rule/types.h"

namespace murmur::rule {

Syntax parse(const std::vector<Token>& tokens);

/// Type-checks the tree and resolves its names. The built-in `world` is stored before the other globals.
void check(Syntax& syntax, const Types& types);

/// Finds the functions that murmur calls, and lowers each with its arguments: boid, neighbour or sums.
Program lowerEntryPoints(const Syntax& syntax, const Types& types, std::string_view text,
                         const std::vector<Comment>& comments);

/// Describes a uniform, taking its slider's range and its help from its comment. `bits` is its initial value.
Uniform describeUniform(const Variable& variable, std::uint32_t bits, std::string_view text,
                        const std::vector<Comment>& comments);

struct Result {
    std::size_t index;
    Node value;
};

/// Orders the steps that the results need, and allocates their registers. With `isOfPairs`, the steps that
/// depend on the pair come last, along with the results.
Listing schedule(const Graph& graph, const std::vector<Result>& results, bool isOfPairs);

enum class Printed { Step, Color };

/// Prints the GLSL functions that shaders/models/rule.glsl or shaders/sim/paint.comp calls. They contain none
/// of the rule's source unless `text` is given, in which case its lines are quoted in comments.
std::string printGlsl(const Program& program, Printed part, std::string_view text = {});

}  // namespace murmur::rule
