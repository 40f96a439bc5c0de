#include "rule/stages.h"

#include <algorithm>
#include <span>

namespace murmur::rule {
namespace {

constexpr int kCostOfAddingToSum = 15;

enum class Need : std::uint8_t { None, EachBoid, EachPair };

std::span<const std::uint32_t> operandsOf(const Step& step) {
    return std::span(step.operands).first(step.arity);
}

std::vector<Need> needsOf(const std::vector<Step>& nodes, const std::vector<Result>& results) {
    std::vector<Need> needs(nodes.size());
    for (const Result& result : results) needs[result.value] = Need::EachBoid;
    for (std::size_t node = nodes.size(); node > 0; --node) {
        if (needs[node - 1] == Need::None) continue;
        for (const Node operand : operandsOf(nodes[node - 1])) needs[operand] = Need::EachBoid;
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const Step& step = nodes[node];
        if (needs[node] == Need::None || step.op == Op::Constant) continue;
        if (infoOf(step.op).isOfPair) needs[node] = Need::EachPair;
        for (const Node operand : operandsOf(step)) needs[node] = std::max(needs[node], needs[operand]);
    }
    return needs;
}

/// Reuses a register once its value is dead, so that all registers stay in the L1 cache.
void allocateRegisters(Listing& listing) {
    std::vector<Step>& steps = listing.steps;
    std::vector<std::size_t> lastUse(steps.size());
    for (std::size_t place = 0; place < steps.size(); ++place) {
        for (const std::uint32_t operand : operandsOf(steps[place])) lastUse[operand] = place;
    }
    std::vector<std::uint32_t> spare;
    for (std::size_t place = 0; place < steps.size(); ++place) {
        Step& step = steps[place];
        const bool isOfPair = place >= listing.firstOfPair;
        if (place == listing.firstOfPair) spare.clear();
        for (std::size_t i = 0; i < step.arity; ++i) {
            const std::uint32_t operand = step.operands[i];
            const bool operandIsOfPair = operand >= listing.firstOfPair;
            step.homes[i] = steps[operand].home;
            step.strides[i] = operandIsOfPair ? 1 : 0;
            if (lastUse[operand] != place || operandIsOfPair != isOfPair) continue;
            spare.push_back(steps[operand].home);
            lastUse[operand] = 0;
        }
        if (step.op == Op::Result) continue;
        if (spare.empty()) {
            spare.push_back(listing.registers);
            listing.registers += isOfPair ? kPairsAtOnce : 1;
        }
        step.home = spare.back();
        spare.pop_back();
    }
}

}  // namespace

Listing schedule(const Graph& graph, const std::vector<Result>& results, bool isOfPairs) {
    const std::vector<Step>& nodes = graph.steps();
    const std::vector<Need> needs = needsOf(nodes, results);
    std::multimap<Node, std::size_t> resultsOf;
    for (const Result& result : results) resultsOf.emplace(result.value, result.index);

    Listing listing;
    std::vector<std::uint32_t> placeOf(nodes.size());
    const auto append = [&](Step step, int cost, Need part) {
        for (std::size_t i = 0; i < step.arity; ++i) step.operands[i] = placeOf[step.operands[i]];
        listing.steps.push_back(step);
        listing.cost += cost;
        if (part == Need::EachPair) listing.pairCost += cost;
    };
    for (const Need part : {Need::EachBoid, Need::EachPair}) {
        listing.firstOfPair = listing.steps.size();
        for (Node node = 0; node < nodes.size(); ++node) {
            const Step& step = nodes[node];
            if (needs[node] == part) {
                placeOf[node] = static_cast<std::uint32_t>(listing.steps.size());
                append(step, step.op == Op::Constant ? 0 : infoOf(step.op).cost, part);
            }
            if (isOfPairs != (part == Need::EachPair)) continue;
            for (auto [result, end] = resultsOf.equal_range(node); result != end; ++result) {
                const auto index = static_cast<std::uint32_t>(result->second);
                append({Op::Result, step.type, 1, index, {node}, step.offset},
                       isOfPairs ? kCostOfAddingToSum : 1, part);
            }
        }
    }
    allocateRegisters(listing);
    return listing;
}

}  // namespace murmur::rule
