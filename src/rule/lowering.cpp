#include "rule/lowering.h"

#include <algorithm>
#include <span>
#include <utility>

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxWork = 400'000;
constexpr std::size_t kMaxNodes = 100'000;
constexpr int kDeepestLowering = 600;

}  // namespace

/// Gives a call its own frame. Its body runs unconditionally, except where it writes a global.
class Lowering::CallScope {
public:
    CallScope(Lowering& lowering, std::size_t cells) : lowering_(lowering), outer_(lowering.frame_) {
        frame_.returned = frame_.broken = frame_.continued = lowering.graph_.flag(false);
        lowering.spend(cells);
        frame_.cells.resize(cells);
        frame_.writeErrors.resize(cells);
        frame_.conditions = {lowering.graph_.flag(true)};
        frame_.isCalled = outer_ == nullptr
                              ? frame_.conditions[0]
                              : lowering.graph_.apply(Op::And, {outer_->isCalled, lowering.live()});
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
    if (work_ <= kMaxWork && graph_.size() <= kMaxNodes) return;
    if (openBound_)
        throw Mistake(*openBound_,
                      "a loop needs constant bounds, and this depends on a uniform or a boid; add the most "
                      "that it can run, as in: i < n && i < 8");
    if (outermostLoop_)
        throw Mistake(
            *outermostLoop_,
            "this loop is too large to unroll, or never ends; give it a constant bound, and few iterations");
    throw Mistake(graph_.place, "the rule is too large once its calls are written out; use fewer");
}

Numbers Lowering::zeroOf(const Type& type) {
    spend(type.size());
    Numbers value;
    for (const Scalar number : type.numbers) value.push_back(graph_.constant(number, 0));
    return value;
}

Numbers Lowering::initialValueOf(const Variable& global) {
    const CallScope scope(*this, 0);
    graph_.place = global.name.offset;
    return global.initial ? evaluate(*global.initial) : zeroOf(*global.type);
}

Numbers Lowering::call(const Function& function, std::vector<Argument>& arguments) {
    const CallScope scope(*this, function.cells);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::size_t cell = function.parameters[i].cell;
        std::ranges::copy(arguments[i].numbers, frame_->cells.data() + cell);
        std::ranges::copy(arguments[i].writeErrors, frame_->writeErrors.data() + cell);
    }
    run(function.body);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Numbers& numbers = arguments[i].numbers;
        std::copy_n(frame_->cells.data() + function.parameters[i].cell, numbers.size(), numbers.begin());
    }
    return frame_->result ? *frame_->result : zeroOf(*function.result);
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
            for (const Variable& variable : statement.variables) declare(variable, true);
            return;
        case Statement::Kind::Evaluate:
            if (statement.value) evaluate(*statement.value);
            return;
        case Statement::Kind::If:
            return runIf(statement);
        case Statement::Kind::Loop:
            return runLoop(statement);
        case Statement::Kind::Switch:
            return runSwitch(statement);
        default:
            return runExit(statement);
    }
}

void Lowering::declare(const Variable& variable, bool isInitialized) {
    const Numbers value =
        variable.initial && isInitialized ? evaluate(*variable.initial) : zeroOf(*variable.type);
    std::ranges::copy(value, frame_->cells.data() + variable.cell);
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
    const std::optional<TextOffset> openBefore = openBound_;
    for (bool isTested = !loop.runsOnceAnyway; !graph_.isFalse(live()); isTested = true) {
        if (isTested && loop.value) {
            const Node goesOn = evaluate(*loop.value)[0];
            if (graph_.isFalse(goesOn)) break;
            if (!graph_.bitsOf(goesOn)) {
                openBound_ = loop.value->start();
                assume(goesOn);
            }
        }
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
    openBound_ = openBefore;
    if (frame_->returned != returnedBefore) assumeNoExit();
}

void Lowering::runSwitch(const Statement& choice) {
    const Node selector = evaluate(choice.value.value())[0];
    std::map<const Statement*, Node> matches;
    std::set<Node> labels;
    Node isDefault = graph_.flag(true);
    for (const Statement& inner : choice.body) {
        // A later case may use a variable whose declaration it has jumped over.
        for (const Variable& variable : inner.variables) declare(variable, false);
        if (inner.kind != Statement::Kind::Case || !inner.value) continue;
        const Node label = graph_.convert(evaluate(*inner.value)[0], graph_.typeOf(selector));
        if (!graph_.bitsOf(label) || !labels.insert(label).second)
            throw Mistake(inner.value->start(), "each case needs a constant of its own");
        matches[&inner] = graph_.equal(selector, label);
        isDefault = graph_.apply(Op::And, {isDefault, graph_.apply(Op::Not, {matches[&inner]})});
    }
    const Node brokenBefore = std::exchange(frame_->broken, graph_.flag(false));
    const std::pair exitsBefore(frame_->returned, frame_->continued);
    const std::size_t conditions = frame_->conditions.size();
    Node fallsThrough = graph_.flag(false);
    for (const Statement& inner : choice.body) {
        if (inner.kind != Statement::Kind::Case) {
            run(inner);
            fallsThrough = live();
            continue;
        }
        forget(conditions);
        fallsThrough = graph_.apply(Op::Or, {fallsThrough, inner.value ? matches[&inner] : isDefault});
        assume(fallsThrough);
    }
    forget(conditions);
    frame_->broken = brokenBefore;
    if (std::pair(frame_->returned, frame_->continued) != exitsBefore) assumeNoExit();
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

}  // namespace murmur::rule
