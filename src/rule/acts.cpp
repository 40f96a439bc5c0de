#include "rule/acts.h"

#include <utility>

namespace murmur::rule {
namespace {

/// Searches for values of a condition's comparisons that make it true, as a small SAT solver does.
class Satisfier {
public:
    Satisfier(const Graph& graph, Node condition) : graph_(graph), condition_(condition) {
        for (Numbers waiting = {condition}; !waiting.empty();) {
            const Node node = waiting.back();
            waiting.pop_back();
            const Step step = graph[node];
            if (values_.emplace(node, std::nullopt).second && isLogic(step))
                waiting.insert(waiting.end(), step.inputs().begin(), step.inputs().end());
        }
    }

    /// This is also true if the search would take too long.
    bool mayHold() {
        constexpr std::size_t kMostWork = 1'000'000;
        work_ += values_.size() * (assumed_.size() + 1);
        if (work_ > kMostWork) return true;
        for (auto& [node, value] : values_) value = valueOf(node);
        if (const std::optional<bool> known = values_[condition_]) return *known;
        Node open = condition_;
        while (isLogic(graph_[open])) open = graph_[open].operands[values_[graph_[open].operands[0]] ? 1 : 0];
        for (const bool guess : {true, false}) {
            assumed_[open] = guess;
            if (mayHold()) return true;
        }
        assumed_.erase(open);
        return false;
    }

private:
    static bool isLogic(const Step& step) {
        return step.op == Op::Not || step.op == Op::And || step.op == Op::Or;
    }

    /// Returns whether both say that one int equals a constant, such as a species.
    [[nodiscard]] bool excludes(const Step& a, const Step& b) const {
        return a.op == Op::WholeEqual && b.op == a.op && a.operands[0] == b.operands[0] &&
               graph_.bitsOf(a.operands[1]) && graph_.bitsOf(b.operands[1]) &&
               graph_.bitsOf(a.operands[1]) != graph_.bitsOf(b.operands[1]);
    }

    std::optional<bool> valueOf(Node node) {
        const Step step = graph_[node];
        if (step.op == Op::Constant) return step.index != 0;
        if (!isLogic(step)) {
            for (const auto& [other, holds] : assumed_) {
                if (other == node) return holds;
                if (holds && excludes(graph_[other], step)) return false;
            }
            return std::nullopt;
        }
        const std::optional<bool> a = values_[step.inputs().front()];
        const std::optional<bool> b = values_[step.inputs().back()];
        if (step.op == Op::Not) return a ? std::optional(!*a) : a;
        const bool decisive = step.op == Op::Or;
        if (a == decisive || b == decisive) return decisive;
        return a && b ? a : std::nullopt;
    }

