// This part of Lowering reads and writes variables, and their fields and elements.
#include "rule/lowering.h"

namespace murmur::rule {

Lowering::Place Lowering::placeOf(const Expression& expression) {
    using Kind = Expression::Kind;
    const DepthGuard guard = descend(expression.token.offset);
    Place place;
    if (expression.kind == Kind::Index) {
        place = placeOf(expression.parts[0]);
        applyIndex(place, expression);
    } else if (expression.kind == Kind::Member) {
        place = placeOf(expression.parts[0]);
        for (std::size_t& first : place.firsts) first += expression.target;
        std::vector<std::size_t> swizzle = expression.swizzle;
        for (std::size_t& pick : swizzle) pick = place.swizzle.empty() ? pick : place.swizzle[pick];
        place.swizzle = std::move(swizzle);
    } else if (expression.kind == Kind::Name) {
        place.cells = expression.isGlobal ? &globals : &frame_->cells;
        place.firsts = {expression.target};
        if (expression.target + expression.type->size() > place.cells->size())
            throw Mistake(expression.token.offset, "'{}' is needed before it has a value; move it higher up",
                          expression.token.text);
    } else {
        place.temporary = std::make_shared<Numbers>(evaluate(expression));
        place.cells = place.temporary.get();
        place.firsts = {0};
    }
    place.size = expression.type->size();
    return place;
}

/// A variable index is clamped to the range.
void Lowering::applyIndex(Place& place, const Expression& index) {
    const Type& owner = *index.parts[0].type;
    const Term given(graph_, evaluate(index.parts[1])[0]);
    std::optional<std::uint32_t> known = graph_.bitsOf(given.node());
    // In an unrolled loop, a branch that depends on the boid may be what keeps an index in range.
    const bool mayBeGuarded = !graph_.bitsOf(live()) && index.parts[1].kind != Expression::Kind::Literal;
    if (known.value_or(0) >= owner.count && mayBeGuarded) known.reset();
    if (known.value_or(0) >= owner.count)
        throw Mistake(index.parts[1].start(), "the index of {} must be from 0 to {}", owner.described(),
                      owner.count - 1);
    std::vector<std::size_t> firsts;
    for (std::size_t choice = 0; choice < place.firsts.size(); ++choice) {
        for (std::size_t i = known.value_or(0); i < (known ? *known + 1 : owner.count); ++i)
            firsts.push_back(place.cell(choice, i * index.type->size()));
    }
    spend(firsts.size());
    if (!known) {
        const auto count = static_cast<double>(owner.count);
        const Term held = clamp(given, 0.0, count - 1).as(Scalar::Int);
        place.selector =
            (place.firsts.size() == 1 ? held : Term(graph_, place.selector) * count + held).node();
    }
    place.firsts = std::move(firsts);
    place.swizzle.clear();
}

/// A value that was assigned under a condition that still holds needs no choice, which keeps a loop counter
/// constant inside a branch.
Node Lowering::read(Node node) {
    const auto holds = [&](Node condition) { return frame_->timesAssumed[condition] > 0; };
    for (;;) {
        const Step step = graph_[node];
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

Numbers Lowering::read(const Place& place) {
    const std::size_t first = place.cell(0, 0);
    if (place.cells == &globals && first < initialGlobals.size() && globals[first] == initialGlobals[first])
        readInitially.insert(first);
    spend(place.size * place.firsts.size() / 4);
    Numbers value;
    for (std::size_t i = 0; i < place.size; ++i) {
        Numbers candidates;
        for (std::size_t choice = 0; choice < place.firsts.size(); ++choice)
            candidates.push_back(read((*place.cells)[place.cell(choice, i)]));
        value.push_back(graph_.select(place.selector, candidates));
    }
    return value;
}

void Lowering::write(const Place& place, const Numbers& value) {
    for (std::size_t choice = 0; choice < place.firsts.size(); ++choice) writeChoice(place, choice, value);
}

void Lowering::writeChoice(const Place& place, std::size_t choice, const Numbers& value) {
    const bool isGlobal = place.cells == &globals;
    Term condition(graph_, isGlobal ? graph_.apply(Op::And, {frame_->isCalled, live()}) : live());
    if (place.firsts.size() > 1)
        condition = condition && equal(Term(graph_, place.selector), static_cast<double>(choice));
    for (std::size_t i = 0; i < value.size(); ++i) {
        const std::size_t cell = place.cell(choice, i);
        Node& held = (*place.cells)[cell];
        const char* writeError = isGlobal ? nullptr : frame_->writeErrors[cell];
        const bool addsToSum = graph_.sumOf(held) && graph_.sumOf(held) == graph_.sumOf(value[i]);
        if (writeError != nullptr && value[i] != held && !addsToSum)
            throw Mistake(graph_.place, "{}", writeError);
        held = graph_.choose(condition.node(), value[i], held);
    }
}

Numbers Lowering::modify(const Place& place, const std::function<Numbers(const Numbers&)>& change) {
    Numbers before;
    // There is no choosing among sums, so each one that a variable index may mean is changed on its own.
    if (place.size == 0 || !graph_.sumOf((*place.cells)[place.cell(0, 0)])) {
        before = read(place);
        write(place, change(before));
        return before;
    }
    for (std::size_t choice = 0; choice < place.firsts.size(); ++choice) {
        Place one = place;
        one.firsts = {place.firsts[choice]};
        before = read(one);
        writeChoice(place, choice, change(before));
    }
    return before;
}

}  // namespace murmur::rule
