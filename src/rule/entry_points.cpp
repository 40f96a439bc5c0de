#include "rule/stages.h"

#include <algorithm>

#include "base/text.h"
#include "rule/builtins.h"
#include "rule/lowering.h"

namespace murmur::rule {
namespace {

/// This limit is in the cost units of operations.inl. Drivers' compile times grow faster than linearly.
constexpr int kLargestCost = 20'000;
/// This must equal SMALLEST_SPEED in shaders/common/constants.glsl.
constexpr float kSmallestSpeed = 1e-12F;

constexpr const char* kOnlyAdds = "gather may only add to a sum or subtract from it; write += or -=";
constexpr const char* kSelfIsFixed =
    "gather cannot change the boid; add to a sum here, and use the sum in respond";
constexpr const char* kOnlyVelocity =
    "a rule can change only a boid's velocity and memory; the boid then moves by its velocity";

void nameNumbers(const Type& type, const std::string& name, std::vector<NamedNumber>& numbers) {
    for (const Type::Field& field : type.fields)
        nameNumbers(*field.type, name + (name.empty() ? "" : ".") + std::string(field.name), numbers);
    for (std::size_t axis = 0; !type.isStruct && axis < type.size(); ++axis)
        numbers.push_back({type.isVector() ? name + '.' + "xyz"[axis] : name, type.numbers[axis]});
}

std::vector<NamedNumber> numbersOf(const Type* type) {
    std::vector<NamedNumber> numbers;
    if (type != nullptr) nameNumbers(*type, "", numbers);
    return numbers;
}

/// Lowers one entry point into a graph of its own, which starts with the rule's globals.
class Entry {
public:
    Entry(const Syntax& syntax, const Types& types) : types_(types), lowering_(syntax, graph_) {
        lowering_.addGlobal(concatenated({vector(Op::WorldSize),
                                          vector(Op::WorldCenter),
                                          vector(Op::Food),
                                          {graph_.read(Op::StepCount)}}));
        for (const Variable& global : syntax.globals) {
            const std::vector<std::uint32_t> bits = initialBitsOf(global);
            Numbers value;
            if (global.isConstant) {
                for (std::size_t i = 0; i < bits.size(); ++i)
                    value.push_back(graph_.constant(global.type->numbers[i], bits[i]));
            } else {
                requireFitForSlider(global);
                value = {stored(global.type->numbers[0], Op::Uniform, Op::WholeUniform, uniforms.size())};
                uniforms.emplace_back(&global, bits[0]);
            }
            lowering_.addGlobal(value);
        }
    }

    Listing reach(const Function& function) {
        std::vector<Lowering::Argument> none;
        Listing listing = finish(function, {{0, lowering_.call(function, none)[0]}});
        const auto varies = [](const Step& step) {
            const bool isFixed = step.op == Op::Constant || step.op == Op::Result || step.op == Op::Uniform ||
                                 step.op == Op::WholeUniform;
            return !isFixed && !infoOf(step.op).isPure;
        };
        if (std::ranges::none_of(listing.steps, varies)) return listing;
        throw Mistake(
            function.name.offset,
            "reach() can use only uniforms and constants; return the farthest that a boid ever sees, "
            "and test other.distance in gather");
    }

    Listing gather(const Function& function) {
        Numbers sums;
        while (sums.size() < types_.sums->size()) sums.push_back(graph_.sum(sums.size()));
        const Numbers boid = self();
        const Numbers other = concatenated({vector(Op::Offset),
                                            {graph_.read(Op::Distance)},
                                            vector(Op::OtherVelocity),
                                            {graph_.read(Op::OtherId), graph_.read(Op::OtherSpecies)},
                                            memory(Op::OtherMemory, Op::OtherWholeMemory)});
        std::vector<Lowering::Argument> arguments = {{sums, std::vector(sums.size(), kOnlyAdds)},
                                                     {boid, std::vector(boid.size(), kSelfIsFixed)},
                                                     {other}};
        lowering_.call(function, arguments);
        std::vector<Result> results;
        for (std::size_t index = 0; index < sums.size(); ++index) {
            for (const Node amount : graph_.amountsIn(arguments[0].numbers[index]))
                results.push_back({index, amount});
        }
        return finish(function, results, true);
    }

