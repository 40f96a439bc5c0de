#pragma once

#include "rule/builtins/builtins.h"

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

    /// Evaluates a global's initializer. One without an initializer is 0.
    Numbers initialValueOf(const Variable& global);
    /// Returns the function's result, and leaves the parameters' final values in `arguments`.
    Numbers call(const Function& function, std::vector<Argument>& arguments);

    /// Holds the values of the globals. Add them in order of declaration, starting with the built-in ones.
    Numbers globals;
    Numbers initialGlobals;
    /// These cells of the globals were read while they had their initial values.
    std::set<std::size_t> readInitially;
    Draws draws;
    Setting setting;

private:
    /// Holds one call's variables, and the conditions under which the current statement runs.
    struct Frame {
        Numbers cells;
        std::vector<const char*> writeErrors;
        Node isCalled = 0;  ///< This is the condition under which the call itself is made.
        /// Each condition implies those before it, and the last says whether the current statement runs.
        Numbers conditions;
        std::map<Node, int> timesAssumed;
        std::optional<Numbers> result;
        /// These are the conditions under which a return, a break or a continue has been taken.
        Node returned = 0;
        Node broken = 0;
        Node continued = 0;
    };

    /// Holds the cells that an expression refers to. They start at firsts[selector].
    struct Place {
        Numbers* cells = nullptr;
        std::shared_ptr<Numbers> temporary;  ///< This keeps the cells of a value that is no variable.
        std::vector<std::size_t> firsts;
        Node selector = 0;
        std::size_t size = 0;
        std::vector<std::size_t> swizzle;  ///< It is empty if the cells are consecutive.

        [[nodiscard]] std::size_t cell(std::size_t choice, std::size_t i) const {
            return firsts[choice] + (swizzle.empty() ? i : swizzle[i]);
        }
    };

    class CallScope;

    void run(const Statement& statement);
    void runIf(const Statement& statement);
    void runLoop(const Statement& loop);
    void runSwitch(const Statement& choice);
    void runExit(const Statement& exit);
    void declare(const Variable& variable, bool isInitialized);
    [[nodiscard]] Node live() const { return frame_->conditions.back(); }
    void assume(Node condition);
    void assumeNoExit();
    void forget(std::size_t conditionsKept);
    void spend(std::size_t work);
    [[nodiscard]] DepthGuard descend(TextOffset place);

    Numbers evaluate(const Expression& expression);
    Numbers evaluateIf(Node condition, const Expression& expression);
    Numbers evaluateUnary(const Expression& unary);
    Numbers evaluateBinary(const Expression& binary);
    Numbers evaluateChoice(const Expression& choice);
    Numbers evaluateChange(const Expression& change);
    Numbers evaluateCall(const Expression& call);
    Numbers evaluateBuiltin(const Expression& call);
    Numbers construct(const Expression& construction);
    Numbers arithmetic(std::string_view symbol, const Expression& whole, const Numbers& a, const Numbers& b);
    Numbers zeroOf(const Type& type);

    Place placeOf(const Expression& expression);
    void applyIndex(Place& place, const Expression& index);
    Node read(Node node);
    Numbers read(const Place& place);
    void write(const Place& place, const Numbers& value);
    void writeChoice(const Place& place, std::size_t choice, const Numbers& value);
    /// Replaces the value with `change(value)`, and returns the old one.
    Numbers modify(const Place& place, const std::function<Numbers(const Numbers&)>& change);

    const Syntax& syntax_;
    Graph& graph_;
    Frame* frame_ = nullptr;
    std::size_t work_ = 0;
    int depth_ = 0;
    std::optional<TextOffset> outermostLoop_;
    std::optional<TextOffset>
        openBound_;  ///< This is the condition of a loop that no constant has ended yet.
};

}  // namespace murmur::rule
