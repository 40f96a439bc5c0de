// Lowers each of a rule's entry points with its arguments, and puts the program together.
#include <numbers>

#include "base/text.h"
#include "rule/gathering.h"
#include "rule/lowering.h"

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

enum class Role : std::uint32_t { Reach, Gather, Respond, Start, Paint, Tally };

std::vector<NamedNumber> namedNumbersOf(const Type* type) {
    std::vector<NamedNumber> numbers;
    const auto add = [&](const std::string& name, const Type& part, std::size_t /*first*/) {
        numbers.push_back({name, part.base()});
    };
    if (type != nullptr) forEachPart(*type, nullptr, add);
    return numbers;
}

Numbers concatenated(std::initializer_list<Numbers> parts) {
    Numbers whole;
    for (const Numbers& part : parts) whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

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

bool dependsOnUniformsAlone(const Listing& listing) {
    return std::ranges::all_of(listing.steps, [](const Step& step) {
        return step.op <= Op::WholeUniformAt || step.op == Op::Constant || step.op == Op::Result ||
               step.op == Op::Retype;
    });
}

/// Lowers one entry point into a graph of its own, which starts with the rule's globals.
class Entry {
public:
    Entry(const Checked& rule, Role role) : graph(rule.edition), rule_(rule), lowering_(rule.syntax, graph) {
        lowering_.draws = {static_cast<std::uint32_t>(role) * kDrawsOfEntry, role == Role::Gather};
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

    Listing reach(const Function& function) {
        Listing listing = finish(function, {graph.effect(Op::Result, 0, call(function, {}))});
        if (dependsOnUniformsAlone(listing)) return listing;
        throw Mistake(
            function.name.offset,
            "reach() can use only uniforms and constants; return the farthest that a boid ever sees, "
            "and test other.distance in gather");
    }

    /// Returns what gather or tally leaves in its first parameter.
    Numbers accumulate(const Function& function) {
        const Numbers sums = emptySums(graph, *function.parameters[0].type, rule_.types.neighbor);
        const Numbers boid = self();
        std::vector<Lowering::Argument> arguments = {{sums, std::vector(sums.size(), kOnlyAdds)},
                                                     {boid, std::vector(boid.size(), kSelfIsFixed)}};
        if (function.parameters.size() == 3) arguments.push_back({other()});
        call(function, std::move(arguments));
        return changed_;
    }

    Listing tally(const Function& function) {
        Numbers results;
        for (const Node total : accumulate(function))
            results.push_back(graph.effect(Op::Result, results.size(), {amountIn(graph, total)}));
        return finish(function, results);
    }

    /// Lowers respond or start, the two functions that change a boid.
    Listing change(const Function& function, const Gathering* gathering) {
        const std::size_t axes = rule_.types.vec->size();
        const std::size_t species = 2 * axes + 1;
        const Numbers before = self();
        std::vector<Lowering::Argument> arguments = {{before, std::vector<const char*>(species, nullptr)}};
        arguments[0].writeErrors.back() = kIdIsFixed;
        if (gathering != nullptr) arguments.push_back({gathering->readIn(graph)});
        call(function, std::move(arguments));

        const Numbers& boid = changed_;
        Numbers results;
        const auto give = [&](std::size_t index, Node value) {
            results.push_back(graph.effect(Op::Result, index, {value}));
        };
        const Terms velocity = termsOf(graph, Numbers(boid.data() + axes, boid.data() + 2 * axes));
        for (const Term& part : limited(velocity, {graph, graph.read(Op::SpeedCap)}))
            give(kVelocityResult + results.size(), choose(abs(part) < kSmallestSpeed, 0.0, part).node());
        const bool moves = !std::equal(boid.data(), boid.data() + axes, before.data());
        for (std::size_t axis = 0; moves && axis < axes; ++axis)
            give(kPositionResult + axis, graph.read(Op::NewCoordinate, axis, {boid[axis]}));
        if (addsVelocity(boid[0], boid[axes]))
            lowering_.draws.notices.push_back(Mistake(
                graph[boid[0]].offset,
                "murmur moves the boid by its velocity after this, so it moves twice; delete this line"));
        if (boid[species] != before[species]) give(kTagResult, graph.read(Op::NewTag, 0, {boid[species]}));
        for (std::size_t word = 0; species + 1 + word < boid.size(); ++word) {
            const Node value = boid[species + 1 + word];
            // Keep also clears the sign of a zero, on which drivers differ.
            give(kMemoryResult + word, graph.typeOf(value) == Scalar::Real
                                           ? graph.apply(Op::Keep, {value})
                                           : graph.convert(value, Scalar::Int));
        }
        return finish(function, results);
    }

    Listing paint(const Function* color, const Function* size) {
        Numbers values = color != nullptr ? call(*color, {{self()}}) : Numbers();
        values.resize(kSizeResult, graph.real(1));
        values.push_back(size != nullptr ? call(*size, {{self()}})[0] : graph.real(1));
        Numbers results;
        for (const Node value : values) results.push_back(graph.effect(Op::Result, results.size(), {value}));
        return finish(color != nullptr ? *color : *size, results);
    }

    [[nodiscard]] bool changes(const Variable& global) const {
        const auto cellsIn = [&](const Numbers& all) {
            return std::span(all).subspan(global.cell, global.type->size());
        };
        return !std::ranges::equal(cellsIn(lowering_.initialGlobals), cellsIn(lowering_.globals));
    }
    /// Returns whether the function seems to expect an earlier call's value. It then either leaves the global
    /// alone, or advances it as a clock or a seed, to a value that is the same for every boid.
    [[nodiscard]] bool expectsToLast(const Variable& global) const {
        const auto read = lowering_.readInitially.lower_bound(global.cell);
        if (read == lowering_.readInitially.end() || *read >= global.cell + global.type->size()) return false;
        const Effects last{{lowering_.globals[*read]}};
        return !changes(global) || dependsOnUniformsAlone(schedule(graph, last, false));
    }
    [[nodiscard]] const std::vector<Mistake>& notices() const { return lowering_.draws.notices; }

    Graph graph;
    std::vector<Uniform> uniforms;
    std::size_t uniformWords = 1;

private:
    /// Each call starts with the globals afresh. It leaves its first parameter's final value in `changed_`.
    Numbers call(const Function& function, std::vector<Lowering::Argument> arguments) {
        lowering_.globals = lowering_.initialGlobals;
        Numbers result = lowering_.call(function, arguments);
        graph.place = function.name.offset;
        if (!arguments.empty()) changed_ = arguments[0].numbers;
        return result;
    }

    /// Returns whether a coordinate is the boid's own plus its new velocity, or a multiple of that.
    [[nodiscard]] bool addsVelocity(Node coordinate, Node velocity) const {
        const Step sum = graph[coordinate];
        if (sum.op != Op::Add || graph[sum.operands[0]].op != Op::Position) return false;
        const Step added = graph[sum.operands[1]];
        return sum.operands[1] == velocity ||
               (added.op == Op::Multiply && std::ranges::count(added.inputs(), velocity) > 0);
    }

    Numbers vector(Op op) {
        Numbers numbers;
        while (numbers.size() < rule_.types.vec->size()) numbers.push_back(graph.read(op, numbers.size()));
        return numbers;
    }

    /// A bool or a uint is stored as an int.
    Numbers stored(const Type* type, Op real, Op whole, std::size_t first = 0) {
        Numbers numbers;
        for (const Scalar number : type != nullptr ? std::span(type->numbers) : std::span<const Scalar>())
            numbers.push_back(graph.convert(
                graph.read(number == Scalar::Real ? real : whole, first + numbers.size()), number));
        return numbers;
    }

    Numbers self() {
        return concatenated({vector(Op::Position),
                             vector(Op::Velocity),
                             {graph.read(Op::Id), graph.read(Op::Species)},
                             stored(rule_.types.memory, Op::Memory, Op::WholeMemory)});
    }

    Numbers other() {
        const Numbers offset = vector(Op::Offset);
        Numbers position = vector(Op::Position);
        for (std::size_t axis = 0; axis < position.size(); ++axis)
            position[axis] = graph.apply(Op::Add, {position[axis], offset[axis]});
        return concatenated({offset,
                             {graph.read(Op::Distance)},
                             vector(Op::OtherVelocity),
                             {graph.read(Op::OtherId), graph.read(Op::OtherSpecies)},
                             stored(rule_.types.memory, Op::OtherMemory, Op::OtherWholeMemory),
                             position,
                             {graph.flag(true), graph.real(0)}});
    }

    Numbers valueOf(const Variable& global) {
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

    void requireFitForKey(const Variable& uniform) const {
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

    Listing finish(const Function& function, const Numbers& results) {
        return affordable(function, schedule(graph, {results}, false));
    }

    const Checked& rule_;
    Lowering lowering_;
    Numbers changed_;
};

bool readsTotals(const Listing& listing) {
    return listing.uses(Op::Total) || listing.uses(Op::WholeTotal);
}

void describeListings(const Listings& listings, Program& program) {
    const auto isUsed = [&](Op op) {
        return std::ranges::any_of(std::array{&listings.gather, &listings.respond, &listings.start,
                                              &listings.paint, &listings.tally},
                                   [&](const Listing* listing) { return listing->uses(op); });
    };
    program.readsFood = isUsed(Op::Food);
    program.readsSlope = isUsed(Op::Slope);
    program.readsWalls = isUsed(Op::Wall);
    program.readsPointer = isUsed(Op::Pointer);
    program.stepReadsTotals = readsTotals(listings.gather) || readsTotals(listings.respond);
    program.paintReadsTotals = readsTotals(listings.paint);
    program.setsPosition = listings.respond.hasResult(kPositionResult);
    program.setsSpecies = listings.respond.hasResult(kTagResult);
    program.startSetsSpecies = listings.start.hasResult(kTagResult);
    program.costs = {listings.gather.costOf(Section::Boid) + listings.respond.cost(),
                     listings.gather.pairCost(), listings.start.cost(), listings.paint.cost(),
                     listings.tally.cost()};
    program.stepGlsl = printGlsl(program, Printed::Step);
    if (program.paints()) program.paintGlsl = printGlsl(program, Printed::Paint);
    if (!program.totals.empty()) program.tallyGlsl = printGlsl(program, Printed::Tally);
}

std::vector<std::string> noticesOf(const Checked& rule, const std::deque<Entry>& entries) {
    std::map<std::size_t, std::string> byLine;
    for (const Entry& entry : entries) {
        for (const Mistake& notice : entry.notices()) {
            if (byLine.size() < Mistakes::kMostShown)
                byLine.emplace(lineNumberAt(rule.text, notice.offset), notice.what());
        }
    }
    for (const Variable& global : rule.syntax.globals) {
        if (std::ranges::any_of(entries, [&](const Entry& entry) { return entry.changes(global); }) &&
            std::ranges::any_of(entries, [&](const Entry& entry) { return entry.expectsToLast(global); })) {
            byLine.emplace(
                lineNumberAt(rule.text, global.name.offset),
                fmt::format("the global '{}' starts afresh in each of murmur's calls, so a change never "
                            "reaches the next; keep it in Memory, or use world.step or random()",
                            global.name.text));
        }
    }
    std::vector<std::string> notices;
    notices.reserve(byLine.size());
    for (const auto& [line, words] : byLine)
        notices.push_back(fmt::format("line {} of the rule: {}", line, words));
    return notices;
}

}  // namespace

Program lower(const Checked& rule, Mistakes& mistakes) {
    std::deque<Entry> entries;
    const auto entry = [&](Role role) -> Entry& { return entries.emplace_back(rule, role); };
    Program program;
    program.edition = rule.edition;
    program.uniforms = entry(Role::Reach).uniforms;
    program.uniformWords = entries[0].uniformWords;
    program.memory = namedNumbersOf(rule.types.memory);
    program.totals = namedNumbersOf(rule.types.totals);
    const EntryPoints functions = findEntryPoints(rule, mistakes);
    program.hasGather = functions.gather != nullptr;
    program.hasStart = functions.start != nullptr;
    program.hasColor = functions.color != nullptr;
    program.hasOpacity = program.hasColor && functions.color->result->size() == 4;
    program.hasSize = functions.size != nullptr;

    Listings listings;
    const auto withoutTotals = [&](const Function& function, Listing listing) {
        if (!readsTotals(listing)) return listing;
        throw Mistake(function.name.offset,
                      "{} runs before the totals are known; read world.totals in respond",
                      function.name.text);
    };
    if (program.hasGather) mistakes.attempt([&] { listings.reach = entries[0].reach(*functions.reach); });
    mistakes.attempt([&] {
        std::optional<Gathering> gathering;
        if (program.hasGather) {
            Entry& gather = entry(Role::Gather);
            gathering.emplace(gather.graph, rule, gather.accumulate(*functions.gather), listings);
        }
        listings.respond = entry(Role::Respond).change(*functions.respond, gathering ? &*gathering : nullptr);
        if (gathering)
            listings.gather = affordable(*functions.gather, gathering->listingFor(listings.respond));
    });
    if (program.hasStart)
        mistakes.attempt([&] {
            listings.start =
                withoutTotals(*functions.start, entry(Role::Start).change(*functions.start, nullptr));
        });
    if (program.paints())
        mistakes.attempt([&] { listings.paint = entry(Role::Paint).paint(functions.color, functions.size); });
    if (functions.tally != nullptr)
        mistakes.attempt([&] {
            listings.tally = withoutTotals(*functions.tally, entry(Role::Tally).tally(*functions.tally));
        });
    mistakes.requireNone();

    if (rule.edition == Edition::Current) {
        dropNeedlessGuards(listings.gather);
        dropNeedlessGuards(listings.respond);
        program.notices = noticesOf(rule, entries);
    }
    program.listings = std::make_shared<const Listings>(std::move(listings));
    describeListings(*program.listings, program);
    return program;
}

}  // namespace murmur::rule