    /// Lowers respond or start, the two functions that change a boid.
    Listing change(const Function& function) {
        const std::size_t axes = types_.vec->size();
        const std::size_t firstMemory = 2 * axes + 2;
        std::vector<Lowering::Argument> arguments = {{self(), std::vector(firstMemory, kOnlyVelocity)}};
        std::fill_n(arguments[0].writeErrors.data() + axes, axes, nullptr);
        if (function.parameters.size() == 2) arguments.push_back({readings(Op::Sum, types_.sums->size())});
        lowering_.call(function, arguments);

        const Numbers& boid = arguments[0].numbers;
        graph_.place = function.name.offset;
        std::vector<Result> results;
        for (const Node part : limited(graph_, Numbers(boid.data() + axes, boid.data() + 2 * axes),
                                       graph_.read(Op::SpeedCap))) {
            const Node isStill =
                graph_.apply(Op::Less, {graph_.apply(Op::Abs, {part}), graph_.real(kSmallestSpeed)});
            results.push_back({results.size(), graph_.choose(isStill, graph_.real(0), part)});
        }
        for (std::size_t word = 0; firstMemory + word < boid.size(); ++word) {
            const Node value = boid[firstMemory + word];
            // Keep also clears the sign of a zero, on which drivers differ.
            const bool isReal = graph_.typeOf(value) == Scalar::Real;
            results.push_back({kFirstMemoryResult + word, isReal ? graph_.apply(Op::Keep, {value})
                                                                 : graph_.convert(value, Scalar::Int)});
        }
        return finish(function, results);
    }

    Listing color(const Function& function) {
        std::vector<Lowering::Argument> arguments = {{self()}};
        std::vector<Result> results;
        for (const Node channel : lowering_.call(function, arguments))
            results.push_back({results.size(), channel});
        return finish(function, results);
    }

    /// Lists each uniform with the bits of its initial value.
    std::vector<std::pair<const Variable*, std::uint32_t>> uniforms;

private:
    static Numbers concatenated(std::initializer_list<Numbers> parts) {
        Numbers whole;
        for (const Numbers& part : parts) whole.insert(whole.end(), part.begin(), part.end());
        return whole;
    }

    Numbers readings(Op op, std::size_t count) {
        Numbers numbers;
        while (numbers.size() < count) numbers.push_back(graph_.read(op, numbers.size()));
        return numbers;
    }

    Numbers vector(Op op) { return readings(op, types_.vec->size()); }

    /// A bool is stored as an int.
    Node stored(Scalar type, Op real, Op whole, std::size_t index) {
        return graph_.convert(graph_.read(type == Scalar::Real ? real : whole, index), type);
    }

    Numbers memory(Op real, Op whole) {
        Numbers numbers;
        for (const NamedNumber& number : numbersOf(types_.memory))
            numbers.push_back(stored(number.type, real, whole, numbers.size()));
        return numbers;
    }

    Numbers self() {
        return concatenated({vector(Op::Position),
                             vector(Op::Velocity),
                             {graph_.read(Op::Id), graph_.read(Op::Species)},
                             memory(Op::Memory, Op::WholeMemory)});
    }

    std::vector<std::uint32_t> initialBitsOf(const Variable& global) {
        if (!global.initial) return std::vector<std::uint32_t>(global.type->size());
        std::vector<std::uint32_t> bits;
        for (const Node number : lowering_.valueOf(*global.initial)) {
            const std::optional<std::uint32_t> known = graph_.bitsOf(number);
            if (!known) {
                throw Mistake(
                    global.initial->start(),
                    "the value of '{}' can use only constants; work it out inside a function instead",
                    global.name.text);
            }
            bits.push_back(*known);
        }
        return bits;
    }

    void requireFitForSlider(const Variable& uniform) const {
        const Token& name = uniform.name;
        if (uniform.type->isStruct || uniform.type->isVector())
            throw Mistake(uniform.typeName.offset,
                          "a uniform is a float, an int or a bool; give each component a uniform of its own");
        if (name.text == "file" || name.text == "text")
            throw Mistake(name.offset, "rule.{} is a key already; give this uniform another name", name.text);
        if (uniforms.size() == kMaxUniforms)
            throw Mistake(name.offset, "a rule has at most {} uniforms; make some of them const",
                          kMaxUniforms);
    }

    Listing finish(const Function& function, const std::vector<Result>& results, bool isOfPairs = false) {
        Listing listing = schedule(graph_, results, isOfPairs);
        if (listing.cost <= kLargestCost) return listing;
        throw Mistake(function.name.offset,
                      "'{}' is too large once its loops are unrolled: about {} instructions, and the limit "
                      "is {}; use fewer iterations",
                      function.name.text, withCommas(listing.cost), withCommas(kLargestCost));
    }

