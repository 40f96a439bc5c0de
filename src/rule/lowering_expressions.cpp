// This part of Lowering evaluates expressions.
#include "base/text.h"
#include "rule/lowering.h"

namespace murmur::rule {
namespace {

constexpr auto kOperators = std::to_array<std::pair<std::string_view, Op>>({{"+", Op::Add},
                                                                            {"-", Op::Subtract},
                                                                            {"*", Op::Multiply},
                                                                            {"/", Op::Divide},
                                                                            {"&", Op::BitAnd},
                                                                            {"|", Op::BitOr},
                                                                            {"^", Op::BitXor},
                                                                            {"<<", Op::ShiftLeft},
                                                                            {">>", Op::ShiftRight}});

}  // namespace

Numbers Lowering::evaluate(const Expression& expression) {
    using Kind = Expression::Kind;
    if (expression.kind == Kind::Name || expression.kind == Kind::Member || expression.kind == Kind::Index) {
        const Place place = placeOf(expression);
        graph_.place = expression.token.offset;
        return read(place);
    }
    const DepthGuard guard = descend(expression.token.offset);
    spend(expression.type->size() / 4);
    switch (expression.kind) {
        case Kind::Literal:
            return {graph_.constant(expression.token.type, expression.token.bits)};
        case Kind::Unary:
            return evaluateUnary(expression);
        case Kind::Binary:
            return evaluateBinary(expression);
        case Kind::Choice:
            return evaluateChoice(expression);
        case Kind::Sequence:
            evaluate(expression.parts[0]);
            return evaluate(expression.parts[1]);
        case Kind::Construct:
            return construct(expression);
        case Kind::Call:
            return evaluateCall(expression);
        case Kind::CallBuiltin:
            return evaluateBuiltin(expression);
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

Numbers Lowering::evaluateUnary(const Expression& unary) {
    Terms value = termsOf(graph_, evaluate(unary.parts[0]));
    graph_.place = unary.token.offset;
    const char symbol = unary.token.text[0];
    for (Term& term : value)
        term = symbol == '!' ? !term : symbol == '~' ? ~term : symbol == '-' ? -term : term;
    return numbersOf(value);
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
    const auto isLiteral = [](const Expression& part) { return part.kind == Expression::Kind::Literal; };
    if (symbol == "/" && isLiteral(binary.parts[1]) && graph_.isFalse(b[0]) && graph_.bitsOf(a[0]))
        draws.notices.push_back(
            Mistake(binary.token.offset, "dividing by 0 gives 0 here, and not infinity; write 1e38"));
    if (symbol == "<") return {graph_.apply(Op::Less, {a[0], b[0]})};
    if (symbol == ">") return {graph_.apply(Op::Less, {b[0], a[0]})};
    if (symbol == "<=") return {opposite(graph_.apply(Op::Less, {b[0], a[0]}))};
    if (symbol == ">=") return {opposite(graph_.apply(Op::Less, {a[0], b[0]}))};
    if (!isAmong(symbol, "== != ^^")) return arithmetic(symbol, binary, a, b);
    Node same = graph_.flag(true);
    for (std::size_t i = 0; i < a.size(); ++i) same = graph_.apply(Op::And, {same, graph_.equal(a[i], b[i])});
    return {symbol == "==" ? same : opposite(same)};
}

Numbers Lowering::arithmetic(std::string_view symbol, const Expression& whole, const Numbers& a,
                             const Numbers& b) {
    const Type& left = *whole.parts.front().type;
    const Type& right = *whole.parts.back().type;
    const bool hasMatrix = left.is(Type::Kind::Matrix) || right.is(Type::Kind::Matrix);
    if (symbol == "*" && hasMatrix && a.size() > 1 && b.size() > 1)
        return numbersOf(matrixProduct(termsOf(graph_, a), termsOf(graph_, b), left.count));
    Numbers result;
    for (std::size_t axis = 0; axis < std::max(a.size(), b.size()); ++axis) {
        const Term x(graph_, a[axis % a.size()]);
        const Term y(graph_, b[axis % b.size()]);
        if (symbol == "%") {
            result.push_back(choose(equal(y, 0.0), 0.0, x - x / y * y).node());
            continue;
        }
        const Op op = std::ranges::find(kOperators, symbol, &std::pair<std::string_view, Op>::first)->second;
        result.push_back(
            Term::apply(op == Op::Divide && a.size() > b.size() ? Op::DivideComponent : op, {x, y}).node());
    }
    return result;
}

Numbers Lowering::evaluateChange(const Expression& change) {
    const Place place = placeOf(change.parts[0]);
    const std::string_view text = change.token.text;
    const Numbers operand = change.kind == Expression::Kind::Assign
                                ? evaluate(change.parts[1])
                                : Numbers{graph_.convert(graph_.whole(1), change.type->base())};
    graph_.place = change.token.offset;
    Numbers after = operand;
    if (text == "=") {
        write(place, after);
        return after;
    }
    const Numbers before = modify(place, [&](const Numbers& value) {
        return after = arithmetic(text.substr(0, text.size() - 1), change, value, operand);
    });
    return change.kind == Expression::Kind::IncrementAfter ? before : after;
}

Numbers Lowering::evaluateCall(const Expression& call) {
    const Function& function = syntax_.functions[call.target];
    std::vector<Argument> arguments(call.parts.size());
    std::vector<Place> places(call.parts.size());
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        const bool isChanged = function.parameters[i].passing != Passing::In;
        if (isChanged) places[i] = placeOf(call.parts[i]);
        arguments[i].numbers = isChanged ? read(places[i]) : evaluate(call.parts[i]);
    }
    Numbers result = this->call(function, arguments);
    graph_.place = call.token.offset;
    for (std::size_t i = 0; i < call.parts.size(); ++i) write(places[i], arguments[i].numbers);
    return result;
}

Numbers Lowering::evaluateBuiltin(const Expression& call) {
    const Builtin& builtin = *call.builtin;
    const Node condition = builtin.isAct ? graph_.apply(Op::And, {frame_->isCalled, live()}) : live();
    Invocation invocation{graph_, {},      call.parts.empty() ? nullptr : call.parts[0].type,
                          draws,  setting, condition};
    std::vector<Place> places(call.parts.size());
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
        if (builtin.changes(i)) places[i] = placeOf(call.parts[i]);
        // Only pick() reads an argument that it changes, and that is its first.
        invocation.arguments.push_back(
            termsOf(graph_, builtin.changes(i) ? zeroOf(*call.parts[i].type) : evaluate(call.parts[i])));
    }
    graph_.place = call.token.offset;
    if (builtin.isAct && !setting.mayAct)
        throw Mistake(graph_.place, "{} can be called only in respond", builtin.name);
    if (!places.empty() && builtin.changes(0)) {
        modify(places[0], [&](const Numbers& value) {
            invocation[0] = termsOf(graph_, value);
            builtin.lower(invocation);
            return numbersOf(invocation[0]);
        });
        return {};
    }
    Numbers result = numbersOf(builtin.lower(invocation));
    result.resize(call.type->size());
    for (std::size_t i = 0; i < places.size(); ++i) write(places[i], numbersOf(invocation[i]));
    return result;
}

Numbers Lowering::construct(const Expression& construction) {
    Numbers numbers;
    for (const Expression& part : construction.parts) {
        const Numbers more = evaluate(part);
        numbers.insert(numbers.end(), more.begin(), more.end());
    }
    graph_.place = construction.token.offset;
    const Type& type = *construction.type;
    Numbers value = zeroOf(type);
    const Type* only = construction.parts.size() == 1 ? construction.parts[0].type : nullptr;
    if (type.is(Type::Kind::Matrix) && only != nullptr && !only->is(Type::Kind::Vector)) {
        // A number goes on the diagonal. A matrix goes in the corner of an identity matrix.
        const bool isResized = only->is(Type::Kind::Matrix);
        const std::size_t rows = type.element->size();
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (i / rows == i % rows)
                value[i] = isResized ? graph_.real(1) : graph_.convert(numbers[0], Scalar::Real);
            if (isResized && i / rows < only->count && i % rows < only->element->size())
                value[i] = numbers[i / rows * only->element->size() + i % rows];
        }
        return value;
    }
    if (numbers.size() == 1 && type.is(Type::Kind::Vector)) numbers.resize(type.size(), Node{numbers[0]});
    for (std::size_t i = 0; i < std::min(numbers.size(), value.size()); ++i)
        value[i] = graph_.convert(numbers[i], type.numbers[i]);
    return value;
}

}  // namespace murmur::rule
