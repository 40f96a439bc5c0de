#pragma once

#include "rule/graph.h"
#include "rule/types.h"

namespace murmur::rule {

/// Executes checked code symbolically, on graph nodes, which inlines calls and unrolls loops. Both sides of a
/// branch run, and an assignment becomes a choice between the new value and the old.
class Lowering {
public:
    /// Holds a parameter's initial value. Changing a scalar that has a write error throws that message.
    struct Argument {
        Numbers numbers;
        std::vector<const char*> writeErrors{};
    };

    Lowering(const Syntax& syntax, Graph& graph) : syntax_(syntax), graph_(graph) {}

    /// Globals must be added in order of declaration, starting with `world`.
    void addGlobal(const Numbers& value) { globals_.insert(globals_.end(), value.begin(), value.end()); }
    /// Evaluates a global's initializer.
    Numbers valueOf(const Expression& expression);
    /// Returns the function's result, and leaves the parameters' final values in `arguments`.
    Numbers call(const Function& function, std::vector<Argument>& arguments);

private:
    /// Holds one call's variables, and the conditions under which the current statement runs.
    struct Frame {
        Numbers cells;
        std::vector<const char*> writeErrors;
        std::size_t parameterCells = 0;  ///< The parameters take up this many cells.
        /// Each condition implies those before it, and the last says whether the current statement runs.
        Numbers conditions;
        std::map<Node, int> timesAssumed;
        std::optional<Numbers> result;
        /// These are the conditions under which a return, a break or a continue has been taken.
        Node returned = 0;
        Node broken = 0;
        Node continued = 0;
    };

    /// An expression refers to these cells if `condition` holds. A variable index gives several targets.
    struct Target {
        Node condition;
        std::vector<std::size_t> cells;
    };
    using Targets = std::vector<Target>;

    class CallScope;

    void run(const Statement& statement);
    void runIf(const Statement& statement);
    void runLoop(const Statement& loop);
    void runExit(const Statement& exit);
    [[nodiscard]] Node live() const { return frame_->conditions.back(); }
    void assume(Node condition);
    void assumeNoExit();
    void forget(std::size_t conditionsKept);
    void spend(std::size_t work);
    [[nodiscard]] DepthGuard descend(TextOffset place);

    Numbers evaluate(const Expression& expression);
    Numbers evaluateIf(Node condition, const Expression& expression);
    Numbers evaluateBinary(const Expression& binary);
    Numbers evaluateChoice(const Expression& choice);
    Numbers evaluateChange(const Expression& change);
    Numbers evaluateCall(const Expression& call);
    Numbers construct(const Expression& construction);
    Numbers arithmetic(char symbol, const Numbers& a, const Numbers& b);
    Numbers indexConditions(const Expression& index);

    Targets targetsOf(const Expression& expression);
    Node read(std::size_t cell);
    Numbers read(const Targets& targets);
    void write(const Targets& targets, const Numbers& value);

    const Syntax& syntax_;
    Graph& graph_;
    Numbers globals_;
    Frame* frame_ = nullptr;
    std::size_t work_ = 0;
    int depth_ = 0;
    std::optional<TextOffset> outermostLoop_;
};

}  // namespace murmur::rule
