// Holds the list of built-in functions, and those that are murmur's own and not GLSL's.
#include "rule/builtins/builtins.h"

#include <numbers>

namespace murmur::rule {
namespace {

/// Each n reserves this many draws. random(n) uses the first, and gaussian(n) two more. The last is for the
/// n-th fresh draw.
constexpr std::uint32_t kDrawsEach = 4;
constexpr std::uint32_t kFreshDraw = 3;

std::uint32_t indexOfDraw(std::uint32_t n, std::uint32_t which) {
    return (n * kDrawsEach + which) & 0x7FFFFFFFU;
}

/// Returns a draw of the boid, or of the cell in a function of one cell.
Term ownDraw(Invocation& call, std::uint32_t index) {
    Graph& graph = call.graph;
    if (call.setting.cellPlace.empty()) return {graph, graph.read(Op::Random, index)};
    return {graph, graph.read(Op::CellRandom, index, {graph.read(Op::OwnCell)})};
}

Term freshDraw(Invocation& call) {
    Graph& graph = call.graph;
    const std::uint32_t index = indexOfDraw(call.draws.next++, kFreshDraw);
    if (!call.draws.areForPairs) return ownDraw(call, index);
    return {graph,
            graph.read(Op::PairRandom, 0, {graph.read(Op::RandomBits, index), graph.read(Op::OtherId)})};
}

Term namedDraw(Invocation& call, std::uint32_t which) {
    Graph& graph = call.graph;
    const Term n = call[0][0];
    const std::string_view name = which == 0 ? "random" : "gaussian";
    const std::optional<std::uint32_t> bits = graph.bitsOf(n.as(Scalar::Int).node());
    if (!bits || n.as(Scalar::Int).as(n.type()).node() != n.node()) {
        throw Mistake(
            graph.place,
            "the number of a draw must be a constant int; for a fresh draw at every call, write {}()", name);
    }
    const bool isRepeated = !call.draws.named.insert(indexOfDraw(*bits, which)).second;
    if (call.draws.areForPairs || isRepeated) {
        call.draws.notices.push_back(Mistake(
            graph.place,
            "{0}({1}) gives the same number {2}; for a fresh draw each time, write random() or gaussian()",
            name, static_cast<std::int32_t>(*bits),
            call.draws.areForPairs ? "for all of a boid's neighbours" : "at each of its uses in a step"));
    }
    return ownDraw(call, indexOfDraw(*bits, which));
}

/// This is the Box-Muller transform.
Terms normalFrom(const Terms& draws) {
    return {sqrt(-2.0 * log(draws[0])) * sin(2 * std::numbers::pi * draws[1])};
}

/// Reads each axis of something that the world has at a place.
Terms readAt(Op op, const Terms& place) {
    Graph& graph = place[0].graph();
    Numbers operands = numbersOf(place);
    operands.resize(3, graph.real(0));
    Terms vector;
    for (std::size_t axis = 0; axis < place.size(); ++axis)
        vector.push_back(Term::apply(Op::Keep, {Term(graph, graph.read(op, axis, operands))}));
    return vector;
}

Terms slopeOf(Invocation& call) {
    Terms slope = readAt(Op::Slope, call[0]);
    if (slope.size() == 3) slope[1] = {call.graph, call.graph.real(0)};
    return slope;
}

/// In gather, the slot holds this pair's candidate, and rule/gathering.cpp ranks that among the pairs.
Terms pick(Invocation& call) {
    Graph& graph = call.graph;
    Terms held = call[0];
    for (Term& term : held) {
        if (graph.sumOf(term.node())) term = {graph, graph[term.node()].operands[0]};
    }
    Terms offered = call[1];
    offered.back() = call[2][0];
    const std::size_t found = call.firstType->find("found")->first;
    const std::size_t id = call.firstType->find("id")->first;
    const Term isBetter =
        offered.back() < held.back() || (equal(offered.back(), held.back()) && offered[id] < held[id]);
    const Term isTaken = offered[found] && (!held[found] || isBetter);
    for (std::size_t i = 0; i < held.size(); ++i) {
        const Term kept = choose(isTaken, offered[i], held[i]);
        const std::optional<std::uint32_t> index = graph.sumOf(call[0][i].node());
        call[0][i] = index ? Term(graph, graph.picked(*index, kept.node())) : kept;
    }
    return {};
}

std::vector<Builtin> flockBuiltins() {
    return {
        {"random", "f", "f", "()", [](Invocation& call) { return Terms{freshDraw(call)}; }},
        {"random", "fn", "f", "", [](Invocation& call) { return Terms{namedDraw(call, 0)}; }},
        {"gaussian", "f", "f", "()",
         [](Invocation& call) {
             return normalFrom({freshDraw(call), freshDraw(call)});
         }},
        {"gaussian", "fn", "f", "",
         [](Invocation& call) {
             return normalFrom({namedDraw(call, 1), namedDraw(call, 2)});
         }},
        {"limit", "ggf", "f", "(v, 3.0)", [](Invocation& x) { return limited(x[0], x[1][0]); }},
        {"slope", "ww", "f", "(self.position)", slopeOf},
        {"wall", "ww", "f", "(self.position)", [](Invocation& x) { return readAt(Op::Wall, x[0]); }},
        {"pick", "v&NNf", "f", "(sums.nearest, other, other.distance)", pick},
    };
}

}  // namespace

bool Builtin::changes(std::size_t parameter) const {
    std::size_t at = 0;
    for (std::size_t passed = 0; passed <= parameter; ++passed) at = signature.find_first_not_of('&', at + 1);
    return signature[at - 1] == '&';
}

Terms Builtin::lower(Invocation& call) const {
    if (const auto* ofWholes = std::get_if<OfWholes>(&function)) return (*ofWholes)(call);
    std::size_t size = 1;
    for (const Terms& argument : call.arguments) size = std::max(size, argument.size());
    Terms result;
    for (std::size_t axis = 0; axis < size; ++axis) {
        Terms components;
        for (const Terms& argument : call.arguments) components.push_back(argument[axis % argument.size()]);
        result.push_back(std::get<OfComponents>(function)(components));
        for (std::size_t i = 0; i < components.size(); ++i) {
            if (changes(i)) call[i][axis] = components[i];
        }
    }
    return result;
}

std::span<const Builtin> builtins() {
    static const std::vector<Builtin> kAll = [] {
        std::vector<Builtin> all;
        for (const auto& part :
             {numberBuiltins(), vectorBuiltins(), bitBuiltins(), flockBuiltins(), worldBuiltins()})
            all.insert(all.end(), part.begin(), part.end());
        return all;
    }();
    return kAll;
}

}  // namespace murmur::rule
