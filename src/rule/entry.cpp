#include "rule/entry.h"

#include <numbers>

#include "base/text.h"
#include "rule/acts.h"

namespace murmur::rule {
namespace {

/// This limit is in the cost units of operations.inl. Drivers' compile times grow faster than linearly.
constexpr int kLargestCost = 20'000;
/// This must equal SMALLEST_SPEED in shaders/common/constants.glsl.
constexpr double kSmallestSpeed = 1e-12;
/// Each entry point numbers its fresh draws from a multiple of this, so that no two share one.
constexpr std::uint32_t kDrawsOfEntry = 1 << 20;

constexpr const char* kOnlyAdds =
    "you may only add to a sum or subtract from it; write += or -=, and for a Neighbor, pick(...)";
constexpr const char* kSelfIsFixed =
    "this function cannot change the boid; add to a sum here, and use the sum in respond";
constexpr const char* kIdIsFixed = "a boid keeps its id for life; keep another number in its memory";

Numbers concatenated(std::initializer_list<Numbers> parts) {
    Numbers whole;
    for (const Numbers& part : parts) whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

bool dependsOnUniformsAlone(const Listing& listing) {
    return std::ranges::all_of(listing.steps, [](const Step& step) {
        return step.op <= Op::WholeUniformAt || step.op == Op::Constant || step.op == Op::Result ||
               step.op == Op::Retype;
    });
}

}  // namespace

Listing affordable(const Function& function, Listing listing) {
    // What both of gather's sections need counts twice, which must not take a rule past the limit.
    const int shared = listing[Section::ClosePair].empty() ? 0 : listing.pairCost() / 4 + kLargestCost / 100;
    if (listing.cost() - shared <= kLargestCost) return listing;
    throw Mistake(
        function.name.offset,
        "'{}' is too large once its loops are unrolled: about {} instructions, and the limit is {}; "
        "use fewer iterations",
        function.name.text, withCommas(listing.cost()), withCommas(kLargestCost));
}

Entry::Entry(const Checked& rule, Role role)
    : graph(rule.edition), rule_(rule), lowering_(rule.syntax, graph) {
    lowering_.draws = {static_cast<std::uint32_t>(role) * kDrawsOfEntry, role == Role::Gather};
    lowering_.setting = {.dimensions = static_cast<int>(rule.types.vec->size()),
                         .cellFields = hasCells(rule) ? rule.types.cell->size() : 0,
                         .mayReadCells = role != Role::StartCell};
    lowering_.globals = concatenated({vector(Op::WorldSize),
                                      vector(Op::WorldCenter),
                                      vector(Op::WorldOrigin),
                                      vector(Op::Food),
                                      vector(Op::Pointer),
                                      {graph.read(Op::StepCount), graph.read(Op::BoidCount)},
                                      stored(rule.types.totals, Op::Total, Op::WholeTotal),
                                      {graph.real(std::numbers::pi_v<float>)}});
    for (const Variable& global : rule.syntax.globals) {
        const Numbers value = valueOf(global);
        lowering_.globals.insert(lowering_.globals.end(), value.begin(), value.end());
    }
    lowering_.initialGlobals = lowering_.globals;
}

Listing Entry::reach(const Function& function) {
    Listing listing = finish(function, {graph.effect(Op::Result, 0, call(function, {}))});
    if (dependsOnUniformsAlone(listing)) return listing;
    throw Mistake(function.name.offset,
                  "reach() can use only uniforms and constants; return the farthest that a boid ever sees, "
                  "and test other.distance in gather");
}

Numbers Entry::accumulate(const Function& function) {
    const Numbers sums = emptySums(graph, *function.parameters[0].type, rule_.types.neighbor);
    const Numbers boid = self();
    std::vector<Lowering::Argument> arguments = {{sums, std::vector(sums.size(), kOnlyAdds)},
                                                 {boid, std::vector(boid.size(), kSelfIsFixed)}};
    if (function.parameters.size() == 3) arguments.push_back({other()});
    call(function, std::move(arguments));
    return changed_;
}

Listing Entry::tally(const Function& function) {
    Numbers results;
    for (const Node total : accumulate(function))
        results.push_back(graph.effect(Op::Result, results.size(), {amountIn(graph, total)}));
    return finish(function, results);
}

/// Returns the results that store a boid, numbered from `first`. Those of the boid itself, which start at 0,
/// leave out a position or a species that has not been set.
Numbers Entry::resultsOfBoid(const Numbers& boid, std::uint32_t first) {
    const std::size_t axes = rule_.types.vec->size();
    const std::size_t species = 2 * axes + 1;
    const Numbers before = self();
    Numbers results;
    const auto give = [&](std::size_t index, Node value) {
        results.push_back(graph.effect(Op::Result, first + index, {value}));
    };
    const Terms velocity = termsOf(graph, Numbers(boid.data() + axes, boid.data() + 2 * axes));
    for (const Term& part : limited(velocity, {graph, graph.read(Op::SpeedCap)}))
        give(kVelocityResult + results.size(), choose(abs(part) < kSmallestSpeed, 0.0, part).node());
    const bool moves = first > 0 || !std::equal(boid.data(), boid.data() + axes, before.data());
    for (std::size_t axis = 0; moves && axis < axes; ++axis)
        give(kPositionResult + axis, graph.read(Op::NewCoordinate, axis, {boid[axis]}));
    if (first > 0 || boid[species] != before[species])
        give(kTagResult, graph.read(Op::NewTag, 0, {boid[species]}));
    for (std::size_t word = 0; species + 1 + word < boid.size(); ++word) {
        const Node value = boid[species + 1 + word];
        // Keep also clears the sign of a zero, on which drivers differ.
        give(kMemoryResult + word, graph.typeOf(value) == Scalar::Real ? graph.apply(Op::Keep, {value})
                                                                       : graph.convert(value, Scalar::Int));
    }
    return results;
}

/// Calls respond or start, and returns the results that store the boid.
Numbers Entry::changeBoid(const Function& function, const Gathering* gathering) {
    const std::size_t axes = rule_.types.vec->size();
    std::vector<Lowering::Argument> arguments = {{self(), std::vector<const char*>(2 * axes + 1, nullptr)}};
    arguments[0].writeErrors.back() = kIdIsFixed;
    if (gathering != nullptr) arguments.push_back({gathering->readIn(graph)});
    call(function, std::move(arguments));
    if (addsVelocity(changed_[0], changed_[axes]))
        lowering_.draws.notices.push_back(
            Mistake(graph[changed_[0]].offset,
                    "murmur moves the boid by its velocity after this, so it moves twice; delete this line"));
    return resultsOfBoid(changed_, 0);
}

Listing Entry::start(const Function& function) {
    return finish(function, changeBoid(function, nullptr));
}

Acts Entry::respond(const Function& function, const Gathering* gathering, Listings& listings) {
    lowering_.setting.mayAct = true;
    const Numbers own = changeBoid(function, gathering);
    const ActResults acts = resultsOf(graph, lowering_.setting.acts);
    const Numbers child = acts.acts.hatches ? resultsOfBoid(acts.child, kChildResults) : Numbers();
    listings.respond = finish(function, concatenated({own, acts.ofRespond, child}));
    listings.claim = finish(function, acts.ofClaim);
    return acts.acts;
}

Listing Entry::paint(const Function* color, const Function* size) {
    Numbers values = color != nullptr ? call(*color, {{self()}}) : Numbers();
    values.resize(kSizeResult, graph.real(1));
    values.push_back(size != nullptr ? call(*size, {{self()}})[0] : graph.real(1));
    return finishWith(color != nullptr ? *color : *size, values);
}

Listing Entry::changeCell(const Function& function) {
    Numbers fields = enterCell(graph, lowering_.setting);
    if (!lowering_.setting.mayReadCells) std::ranges::fill(fields, graph.real(0));
    call(function, {{fields}, {lowering_.setting.cellMiddle}});
    for (Node& field : changed_) field = graph.apply(Op::Keep, {field});
    return finishWith(function, changed_);
}

Listing Entry::paintCell(const Function& color) {
    Numbers values = call(color, {{enterCell(graph, lowering_.setting)}});
    values.resize(kSizeResult, graph.real(1));
    return finishWith(color, values);
}

bool Entry::changes(const Variable& global) const {
    const auto cellsIn = [&](const Numbers& all) {
        return std::span(all).subspan(global.cell, global.type->size());
    };
    return !std::ranges::equal(cellsIn(lowering_.initialGlobals), cellsIn(lowering_.globals));
}

bool Entry::expectsToLast(const Variable& global) const {
    const auto read = lowering_.readInitially.lower_bound(global.cell);
    if (read == lowering_.readInitially.end() || *read >= global.cell + global.type->size()) return false;
    const Effects last{{lowering_.globals[*read]}};
    return !changes(global) || dependsOnUniformsAlone(schedule(graph, last, false));
}

/// Each call starts with the globals afresh. It leaves its first parameter's final value in `changed_`.
Numbers Entry::call(const Function& function, std::vector<Lowering::Argument> arguments) {
    lowering_.globals = lowering_.initialGlobals;
    Numbers result = lowering_.call(function, arguments);
    graph.place = function.name.offset;
    if (!arguments.empty()) changed_ = arguments[0].numbers;
    return result;
}

/// Returns whether a coordinate is the boid's own plus its new velocity, or a multiple of that.
bool Entry::addsVelocity(Node coordinate, Node velocity) const {
    const Step sum = graph[coordinate];
    if (sum.op != Op::Add || graph[sum.operands[0]].op != Op::Position) return false;
    const Step added = graph[sum.operands[1]];
    return sum.operands[1] == velocity ||
           (added.op == Op::Multiply && std::ranges::count(added.inputs(), velocity) > 0);
}

Numbers Entry::vector(Op op) {
    Numbers numbers;
    while (numbers.size() < rule_.types.vec->size()) numbers.push_back(graph.read(op, numbers.size()));
    return numbers;
}

/// A bool or a uint is stored as an int.
Numbers Entry::stored(const Type* type, Op real, Op whole, std::size_t first) {
    Numbers numbers;
    for (const Scalar number : type != nullptr ? std::span(type->numbers) : std::span<const Scalar>())
        numbers.push_back(
            graph.convert(graph.read(number == Scalar::Real ? real : whole, first + numbers.size()), number));
    return numbers;
}

Numbers Entry::self() {
    return concatenated({vector(Op::Position),
                         vector(Op::Velocity),
                         {graph.read(Op::Id), graph.read(Op::Species)},
                         stored(rule_.types.memory, Op::Memory, Op::WholeMemory)});
}

Numbers Entry::other() {
    const Numbers offset = vector(Op::Offset);
    Numbers position = vector(Op::Position);
    for (std::size_t axis = 0; axis < position.size(); ++axis)
        position[axis] = graph.apply(Op::Add, {position[axis], offset[axis]});
    return concatenated(
        {offset,
         {graph.read(Op::Distance)},
         vector(Op::OtherVelocity),
         {graph.read(Op::OtherId), graph.read(Op::OtherSpecies)},
         stored(rule_.types.memory, Op::OtherMemory, Op::OtherWholeMemory),
         position,
         {graph.flag(true), graph.apply(Op::Add, {graph.read(Op::OtherIndex), graph.whole(1)}),
          graph.real(0)}});
}

Numbers Entry::valueOf(const Variable& global) {
    Numbers value = lowering_.initialValueOf(global);
    if (global.storage == Storage::Plain) return value;
    std::vector<std::uint32_t> bits;
    for (const Node number : value) {
        const std::optional<std::uint32_t> known = graph.bitsOf(number);
        if (!known)
            throw Mistake(global.initial.value().start(), "the value of '{}' can use only constants; {}",
                          global.name.text,
                          global.storage == Storage::Constant ? "leave out the const"
                                                              : "work it out inside a function instead");
        bits.push_back(*known);
    }
    if (global.storage == Storage::Constant) return value;
    requireFitForKey(global);
    uniforms.push_back(describeUniform(rule_, global, std::move(bits)));
    uniforms.back().firstWord = uniformWords;
    uniformWords += value.size();
    return stored(global.type, Op::Uniform, Op::WholeUniform, uniforms.back().firstWord);
}

void Entry::requireFitForKey(const Variable& uniform) const {
    const Token& name = uniform.name;
    const Type* innermost = uniform.type;
    while (innermost->element != nullptr) innermost = innermost->element;
    if (innermost->is(Type::Kind::Struct))
        throw Mistake(uniform.typeName.name.offset,
                      "a uniform cannot be a struct; give each field a uniform of its own");
    if (name.text == "file" || name.text == "text")
        throw Mistake(name.offset, "rule.{} is a key already; give this uniform another name", name.text);
    if (uniforms.size() == kMaxUniforms || uniformWords - 1 + uniform.type->size() > kMaxUniformNumbers)
        throw Mistake(name.offset,
                      "a rule has at most {} uniforms, with {} numbers in all; make some of them const",
                      kMaxUniforms, kMaxUniformNumbers);
}

Listing Entry::finish(const Function& function, const Numbers& results) {
    return affordable(function, schedule(graph, {results}, false));
}

/// Finishes a listing whose results are these values, in order.
Listing Entry::finishWith(const Function& function, const Numbers& values) {
    Numbers results;
    for (const Node value : values) results.push_back(graph.effect(Op::Result, results.size(), {value}));
    return finish(function, results);
}

}  // namespace murmur::rule
