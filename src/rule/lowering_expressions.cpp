// This part of Lowering evaluates expressions.
#include "rule/builtins.h"
#include "rule/lowering.h"

namespace murmur::rule {
namespace {

template <class Number>
std::vector<Number> picked(const std::vector<Number>& whole, const std::vector<std::size_t>& picks) {
    std::vector<Number> part;
    part.reserve(picks.size());
    for (const std::size_t pick : picks) part.push_back(whole[pick]);
    return part;
}

}  // namespace

Numbers Lowering::evaluate(const Expression& expression) {
    using Kind = Expression::Kind;
    const DepthGuard guard = descend(expression.token.offset);
    spend(expression.type->size() / 4);
    const std::vector<Expression>& parts = expression.parts;
    switch (expression.kind) {
        case Kind::Literal:
            return {graph_.constant(expression.token.type, expression.token.bits)};
        case Kind::Name:
            if (!expression.isGlobal) return read(targetsOf(expression));
            if (expression.target + expression.type->size() > globals_.size())
                throw Mistake(expression.token.offset,
                              "'{}' is needed before it has a value; move it higher up",
                              expression.token.text);
            return {globals_.data() + expression.target,
                    globals_.data() + expression.target + expression.type->size()};
        case Kind::Member:
            return picked(evaluate(parts[0]), expression.picks);
        case Kind::Index: {
            const Numbers vector = evaluate(parts[0]);
            const Numbers conditions = indexConditions(expression);
            Node value = vector[0];
            for (std::size_t axis = 1; axis < vector.size(); ++axis)
                value = graph_.choose(conditions[axis], vector[axis], value);
            return {value};
        }
        case Kind::Unary: {
            Numbers value = evaluate(parts[0]);
            graph_.place = expression.token.offset;
            if (expression.token.text == "!") return {graph_.apply(Op::Not, value)};
            for (Node& number : value)
                number = expression.token.text == "-" ? graph_.negative(number) : number;
            return value;
        }
        case Kind::Binary:
            return evaluateBinary(expression);
        case Kind::Choice:
            return evaluateChoice(expression);
        case Kind::Sequence:
            evaluate(parts[0]);
            return evaluate(parts[1]);
        case Kind::Construct:
            return construct(expression);
        case Kind::Call:
            return evaluateCall(expression);
        case Kind::CallBuiltin: {
            Builtin::Arguments arguments;
            for (const Expression& part : parts) arguments.push_back(evaluate(part));
            graph_.place = expression.token.offset;
            return expression.builtin->lower(graph_, arguments);
        }
        default:
            return evaluateChange(expression);
    }
}

/// Evaluates an expression so that its assignments take effect only if the condition holds.
Numbers Lowering::evaluateIf(Node condition, const Expression& expression) {
    const std::size_t conditions = frame_->conditions.size();
    assume(condition);
    Numbers value = evaluate(expression);
    forget(conditions);
    return value;
}

Numbers Lowering::evaluateChoice(const Expression& choice) {
    const Node condition = evaluate(choice.parts[0])[0];
    if (graph_.bitsOf(condition)) return evaluate(choice.parts[graph_.isFalse(condition) ? 2 : 1]);
    Numbers value = evaluateIf(condition, choice.parts[1]);
    const Numbers other = evaluateIf(graph_.apply(Op::Not, {condition}), choice.parts[2]);
    graph_.place = choice.token.offset;
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = graph_.choose(condition, value[i], other[i]);
    return value;
}

Numbers Lowering::evaluateBinary(const Expression& binary) {
    const std::string_view symbol = binary.token.text;
    const Numbers a = evaluate(binary.parts[0]);
    const auto opposite = [&](Node condition) { return graph_.apply(Op::Not, {condition}); };
    if (symbol == "&&" || symbol == "||") {
        const Node isOpen = symbol == "&&" ? a[0] : opposite(a[0]);
        if (graph_.isFalse(isOpen)) return {a[0]};
        return {
            graph_.apply(symbol == "&&" ? Op::And : Op::Or, {a[0], evaluateIf(isOpen, binary.parts[1])[0]})};
    }
    const Numbers b = evaluate(binary.parts[1]);
    graph_.place = binary.token.offset;
    if (symbol == "<") return {graph_.apply(Op::Less, {a[0], b[0]})};
    if (symbol == ">") return {graph_.apply(Op::Less, {b[0], a[0]})};
    if (symbol == "<=") return {opposite(graph_.apply(Op::Less, {b[0], a[0]}))};
    if (symbol == ">=") return {opposite(graph_.apply(Op::Less, {a[0], b[0]}))};
    if (symbol.size() == 1) return arithmetic(symbol[0], a, b);
    Node same = graph_.flag(true);
    for (std::size_t i = 0; i < a.size(); ++i) same = graph_.apply(Op::And, {same, graph_.equal(a[i], b[i])});
    return {symbol == "==" ? same : opposite(same)};
}

Numbers Lowering::arithmetic(char symbol, const Numbers& a, const Numbers& b) {
    if (symbol == '%') {
        const Node rest = arithmetic('-', a, arithmetic('*', arithmetic('/', a, b), b))[0];
        const Node zero = graph_.whole(0);
        return {graph_.choose(graph_.equal(b[0], zero), zero, rest)};
    }
    const Op division = a.size() > b.size() ? Op::DivideComponent : Op::Divide;
    const Op op = symbol == '+'   ? Op::Add
                  : symbol == '-' ? Op::Subtract
                  : symbol == '*' ? Op::Multiply
                                  : division;
    Numbers result;
    for (std::size_t axis = 0; axis < std::max(a.size(), b.size()); ++axis)
        result.push_back(graph_.apply(op, {a[axis % a.size()], b[axis % b.size()]}));
    return result;
}

Numbers Lowering::evaluateChange(const Expression& change) {
    const Targets targets = targetsOf(change.parts[0]);
    const char symbol = change.token.text[0];
    Numbers value = change.kind == Expression::Kind::Assign
                        ? evaluate(change.parts[1])
                        : Numbers{graph_.convert(graph_.whole(1), change.type->numbers[0])};
    graph_.place = change.token.offset;
    const Numbers before = read(targets);
    if (symbol != '=') value = arithmetic(symbol, before, value);
    write(targets, value);
    return change.kind == Expression::Kind::IncrementAfter ? before : value;
}

Numbers Lowering::evaluateCall(const Expression& call) {
    const Function& function = syntax_.functions[call.target];
    std::vector<Argument> arguments(call.parts.size());
    std::vector<Targets> targets(call.parts.size());
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        const bool isChanged = function.parameters[i].passing != Passing::In;
        if (isChanged) targets[i] = targetsOf(call.parts[i]);
        arguments[i].numbers = isChanged ? read(targets[i]) : evaluate(call.parts[i]);
    }
    Numbers result = this->call(function, arguments);
    graph_.place = call.token.offset;
    for (std::size_t i = 0; i < call.parts.size(); ++i) write(targets[i], arguments[i].numbers);
    return result;
}