    const Graph& graph_;
    Node condition_;
    std::map<Node, std::optional<bool>> values_;  ///< An operand comes before the nodes that use it.
    std::map<Node, bool> assumed_;
    std::size_t work_ = 0;
};

/// Returns all the calls of one kind as one call, or nothing if there are none. `name` is that of an act that
/// is allowed only once a step, or else null.
std::optional<Act> merged(Graph& graph, const std::vector<Act>& calls, Act::Kind kind, const char* name) {
    std::optional<Act> all;
    for (Act call : calls) {
        if (call.kind != kind) continue;
        graph.place = call.offset;
        if (all) {
            if (name != nullptr &&
                Satisfier(graph, graph.apply(Op::And, {all->condition, call.condition})).mayHold())
                throw Mistake(
                    call.offset,
                    "a boid can {} only once a step, and this could be its second time; put the calls "
                    "in the branches of one if and else",
                    name);
            for (std::size_t i = 0; i < call.arguments.size(); ++i)
                call.arguments[i] = graph.choose(call.condition, call.arguments[i], all->arguments[i]);
            call.condition = graph.apply(Op::Or, {all->condition, call.condition});
        }
        all = call;
    }
    return all;
}

void requireClaimsBeforeDraw(const Graph& graph, const std::vector<Act>& calls) {
    std::vector<bool> followsDraw(graph.size());
    const auto follows = [&](Node node) -> bool { return followsDraw[node]; };
    for (Node node = 0; node < graph.size(); ++node) {
        const Step step = graph[node];
        followsDraw[node] =
            step.op == Op::WinsCell || step.op == Op::WinsPrey || std::ranges::any_of(step.inputs(), follows);
    }
    for (const Act& call : calls) {
        if ((call.kind == Act::Kind::Take || call.kind == Act::Kind::Eat) &&
            (follows(call.condition) || std::ranges::any_of(call.arguments, follows)))
            throw Mistake(
                call.offset,
                "{} this {} depends on the result of a take or an eat, but all boids ask before any "
                "is answered; decide it first, or keep the result in memory for the next step",
                follows(call.condition) ? "whether to call" : "an argument of",
                call.kind == Act::Kind::Take ? "take" : "eat");
    }
}

bool dependsOnlyOnUniforms(const Graph& graph, std::span<const Node> values) {
    std::vector<bool> isAlike(graph.size());
    const auto alike = [&](Node node) -> bool { return isAlike[node]; };
    for (Node node = 0; node < graph.size(); ++node) {
        const Step step = graph[node];
        isAlike[node] = step.op == Op::Constant || step.op == Op::Uniform || step.op == Op::WholeUniform ||
                        (infoOf(step.op).isPure && std::ranges::all_of(step.inputs(), alike));
    }
    return std::ranges::all_of(values, alike);
}

/// Returns the index of the call's cell or prey plus 1, or 0 if the call is not made.
Term targetOf(Graph& graph, const Act& call) {
    return choose({graph, call.condition}, Term(graph, call.arguments[0]) + 1.0, 0.0);
}

/// Returns the take as a change to its cell, which only the winner makes.
Act asChange(Graph& graph, Act take) {
    const Term cell(graph, take.arguments[0]);
    take.condition = graph.apply(Op::And, {take.condition, graph.read(Op::WinsCell, 0, {cell.node()})});
    for (std::size_t field = 0; field + 1 < take.arguments.size(); ++field)
        take.arguments[1 + field] = amountTaken(cell, field, {graph, take.arguments[1 + field]}).node();
    return take;
}

void addCellChanges(Graph& graph, const std::vector<Act>& changes, ActResults& results) {
    for (const Act& change : changes) {
        for (std::size_t field = 0; field + 1 < change.arguments.size(); ++field)
            results.acts.changedFields |= graph.isFalse(change.arguments[1 + field]) ? 0 : 1U << field;
    }
    for (std::uint32_t number = 0; number < changes.size(); ++number) {
        const Act& change = changes[number];
        graph.place = change.offset;
        results.ofRespond.push_back(
            graph.effect(Op::Result, cellResultOf(number), {targetOf(graph, change).node()}));
        for (std::size_t field = 0; field < kMaxCellFields; ++field) {
            if ((results.acts.changedFields >> field & 1) != 0)
                results.ofRespond.push_back(graph.effect(Op::Result, cellResultOf(number) + 1 + field,
                                                         {change.arguments[1 + field]}));
        }
    }
}

}  // namespace

ActResults resultsOf(Graph& graph, const std::vector<Act>& calls) {
    using enum Act::Kind;
    requireClaimsBeforeDraw(graph, calls);
    const std::optional<Act> take = merged(graph, calls, Take, "take");
    const std::optional<Act> eat = merged(graph, calls, Eat, "eat");
    const std::optional<Act> hatch = merged(graph, calls, Hatch, "hatch");
    const std::optional<Act> die = merged(graph, calls, Die, nullptr);
    ActResults results{
        {0, 0, take.has_value(), eat.has_value(), die.has_value(), hatch.has_value()}, {}, {}, {}};
    const auto give = [&](Numbers& effects, std::uint32_t index, Node value) {
        effects.push_back(graph.effect(Op::Result, index, {value}));
    };
    if (take) give(results.ofClaim, kClaimedCellResult, targetOf(graph, *take).node());
    if (eat) give(results.ofClaim, kClaimedPreyResult, targetOf(graph, *eat).node());
    if (die || eat) {
        const Node isEaten = eat ? graph.read(Op::IsEaten) : graph.flag(false);
        give(results.ofRespond, kDiesResult, die ? graph.apply(Op::Or, {die->condition, isEaten}) : isEaten);
    }
    if (hatch) {
        give(results.ofRespond, kHatchesResult, hatch->condition);
        results.child = hatch->arguments;
    }

    std::vector<Act> changes;
    if (take) changes.push_back(asChange(graph, *take));
    for (const Act& call : calls) {
        if (call.kind != Deposit) continue;
        if (std::cmp_equal(results.acts.deposits++, kMaxDeposits))
            throw Mistake(call.offset,
                          "a boid makes at most {} deposits in a step; spread them in update instead",
                          kMaxDeposits);
        changes.push_back(call);
    }
    results.acts.depositsAlike = !take && changes.size() == 1 &&
                                 dependsOnlyOnUniforms(graph, std::span(changes[0].arguments).subspan(1));
    addCellChanges(graph, changes, results);
    return results;
}

}  // namespace murmur::rule
