#include "rule/stages.h"

#include <algorithm>

namespace murmur::rule {
namespace {

/// Looks past a change between int and uint, which has no effect on the bits.
Node sourceOf(const Graph& graph, Node node) {
    return graph[node].op == Op::Retype ? graph[node].operands[0] : node;
}

void markNeeded(const Graph& graph, const Numbers& effects, std::vector<bool>& isNeeded) {
    for (const Node effect : effects) isNeeded[effect] = true;
    for (Node node = graph.size(); node-- > 0;) {
        const Step step = graph[node];
        for (std::size_t i = 0; isNeeded[node] && i < step.arity; ++i)
            isNeeded[sourceOf(graph, step.operands[i])] = true;
    }
}

/// Reuses a register once its value is dead, so that all registers stay in the L1 cache. The steps from
/// `firstWide` on run on many rows.
void allocateRegisters(Listing& listing, std::size_t firstWide) {
    std::vector<Step>& steps = listing.steps;
    std::vector<std::size_t> lastUse(steps.size());
    for (std::size_t place = 0; place < steps.size(); ++place) {
        for (const std::uint32_t operand : steps[place].inputs()) lastUse[operand] = place;
    }
    std::vector<std::uint32_t> spare;
    for (std::size_t place = 0; place < steps.size(); ++place) {
        Step& step = steps[place];
        for (std::size_t i = 0; i < step.arity; ++i) {
            const std::uint32_t operand = step.operands[i];
            if (step.op != Op::AddReal) steps[operand].isOnlySummed = false;
            step.homes[i] = steps[operand].home;
            step.strides[i] = operand >= firstWide ? 1 : 0;
            // A result stays where it is until the caller has read it.
            if (step.op == Op::Result) lastUse[operand] = 0;
            if (lastUse[operand] != place || operand < firstWide || steps[operand].op == Op::Offset) continue;
            spare.push_back(steps[operand].home);
            lastUse[operand] = 0;
        }
        if (step.op == Op::Result) listing.results.push_back(step);
        if (step.op == Op::Result || step.type == Scalar::None) continue;
        if (step.op == Op::Offset) {
            step.home = step.index * kRowsAtOnce;
            continue;
        }
        if (spare.empty()) {
            spare.push_back(listing.registers);
            listing.registers += place >= firstWide ? kRowsAtOnce : 1;
        }
        step.home = spare.back();
        spare.pop_back();
    }
}

}  // namespace

Listing schedule(const Graph& graph, const Effects& effects, bool hasPairs) {
    std::vector<bool> forPair(graph.size());
    std::vector<bool> forClosePair(graph.size());
    std::vector<bool> forAny(graph.size());
    markNeeded(graph, effects.ofPair, forPair);
    markNeeded(graph, effects.ofClosePair, forClosePair);
    for (const Numbers* some : {&effects.ofBoid, &effects.ofPair, &effects.ofClosePair})
        markNeeded(graph, *some, forAny);
    std::vector<bool> isOfPair(graph.size());
    for (Node node = 0; node < graph.size(); ++node) {
        const Step step = graph[node];
        isOfPair[node] = infoOf(step.op).isOfPair ||
                         std::ranges::any_of(step.inputs(), [&](Node operand) { return isOfPair[operand]; });
    }

    Listing listing;
    std::vector<std::uint32_t> placeOf(graph.size());
    for (std::size_t section = 0; section < listing.costs.size(); ++section) {
        for (Node node = 0; node < graph.size(); ++node) {
            Step step = graph[node];
            const bool isConstant = step.op == Op::Constant;
            const std::array<bool, 4> belongs = {
                isConstant && forAny[node], !isConstant && !isOfPair[node] && forAny[node],
                isOfPair[node] && forPair[node], isOfPair[node] && forClosePair[node]};
            if (!belongs[section]) continue;
            for (std::size_t i = 0; i < step.arity; ++i)
                step.operands[i] = placeOf[sourceOf(graph, step.operands[i])];
            placeOf[node] = static_cast<std::uint32_t>(listing.steps.size());
            listing.steps.push_back(step);
            listing.costs[section] += infoOf(step.op).cost;
        }
        listing.starts[section + 1] = listing.steps.size();
    }
    // The search stores the three axes of a pair's offset in the first registers.
    if (hasPairs) listing.registers = 3 * kRowsAtOnce;
    allocateRegisters(listing, listing.starts[static_cast<int>(hasPairs ? Section::Pair : Section::Boid)]);
    return listing;
}

}  // namespace murmur::rule
