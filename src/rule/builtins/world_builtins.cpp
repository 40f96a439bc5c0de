// Holds the built-in functions that read cells and pictures, and the acts.
#include "rule/builtins/builtins.h"

namespace murmur::rule {
namespace {

Term reading(Graph& graph, Op op, std::size_t index = 0, const Terms& operands = {}) {
    return {graph, graph.read(op, index, numbersOf(operands))};
}

/// This gives `a` exactly where `t` is 0, and where both are the same.
Terms between(const Terms& a, const Terms& b, const Term& t) {
    Terms mixed;
    for (std::size_t i = 0; i < a.size(); ++i) mixed.push_back(a[i] + (b[i] - a[i]) * t);
    return mixed;
}

/// Returns the distance from the world's origin, in cells.
Term inCells(const Terms& position, std::size_t axis) {
    Graph& graph = position[0].graph();
    return (position[axis] - reading(graph, Op::WorldOrigin, axis)) * reading(graph, Op::CellsPerUnit, axis);
}

/// Returns the place along each axis of the cell that holds the call's first argument.
Terms placeOf(Invocation& call) {
    if (numbersOf(call[0]) == call.setting.cellMiddle) return termsOf(call.graph, call.setting.cellPlace);
    Terms place;
    for (std::size_t axis = 0; axis < call[0].size(); ++axis)
        place.push_back(reading(call.graph, Op::CellAlong, axis, {inCells(call[0], axis)}));
    return place;
}

Term indexOf(const Terms& place) {
    Term index = place.back();
    for (std::size_t axis = place.size() - 1; axis-- > 0;)
        index = index * reading(index.graph(), Op::CellCount, axis) + place[axis];
    return index;
}

Terms fieldsAt(const Term& index, const Setting& setting) {
    Terms fields;
    for (std::size_t field = 0; field < setting.cellFields; ++field)
        fields.push_back(reading(index.graph(), Op::CellField, field, {index}));
    return fields;
}

Terms cellAt(Invocation& call, const Terms& place) {
    if (!call.setting.mayReadCells)
        throw Mistake(call.graph.place,
                      "a cell's start runs before there are cells to read; use its position");
    const bool isOwn = numbersOf(place) == call.setting.cellPlace;
    return fieldsAt(isOwn ? reading(call.graph, Op::OwnCell) : indexOf(place), call.setting);
}

/// Interpolates along the first `axes` axes, at the cell that `place` gives on the others.
Terms smoothCellAt(Invocation& call, Terms place, std::size_t axes) {
    if (axes == 0) return cellAt(call, place);
    const std::size_t axis = axes - 1;
    const Term fromMiddles = inCells(call[0], axis) - 0.5;
    const Term low = floor(fromMiddles);
    std::vector<Terms> ends;
    for (const Term& end : {low, low + 1.0}) {
        place[axis] = reading(call.graph, Op::CellAlong, axis, {end});
        ends.push_back(smoothCellAt(call, place, axis));
    }
    return between(ends[0], ends[1], fromMiddles - low);
}

/// Adds up the cells beside `place` along its first `axes` axes.
Terms sumAround(Invocation& call, const Terms& place, std::size_t axes) {
    if (axes == 0) return cellAt(call, place);
    const std::size_t axis = axes - 1;
    Terms sum = sumAround(call, place, axis);
    for (const double side : {-1.0, 1.0}) {
        Terms beside = place;
        beside[axis] = reading(call.graph, Op::CellBeside, axis, {place[axis] + side});
        const Terms more = sumAround(call, beside, axis);
        for (std::size_t field = 0; field < sum.size(); ++field) sum[field] = sum[field] + more[field];
    }
    return sum;
}

Terms meanAround(Invocation& call) {
    Terms mean = sumAround(call, placeOf(call), call[0].size());
    for (Term& field : mean) field = field * (call[0].size() == 2 ? 1.0 / 9 : 1.0 / 27);
    return mean;
}

/// Returns the four levels of one texel, each from 0 to 65,535.
Terms levelsAt(const Terms& picture, const Term& column, const Term& row) {
    Graph& graph = column.graph();
    const Term texel = row * picture[2] + column;
    const Term high = reading(graph, Op::Texel, 0, {picture[0] + texel});
    const Term low = reading(graph, Op::Texel, 0, {picture[1] + texel});
    Terms levels;
    for (const double shift : {0.0, 8.0, 16.0, 24.0})
        levels.push_back((((high >> shift & 255.0) << 8.0) | (low >> shift & 255.0)).as(Scalar::Real));
    return levels;
}

Terms texture(Invocation& call) {
    const Terms& picture = call[0];
    Terms first;
    Terms second;
    Terms weight;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Term& size = picture[2 + axis];
        const Term last = size.as(Scalar::Real) - 1.0;
        const Term place = clamp(call[1][axis] * size.as(Scalar::Real) - 0.5, 0.0, last);
        first.push_back(place.as(Scalar::Int));
        second.push_back(min(first[axis] + 1.0, size - 1.0));
        weight.push_back(place - first[axis].as(Scalar::Real));
    }
    const auto along = [&](const Term& row) {
        const Terms left = levelsAt(picture, first[0], row);
        return between(left, levelsAt(picture, second[0], row), weight[0]);
    };
    const Terms upper = along(first[1]);
    Terms color = between(upper, along(second[1]), weight[1]);
    for (Term& channel : color) channel = channel / 65535.0;
    return color;
}

void note(Invocation& call, Act::Kind kind, const Term& condition, const Terms& arguments) {
    if (!call.graph.isFalse(condition.node()))
        call.setting.acts.push_back({kind, condition.node(), numbersOf(arguments), call.graph.place});
}

/// Notes a deposit or a take, and returns its cell's index.
Term changeCell(Invocation& call, Act::Kind kind) {
    Terms arguments = call[1];
    arguments.insert(arguments.begin(), indexOf(placeOf(call)));
    note(call, kind, {call.graph, call.condition}, arguments);
    return arguments[0];
}

Terms deposit(Invocation& call) {
    changeCell(call, Act::Kind::Deposit);
    return {};
}

Terms take(Invocation& call) {
    const Term cell = changeCell(call, Act::Kind::Take);
    const Term wins = reading(call.graph, Op::WinsCell, 0, {cell});
    Terms taken;
    for (std::size_t field = 0; field < call[1].size(); ++field)
        taken.push_back(choose(wins, amountTaken(cell, field, call[1][field]), 0.0));
    return taken;
}

Terms eat(Invocation& call) {
    const Term& number = call[0][call[0].size() - kHiddenNeighborFields];
    const Term isThere = call[0][call.firstType->find("found")->first] && number > 0.0;
    const Term prey = max(number - 1.0, 0.0);
    note(call, Act::Kind::Eat, Term(call.graph, call.condition) && isThere, {prey});
    return {isThere && reading(call.graph, Op::WinsPrey, 0, {prey})};
}

Terms die(Invocation& call) {
    note(call, Act::Kind::Die, {call.graph, call.condition}, {});
    return {};
}

Terms hatch(Invocation& call) {
    note(call, Act::Kind::Hatch, {call.graph, call.condition}, call[0]);
    return {};
}

}  // namespace

