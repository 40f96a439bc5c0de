#include "rule/lowering.h"

#include <algorithm>
#include <span>
#include <utility>

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxWork = 400'000;
constexpr int kDeepestLowering = 600;

}  // namespace

/// Gives a call its own frame. Only `out` parameters have side effects, so its body runs unconditionally.
class Lowering::CallScope {
public:
    CallScope(Lowering& lowering, std::size_t cells) : lowering_(lowering), outer_(lowering.frame_) {
        frame_.returned = frame_.broken = frame_.continued = lowering.graph_.flag(false);
        lowering.spend(cells);
        frame_.cells.resize(cells);
        frame_.writeErrors.resize(cells);
        frame_.conditions = {lowering.graph_.flag(true)};
        lowering.frame_ = &frame_;
    }
    ~CallScope() { lowering_.frame_ = outer_; }

private:
    Lowering& lowering_;
    Frame* outer_;
    Frame frame_;
};

DepthGuard Lowering::descend(TextOffset place) {
    graph_.place = place;
    spend(1);
    return {depth_, kDeepestLowering, place, "calls go too deep here; use fewer functions within functions"};
}

void Lowering::spend(std::size_t work) {
    work_ += work;
    if (work_ <= kMaxWork) return;
    if (outermostLoop_)
        throw Mistake(*outermostLoop_,
                      "this loop is too large to unroll, or never ends; give it fewer iterations");
    throw Mistake(graph_.place, "the rule is too large once its calls are written out; use fewer");
}

Numbers Lowering::valueOf(const Expression& expression) {
    const CallScope scope(*this, 0);
    return evaluate(expression);
}

Numbers Lowering::call(const Function& function, std::vector<Argument>& arguments) {
    const CallScope scope(*this, function.cells);
    for (const Argument& argument : arguments) {
        std::ranges::copy(argument.numbers, frame_->cells.data() + frame_->parameterCells);
        std::ranges::copy(argument.writeErrors, frame_->writeErrors.data() + frame_->parameterCells);
        frame_->parameterCells += argument.numbers.size();
    }
    run(function.body);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Numbers& numbers = arguments[i].numbers;
        std::copy_n(frame_->cells.data() + function.parameters[i].cell, numbers.size(), numbers.begin());
    }
    return frame_->result.value_or(Numbers());
}

void Lowering::assume(Node condition) {
    frame_->conditions.push_back(graph_.apply(Op::And, {live(), condition}));
    ++frame_->timesAssumed[live()];
}

void Lowering::assumeNoExit() {
    const Node leftLoop = graph_.apply(Op::Or, {frame_->broken, frame_->continued});
    assume(graph_.apply(Op::Not, {graph_.apply(Op::Or, {frame_->returned, leftLoop})}));
}

void Lowering::forget(std::size_t conditionsKept) {
    for (; frame_->conditions.size() > conditionsKept; frame_->conditions.pop_back())
        --frame_->timesAssumed[live()];
}

void Lowering::run(const Statement& statement) {
    if (graph_.isFalse(live())) return;
    const DepthGuard guard = descend(statement.offset);
    switch (statement.kind) {
        case Statement::Kind::Block:
            for (const Statement& inner : statement.body) run(inner);
            return;
        case Statement::Kind::Declare:
            for (const Variable& variable : statement.variables) {
                Numbers value;
                for (const Scalar number : variable.type->numbers)
                    value.push_back(graph_.constant(number, 0));
                spend(value.size());
                if (variable.initial) value = evaluate(*variable.initial);
                std::ranges::copy(value, frame_->cells.data() + variable.cell);
            }
            return;
        case Statement::Kind::Evaluate:
            if (statement.value) evaluate(*statement.value);
            return;
        case Statement::Kind::If:
            return runIf(statement);
        case Statement::Kind::For:
            return runLoop(statement);
        default:
            return runExit(statement);
    }
}

void Lowering::runIf(const Statement& statement) {
    const Node condition = evaluate(statement.value.value())[0];
    if (graph_.bitsOf(condition)) {
        const std::size_t taken = graph_.isFalse(condition) ? 1 : 0;
        if (taken < statement.body.size()) run(statement.body[taken]);
        return;
    }
    const auto exits = [&] { return std::array{frame_->returned, frame_->broken, frame_->continued}; };
    const auto exitsBefore = exits();
    const std::size_t conditions = frame_->conditions.size();
    for (std::size_t branch = 0; branch < statement.body.size(); ++branch) {
        assume(branch == 0 ? condition : graph_.apply(Op::Not, {condition}));
        run(statement.body[branch]);
        forget(conditions);
    }
    if (exits() != exitsBefore) assumeNoExit();
}

