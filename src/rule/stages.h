#pragma once

// The compiler's stages after the lexer, in the order in which they run. Each has a source file of its own.

#include "rule/graph.h"
#include "rule/rule.h"
#include "rule/syntax/syntax.h"
#include "rule/types.h"

namespace murmur::rule {

/// Replaces the tokens with those that the directives leave, with their macros expanded.
void preprocess(Lexed& lexed, Mistakes& mistakes);

Syntax parse(const std::vector<Token>& tokens, Mistakes& mistakes);

/// Type-checks the tree and resolves its names. `world` and `PI` are stored before the rule's own globals.
void check(Syntax& syntax, Types& types, Mistakes& mistakes, Edition edition);

/// A rule that has passed the checker.
struct Checked {
    std::string_view text;
    const std::vector<Comment>& comments;
    const Syntax& syntax;
    const Types& types;
    Edition edition;
};

/// A rule in an old .flock file may have a struct Cell for a purpose of its own.
inline bool hasCells(const Checked& rule) {
    return rule.types.cell != nullptr && (rule.edition == Edition::Current || rule.types.callsCellBuiltins);
}

/// Holds the functions that murmur calls. Each is null if the rule lacks it.
struct EntryPoints {
    const Function* reach = nullptr;
    const Function* gather = nullptr;
    const Function* respond = nullptr;
    const Function* start = nullptr;
    const Function* color = nullptr;
    const Function* size = nullptr;
    const Function* tally = nullptr;
    const Function* startCell = nullptr;
    const Function* update = nullptr;
    const Function* cellColor = nullptr;
};
EntryPoints findEntryPoints(const Checked& rule, Mistakes& mistakes);

/// Lowers each entry point with its arguments, and takes it through the remaining stages.
Program lower(const Checked& rule, Mistakes& mistakes);

/// Describes a uniform, taking its slider's range and its help from its comment. `bits` are its initial
/// value.
Uniform describeUniform(const Checked& rule, const Variable& variable, std::vector<std::uint32_t> bits);

/// The effects that a listing must have, by the section that they go in.
struct Effects {
    Numbers ofBoid;
    Numbers ofPair{};
    Numbers ofClosePair{};
};

/// Orders the steps that the effects need, and allocates their registers.
Listing schedule(const Graph& graph, const Effects& effects, bool hasPairs);

/// Takes the guards off the steps that can neither overflow nor underflow in the GPU's lean kernel.
void dropNeedlessGuards(Listing& listing);

/// Returns the steps that read what gather has left, once each.
std::vector<Step> sumsReadBy(const Listing& respond);

/// Prints the GLSL functions that one of the kernels calls. They contain none of the rule's source unless
/// `text` is given, in which case its lines are quoted in comments.
std::string printGlsl(const Program& program, Printed part, std::string_view text = {});

}  // namespace murmur::rule