    const Types& types_;
    Graph graph_;
    Lowering lowering_;
};

/// Describes the signature that one of the entry points must have.
struct Signature {
    std::string_view name;
    std::string_view written;
    const Type* result;
    std::vector<const Type*> parameters;
    bool changesFirst = false;

    [[nodiscard]] bool fits(const Function& function) const {
        const auto passesRightly = [&](const Variable& parameter) {
            const bool isFirst = &parameter == function.parameters.data();
            return parameter.passing == (changesFirst && isFirst ? Passing::InOut : Passing::In);
        };
        return function.name.text == name && function.result == result &&
               std::ranges::equal(function.parameters, parameters, {}, &Variable::type) &&
               std::ranges::all_of(function.parameters, passesRightly);
    }

    /// Finds the entry point. An overload that the rule itself calls may have any signature.
    [[nodiscard]] const Function* findIn(const Syntax& syntax, bool isRequired) const {
        for (const Function& function : syntax.functions) {
            if (fits(function)) return &function;
        }
        for (const Function& function : syntax.functions) {
            if (function.name.text == name && (isRequired || !isCalled(syntax, function)))
                throw Mistake(function.name.offset, "write this function as: {}", written);
        }
        if (!isRequired) return nullptr;
        throw Mistake(syntax.end, "the rule has no {}; add: {} {{ ... }}", name, written);
    }

    static bool isCalled(const Syntax& syntax, const Function& function) {
        const auto callsIt = [&](const Expression* call) {
            return &syntax.functions[call->target] == &function;
        };
        return std::ranges::any_of(syntax.functions, [&](const Function& caller) {
            return std::ranges::any_of(caller.calls, callsIt);
        });
    }
};

/// Returns whether `name` has the same letters as one of the `meant` words, in any order or case.
bool isMisspellingOf(std::string_view name, std::initializer_list<std::string_view> meant) {
    const std::string lower = lowercase(name);
    return std::ranges::any_of(
        meant, [&](std::string_view word) { return std::ranges::is_permutation(lower, word); });
}

void refuseUnusedEntryPoints(const Syntax& syntax, const Types& types) {
    for (const Function& function : syntax.functions) {
        const Token& name = function.name;
        if (Signature::isCalled(syntax, function)) continue;
        if (name.text != "color" && isMisspellingOf(name.text, {"color", "colour", "colors"}))
            throw Mistake(name.offset, "nothing calls this; to colour the boids, name it color");
        if (name.text != "start" && isMisspellingOf(name.text, {"start", "init", "setup"}))
            throw Mistake(name.offset, "nothing calls this; to run it for each new boid, name it start");
        if (name.text == "main")
            throw Mistake(name.offset, "a rule has no main; murmur calls reach, gather and respond");
        if ((name.text == "reach" || name.text == "gather") && types.sums == nullptr)
            throw Mistake(
                name.offset,
                "a rule that looks at neighbours needs sums, such as: struct Sums {{ float seen; }};");
    }
}

}  // namespace

Program lowerEntryPoints(const Syntax& syntax, const Types& types, std::string_view text,
                         const std::vector<Comment>& comments) {
    refuseUnusedEntryPoints(syntax, types);
    Program program;
    for (const auto& [variable, bits] : Entry(syntax, types).uniforms)
        program.uniforms.push_back(describeUniform(*variable, bits, text, comments));
    program.sums = numbersOf(types.sums);
    program.memory = numbersOf(types.memory);

    Signature respond{"respond", "void respond(inout Boid self)", types.nothing, {types.boid}, true};
    if (types.sums != nullptr) {
        const Signature reach{"reach", "float reach()", types.real, {}};
        const Signature gather{"gather",
                               "void gather(inout Sums sums, Boid self, Neighbor other)",
                               types.nothing,
                               {types.sums, types.boid, types.neighbor},
                               true};
        program.reach = Entry(syntax, types).reach(*reach.findIn(syntax, true));
        program.gather = Entry(syntax, types).gather(*gather.findIn(syntax, true));
        respond.written = "void respond(inout Boid self, Sums sums)";
        respond.parameters.push_back(types.sums);
    }
    program.respond = Entry(syntax, types).change(*respond.findIn(syntax, true));

    const Signature start{"start", "void start(inout Boid self)", types.nothing, {types.boid}, true};
    if (const Function* function = start.findIn(syntax, false))
        program.start = Entry(syntax, types).change(*function);
    const Signature color{"color", "vec3 color(Boid self)", types.realOfSize(3), {types.boid}};
    if (const Function* function = color.findIn(syntax, false))
        program.color = Entry(syntax, types).color(*function);
    return program;
}

}  // namespace murmur::rule