void Lowering::runLoop(const Statement& loop) {
    const Node never = graph_.flag(false);
    const std::optional<TextOffset> outermost =
        std::exchange(outermostLoop_, outermostLoop_.value_or(loop.offset));
    const Node brokenBefore = std::exchange(frame_->broken, never);
    const Node continuedBefore = std::exchange(frame_->continued, never);
    const Node returnedBefore = frame_->returned;
    const std::size_t conditionsBefore = frame_->conditions.size();
    run(loop.body[0]);
    while (!graph_.isFalse(live())) {
        const Node goesOn = evaluate(loop.value.value())[0];
        if (!graph_.bitsOf(goesOn)) {
            throw Mistake(loop.value.value().start(),
                          "a loop needs constant bounds, and this depends on a uniform or a boid; loop to a "
                          "constant, and leave early with: if (i >= n) break;");
        }
        if (graph_.isFalse(goesOn)) break;
        const std::size_t conditions = frame_->conditions.size();
        const std::pair exitsBefore(frame_->returned, frame_->broken);
        run(loop.body[1]);
        forget(conditions);
        frame_->continued = never;
        if (std::pair(frame_->returned, frame_->broken) != exitsBefore) assumeNoExit();
        run(loop.body[2]);
    }
    forget(conditionsBefore);
    frame_->broken = brokenBefore;
    frame_->continued = continuedBefore;
    outermostLoop_ = outermost;
    if (frame_->returned != returnedBefore) assumeNoExit();
}

void Lowering::runExit(const Statement& exit) {
    if (exit.value) {
        Numbers result = evaluate(*exit.value);
        for (std::size_t i = 0; frame_->result && i < result.size(); ++i)
            result[i] = graph_.choose(live(), result[i], (*frame_->result)[i]);
        frame_->result = result;
    }
    Node& taken = exit.kind == Statement::Kind::Return  ? frame_->returned
                  : exit.kind == Statement::Kind::Break ? frame_->broken
                                                        : frame_->continued;
    taken = graph_.apply(Op::Or, {taken, live()});
    assume(graph_.flag(false));
}

/// Reads a cell. A value that was assigned under a condition that still holds needs no choice, which keeps a
/// loop counter constant inside a branch.
Node Lowering::read(std::size_t cell) {
    const auto holds = [&](Node condition) { return frame_->timesAssumed[condition] > 0; };
    Node node = frame_->cells[cell];
    for (;;) {
        const Step step = graph_.steps()[node];
        if (step.op != Op::Choose && step.op != Op::WholeChoose) return node;
        if (holds(step.operands[0])) {
            node = step.operands[1];
        } else if (holds(graph_.apply(Op::Not, {step.operands[0]}))) {
            node = step.operands[2];
        } else {
            return node;
        }
    }
}

Numbers Lowering::read(const Targets& targets) {
    Numbers value;
    for (const std::size_t cell : targets[0].cells) value.push_back(read(cell));
    for (const Target& target : std::span(targets).subspan(1)) {
        for (std::size_t i = 0; i < value.size(); ++i)
            value[i] = graph_.choose(target.condition, read(target.cells[i]), value[i]);
    }
    return value;
}

void Lowering::write(const Targets& targets, const Numbers& value) {
    for (const Target& target : targets) {
        const Node condition = graph_.apply(Op::And, {live(), target.condition});
        for (std::size_t i = 0; i < value.size(); ++i) {
            const std::size_t cell = target.cells[i];
            Node& held = frame_->cells[cell];
            const char* writeError = frame_->writeErrors[cell];
            const bool addsToSum = graph_.sumOf(held) && graph_.sumOf(held) == graph_.sumOf(value[i]);
            if (writeError != nullptr && value[i] != held && !addsToSum)
                throw Mistake(graph_.place, "{}", writeError);
            held = graph_.choose(condition, value[i], held);
        }
    }
}

}  // namespace murmur::rule