Numbers Lowering::construct(const Expression& construction) {
    Numbers numbers;
    for (const Expression& part : construction.parts) {
        const Numbers more = evaluate(part);
        numbers.insert(numbers.end(), more.begin(), more.end());
    }
    graph_.place = construction.token.offset;
    Numbers value;
    for (const Scalar type : construction.type->numbers)
        value.push_back(graph_.convert(numbers[value.size() % numbers.size()], type));
    return value;
}

/// Returns, for each component, whether the index selects it. A variable index is clamped to the range.
Numbers Lowering::indexConditions(const Expression& index) {
    const auto last = static_cast<std::int32_t>(index.parts[0].type->size() - 1);
    const Node value = evaluate(index.parts[1])[0];
    if (graph_.bitsOf(value).value_or(0) > static_cast<std::uint32_t>(last))
        throw Mistake(index.parts[1].start(), "the index of {} must be from 0 to {}",
                      index.parts[0].type->described(), last);
    Numbers conditions = {graph_.apply(Op::Less, {value, graph_.whole(1)})};
    if (last == 2) conditions.push_back(graph_.equal(value, graph_.whole(1)));
    conditions.push_back(graph_.apply(Op::Less, {graph_.whole(last - 1), value}));
    return conditions;
}

Lowering::Targets Lowering::targetsOf(const Expression& expression) {
    if (expression.kind == Expression::Kind::Name) {
        Target whole{graph_.flag(true), {}};
        for (std::size_t i = 0; i < expression.type->size(); ++i)
            whole.cells.push_back(expression.target + i);
        return {whole};
    }
    Targets wholes = targetsOf(expression.parts[0]);
    if (expression.kind == Expression::Kind::Member) {
        for (Target& target : wholes) target.cells = picked(target.cells, expression.picks);
        return wholes;
    }
    const Numbers conditions = indexConditions(expression);
    Targets components;
    for (const Target& whole : wholes) {
        for (std::size_t axis = 0; axis < conditions.size(); ++axis) {
            const Node condition = graph_.apply(Op::And, {whole.condition, conditions[axis]});
            if (!graph_.isFalse(condition)) components.push_back({condition, {whole.cells[axis]}});
        }
    }
    return components;
}

}  // namespace murmur::rule
