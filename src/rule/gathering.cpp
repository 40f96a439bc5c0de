#include "rule/gathering.h"

#include "rule/builtins/term.h"

namespace murmur::rule {
namespace {

/// Each radius that gather compares the distance with costs a pass over the graph to try.
constexpr std::size_t kMostRadiiTried = 8;

/// Returns a float amount as an int, if it can only be -1, 0 or 1.
std::optional<Node> asCount(Graph& graph, Node amount, int depth = 0) {
    const Step step = graph[amount];
    if (step.op == Op::Constant && (step.index == 0 || std::abs(numberIn(Scalar::Real, step.index)) == 1))
        return graph.convert(amount, Scalar::Int);
    if (step.op != Op::Choose || depth == 8) return std::nullopt;
    const std::optional<Node> a = asCount(graph, step.operands[1], depth + 1);
    const std::optional<Node> b = asCount(graph, step.operands[2], depth + 1);
    return a && b ? std::optional(graph.choose(step.operands[0], *a, *b)) : std::nullopt;
}

bool isDistance(const Graph& graph, Node node) {
    const Step step = graph[node];
    if (step.op != Op::Length) return step.op == Op::Distance;
    const auto isAxis = [&](std::size_t axis) {
        return graph[step.operands[axis]].op == Op::Offset && graph[step.operands[axis]].index == axis;
    };
    return isAxis(0) && isAxis(1) && graph.isFalse(step.operands[2]) != isAxis(2);
}

/// Returns the values, the same for all of a boid's pairs, that the distance is compared with.
Numbers radiiIn(const Graph& graph) {
    std::vector<bool> isOfPair(graph.size());
    Numbers radii;
    for (Node node = 0; node < graph.size(); ++node) {
        const Step step = graph[node];
        isOfPair[node] = infoOf(step.op).isOfPair ||
                         std::ranges::any_of(step.inputs(), [&](Node operand) { return isOfPair[operand]; });
        for (std::size_t side = 0; step.op == Op::Less && side < 2; ++side) {
            const Node radius = step.operands[side];
            if (isDistance(graph, step.operands[1 - side]) && !isOfPair[radius] &&
                std::ranges::count(radii, radius) == 0)
                radii.push_back(radius);
        }
    }
    radii.resize(std::min(radii.size(), kMostRadiiTried));
    return radii;
}

enum class Known : std::uint8_t { Nothing, Zero, True };

/// Returns what is known of each node for a pair that is farther apart than `radius`.
std::vector<Known> knownBeyond(const Graph& graph, Node radius) {
    std::vector<Known> known(graph.size());
    for (Node node = 0; node < graph.size(); ++node) {
        const Step step = graph[node];
        const auto [first, second, third] = step.operands;
        const Known a = known[first];
        const Known b = known[second];
        const auto when = [&](bool holds, Known value) { known[node] = holds ? value : known[node]; };
        switch (step.op) {
            case Op::Constant:
                when(step.index == 0, Known::Zero);
                break;
            case Op::Less:
                when(isDistance(graph, first) && second == radius, Known::Zero);
                when(first == radius && isDistance(graph, second), Known::True);
                break;
            case Op::Not:
                when(a != Known::Nothing, a == Known::Zero ? Known::True : Known::Zero);
                break;
            case Op::And:
            case Op::Multiply:
                when(a == b || a == Known::Zero || b == Known::Zero, a == b ? a : Known::Zero);
                break;
            case Op::Or:
            case Op::Add:
            case Op::Subtract:
            case Op::WholeAdd:
                when(a == b || a == Known::True || b == Known::True, a == b ? a : Known::True);
                break;
            case Op::Negate:
                when(true, a);
                break;
            case Op::Choose:
            case Op::WholeChoose:
                when(a != Known::Nothing || b == known[third], a == Known::True ? b : known[third]);
                break;
            default:
                break;
        }
    }
    return known;
}

}  // namespace

Numbers emptySums(Graph& graph, const Type& type, const Type* neighbor) {
    Numbers sums;
    forEachPart(type, neighbor, [&](const std::string& /*name*/, const Type& part, std::size_t /*first*/) {
        for (const Scalar number : part.numbers) {
            sums.push_back(&part == neighbor ? graph.picked(sums.size(), graph.constant(number, 0))
                                             : graph.sum(number, sums.size()));
        }
    });
    return sums;
}

/// The amounts are added in pairs, so that their rounding error grows only with the logarithm of their
/// number.
Node amountIn(Graph& graph, Node sum) {
    Numbers amounts = graph.amountsIn(sum);
    if (amounts.empty()) return graph.constant(graph.typeOf(sum), 0);
    for (std::size_t next = 0; next + 1 < amounts.size(); next += 2) {
        graph.place = graph[amounts[next]].offset;
        amounts.push_back(graph.apply(Op::Add, {amounts[next], amounts[next + 1]}));
    }
    return amounts.back();
}

Gathering::Gathering(Graph& graph, const Checked& rule, const Numbers& sums, Listings& listings)
    : graph_(graph), rule_(rule), listings_(listings) {
    const Type* neighbor = rule.types.neighbor;
    forEachPart(*rule.types.sums, neighbor,
                [&](const std::string& name, const Type& part, std::size_t first) {
                    return &part == neighbor ? addPick(std::span(sums).subspan(first, part.size()), name)
                                             : addSum(sums[first], name);
                });
}

void Gathering::addSum(Node sum, const std::string& name) {
    const bool isOld = rule_.edition == Edition::Rules2 && graph_.typeOf(sum) == Scalar::Real;
    Numbers amounts = isOld ? graph_.amountsIn(sum) : Numbers{amountIn(graph_, sum)};
    if (!isOld) amounts[0] = asCount(graph_, amounts[0]).value_or(amounts[0]);
    const bool isWord = !isOld && graph_.typeOf(amounts[0]) != Scalar::Real;
    const std::uint32_t index = isWord ? listings_.sumWords++ : listings_.realSums++;
    storage_.push_back({isWord ? Storage::Kind::WholeWord : Storage::Kind::RealSum, index});
    listings_.namedSums.push_back({name, isWord, index, graph_.typeOf(isWord ? amounts[0] : sum)});
    for (const Node amount : amounts) {
        if (!graph_.isFalse(amount))
            contributions_.push_back(
                {amount, {graph_.effect(isWord ? Op::AddWhole : Op::AddReal, index, {amount})}});
    }
}

void Gathering::addPick(std::span<const Node> slot, const std::string& name) {
    const Type& neighbor = *rule_.types.neighbor;
    const Node isOffered = graph_[slot[neighbor.find("found")->first]].operands[0];
    const auto candidate = [&](Node scalar) {
        const Node value = graph_[scalar].operands[0];
        const Step step = graph_[value];
        const bool isChoice = step.op == Op::Choose || step.op == Op::WholeChoose;
        return value == isOffered                          ? graph_.flag(true)
               : isChoice && step.operands[0] == isOffered ? step.operands[1]
                                                           : value;
    };
    const Node wins = graph_.effect(Op::Rank, listings_.sumWords,
                                    {isOffered, candidate(slot.back()), graph_.read(Op::OtherId)});
    listings_.sumWords += 2;
    Contribution& contribution = contributions_.emplace_back(Contribution{isOffered, {wins}});
    for (const Node scalar : slot) {
        const bool isReal = graph_.typeOf(scalar) == Scalar::Real;
        const Node value = candidate(scalar);
        const std::uint32_t index = listings_.sumWords++;
        storage_.push_back({isReal ? Storage::Kind::RealBits : Storage::Kind::WholeWord, index});
        contribution.effects.push_back(graph_.effect(
            Op::Hold, index,
            {wins, isReal ? graph_.apply(Op::BitsOf, {value}) : graph_.convert(value, Scalar::Int)}));
    }
    listings_.namedSums.push_back({name + ".key", true, graph_[wins].index, Scalar::Real});
}

Numbers Gathering::readIn(Graph& respond) const {
    Numbers sums;
    for (const auto& [kind, index] : storage_) {
        const Node stored = respond.read(kind == Storage::Kind::RealSum ? Op::Sum : Op::SumWord, index);
        sums.push_back(kind == Storage::Kind::RealBits
                           ? respond.apply(Op::FromBits, {stored})
                           : respond.convert(stored, rule_.types.sums->numbers[sums.size()]));
    }
    return sums;
}

Effects Gathering::splitAt(Node radius) const {
    const std::vector<Known> known = knownBeyond(graph_, radius);
    Effects effects;
    for (const auto& [trigger, own] : contributions_) {
        Numbers& section = known[trigger] == Known::Zero ? effects.ofClosePair : effects.ofPair;
        section.insert(section.end(), own.begin(), own.end());
    }
    if (effects.ofClosePair.empty()) return effects;
    // The margin covers the error of the distance, which is far smaller except near 0.
    const Term given(graph_, radius);
    effects.ofBoid = {graph_.effect(Op::Result, 0, {max(given * given * 1.001, 1e-26).node()})};
    return effects;
}

/// Many rules do most of their work for close neighbours only, as separation does. The search can tell those
/// from the rest, so this picks the radius that leaves the least work for the rest.
Listing Gathering::listing() {
    const auto isUnread = [&](Node effect) {
        const auto readsIt = [&](const Step& step) {
            return step.op == Op::SumWord && step.index == graph_[effect].index;
        };
        return graph_[effect].op == Op::Hold && std::ranges::none_of(listings_.respond.steps, readsIt) &&
               std::ranges::none_of(listings_.claim.steps, readsIt);
    };
    Effects whole;
    for (Contribution& contribution : contributions_) {
        std::erase_if(contribution.effects, isUnread);
        whole.ofPair.insert(whole.ofPair.end(), contribution.effects.begin(), contribution.effects.end());
    }
    Listing best = schedule(graph_, whole, true);
    const int wholeCost = best.pairCost();
    // A radius that guards everything is most likely the reach itself, so any other is better.
    const auto burden = [&](const Listing& listing) {
        return listing.costOf(Section::Pair) > 0 ? listing.costOf(Section::Pair) : wholeCost - 1;
    };
    for (const Node radius : radiiIn(graph_)) {
        Listing split = schedule(graph_, splitAt(radius), true);
        // Work that both sections need is done twice.
        if (burden(split) < burden(best) && 4 * split.pairCost() < 5 * wholeCost) best = std::move(split);
    }
    return best;
}

}  // namespace murmur::rule
