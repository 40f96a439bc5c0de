#pragma once

#include "rule/graph.h"
#include "rule/types.h"

namespace murmur::rule {

/// Runs checked code with nodes in place of numbers. Calls are thereby inlined and loops unrolled. Both sides
/// of a branch run, and an assignment becomes a choice between the new value and the old.
class Lowering {
public:
    /// A value to start a function's parameter with. A number that has an objection may not be changed.
    struct Argument {
        Numbers numbers;
        std::vector<const char*> objections{};
    };

    Lowering(const Syntax& syntax, Graph& graph) : syntax_(syntax), graph_(graph) {}

    /// Each must be given in its turn, starting with `world`.
    void addGlobal(const Numbers& value) { globals_.insert(globals_.end(), value.begin(), value.end()); }
    /// Of a global's initial value.
    Numbers valueOf(const Expression& expression);
    /// Leaves the parameters' last values in `arguments`.
    Numbers call(const Function& function, std::vector<Argument>& arguments);

private:
    /// One call's variables, and the conditions under which its code now runs.
    struct Frame {
        Numbers cells;
        std::vector<const char*> objections;
        std::size_t givenCells = 0;  ///< Those of the parameters.
        /// Each implies those before it, and the last says whether this code runs at all.
        Numbers conditions;
        std::map<Node, int> timesAssumed;
        std::optional<Numbers> result;
        /// The conditions under which each kind of exit has been taken.
        Node returned = 0;
        Node broken = 0;
        Node continued = 0;
    };

    /// The cells that an expression names, if `condition` holds. An index that varies gives several.
    struct Target {
        Node condition;
        std::vector<std::size_t> cells;
    };
    using Targets = std::vector<Target>;

    class Entered;
    class Deeper;

    void run(const Statement& statement);
    void runIf(const Statement& statement);
    void runLoop(const Statement& loop);
    void runExit(const Statement& exit);
    [[nodiscard]] Node live() const { return frame_->conditions.back(); }
    void assume(Node condition);
    void assumeNoExit();
    void forget(std::size_t conditionsKept);
    void spend(std::size_t work);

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
    std::optional<Offset> outermostLoop_;
};

/// Guards the stack, which calls within calls could otherwise overflow.
class Lowering::Deeper {
public:
    Deeper(Lowering& lowering, Offset place);
    ~Deeper() { --depth_; }

private:
    int& depth_;
};

}  // namespace murmur::rule