Term amountTaken(const Term& cell, std::size_t field, const Term& wanted) {
    if (cell.graph().isFalse(wanted.node())) return wanted;
    return max(min(wanted, reading(cell.graph(), Op::CellField, field, {cell})), 0.0);
}

Numbers enterCell(Graph& graph, Setting& setting) {
    Term rest = reading(graph, Op::OwnCell);
    for (int axis = 0; axis < setting.dimensions; ++axis) {
        Term place = rest;
        if (axis + 1 < setting.dimensions) {
            rest = reading(graph, Op::CellLine, axis, {rest});
            place = place - rest * reading(graph, Op::CellCount, axis);
        }
        const Term fromOrigin = (place.as(Scalar::Real) + 0.5) * reading(graph, Op::CellSize, axis);
        setting.cellPlace.push_back(place.node());
        setting.cellMiddle.push_back((fromOrigin + reading(graph, Op::WorldOrigin, axis)).node());
    }
    return numbersOf(fieldsAt(reading(graph, Op::OwnCell), setting));
}

std::vector<Builtin> worldBuiltins() {
    return {
        {"cellAt", "Cw", "f", "(self.position)", [](Invocation& x) { return cellAt(x, placeOf(x)); }},
        {"smoothCellAt", "Cw", "f", "(self.position)",
         [](Invocation& x) { return smoothCellAt(x, x[0], x[0].size()); }},
        {"meanAround", "Cw", "f", "(position)", meanAround},
        {"texture", "4P2", "f", "(photo, vec2(0.5, 0.5))", texture},
        {"deposit", "vwC", "f", "(self.position, Cell(1.0))", deposit, true},
        {"take", "CwC", "f", "(self.position, Cell(1.0))", take, true},
        {"eat", "bN", "f", "(sums.prey)", eat, true},
        {"die", "v", "f", "()", die, true},
        {"hatch", "vS", "f", "(self)", hatch, true},
    };
}

}  // namespace murmur::rule
