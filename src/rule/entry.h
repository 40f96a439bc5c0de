#pragma once

#include "rule/gathering.h"
#include "rule/lowering.h"

namespace murmur::rule {

/// The order decides each role's random draws, so a new one goes last.
enum class Role : std::uint32_t { Reach, Gather, Respond, Start, Paint, Tally, StartCell, Update, PaintCell };

/// Lowers one entry point into a graph of its own, which starts with the rule's globals.
class Entry {
public:
    Entry(const Checked& rule, Role role);

    Listing reach(const Function& function);
    /// Returns what gather or tally leaves in its first parameter.
    Numbers accumulate(const Function& function);
    Listing tally(const Function& function);
    Listing start(const Function& function);
    /// Fills in the listings of respond and of its claims. `gathering` is null if there is no gather.
    Acts respond(const Function& function, const Gathering* gathering, Listings& listings);
    Listing paint(const Function* color, const Function* size);
    /// Lowers a cell's start or update.
    Listing changeCell(const Function& function);
    Listing paintCell(const Function& color);

    [[nodiscard]] bool changes(const Variable& global) const;
    /// Returns whether the function seems to expect an earlier call's value. It then either leaves the global
    /// alone, or advances it as a clock or a seed, to a value that is the same for every boid.
    [[nodiscard]] bool expectsToLast(const Variable& global) const;
    [[nodiscard]] const std::vector<Mistake>& notices() const { return lowering_.draws.notices; }

    Graph graph;
    std::vector<Uniform> uniforms;
    std::size_t uniformWords = 1;

private:
    Numbers call(const Function& function, std::vector<Lowering::Argument> arguments);
    Numbers changeBoid(const Function& function, const Gathering* gathering);
    Numbers resultsOfBoid(const Numbers& boid, std::uint32_t first);
    [[nodiscard]] bool addsVelocity(Node coordinate, Node velocity) const;
    Numbers vector(Op op);
    Numbers stored(const Type* type, Op real, Op whole, std::size_t first = 0);
    Numbers self();
    Numbers other();
    Numbers valueOf(const Variable& global);
    void requireFitForKey(const Variable& uniform) const;
    Listing finish(const Function& function, const Numbers& results);
    Listing finishWith(const Function& function, const Numbers& values);

    const Checked& rule_;
    Lowering lowering_;
    Numbers changed_;
};

/// Returns the listing, or throws Mistake if it would take a driver too long to compile.
Listing affordable(const Function& function, Listing listing);

}  // namespace murmur::rule
