// A rule's functions against double precision, and on every backend, over the whole range of floats.
#include <cfloat>
#include <cmath>
#include <numbers>
#include <random>

#include "backends/checks.h"
#include "cpu/kernels.h"
#include "rule/examples.h"
#include "rule/listing.h"

namespace murmur::test {
namespace {

using rule::Op;

float computed(Op op, float a, float b = 0) {
    return std::bit_cast<float>(
        rule::compute(op, {std::bit_cast<std::uint32_t>(a), std::bit_cast<std::uint32_t>(b), 0}));
}

std::int32_t computedWhole(Op op, std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(
        rule::compute(op, {static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)}));
}

/// Any bits, everyday sizes, whole numbers, neighbours of 1, and the ends of the range.
float awkwardFloat(std::mt19937& random) {
    const auto bits = static_cast<std::uint32_t>(random());
    const float sign = bits % 2 == 0 ? 1 : -1;
    constexpr std::array kSpecial = {0.0F,        1.0F,    0.5F,    2.0F,  FLT_MAX,
                                     2 * FLT_MIN, 0x1p23F, 0x1p31F, 88.7F, 3.14159265F};
    switch (random() % 6) {
        case 0:
            return computed(Op::Keep, sign * kSpecial[random() % kSpecial.size()]);
        case 1:
            return static_cast<float>(static_cast<int>(bits % 201) - 100);
        case 2:
            return std::bit_cast<float>(0x3F800000U +
                                        (bits >> (9 + random() % 20)) * (bits % 2 == 0 ? 1 : -1));
        case 3:
            return sign * std::ldexp(static_cast<float>(bits >> 8), static_cast<int>(random() % 16) - 32);
        default:
            return computed(Op::Keep, std::bit_cast<float>((bits & 0x807FFFFF) |
                                                           static_cast<std::uint32_t>(random() % 255) << 23));
    }
}

double trueModulo(double x, double y) {
    const double rest = y == 0 ? 0 : std::fmod(x, y);
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

double truePower(double x, double y) {
    const bool hasNone = (x == 0 && y != 0) || (x < 0 && y != std::floor(y));
    return hasNone ? 0 : std::pow(x, y);
}

struct Truth {
    const char* name;
    Op op;
    double (*value)(double, double);
    double relative;
    double absolute = 2 * FLT_MIN;
};

TEST(RuleArithmetic, IsWithinItsStatedErrorOfDoublePrecision) {
    constexpr double kRounding = 6e-8;
    const std::vector<Truth> truths = {
        {"+", Op::Add, [](double a, double b) { return a + b; }, kRounding},
        {"-", Op::Subtract, [](double a, double b) { return a - b; }, kRounding},
        {"*", Op::Multiply, [](double a, double b) { return a * b; }, kRounding},
        {"/", Op::Divide, [](double a, double b) { return b == 0 ? 0 : a / b; }, kRounding},
        {"vec /", Op::DivideComponent, [](double a, double b) { return b == 0 ? 0 : a / b; }, 2 * kRounding},
        {"sqrt", Op::Root, [](double a, double) { return a < 0 ? 0 : std::sqrt(a); }, kRounding},
        {"floor", Op::Floor, [](double a, double) { return std::floor(a); }, 0},
        {"mod", Op::Modulo, trueModulo, 2 * kRounding},
        {"length", Op::Length, [](double a, double b) { return std::hypot(a, b); }, 2e-7},
        {"exp", Op::Exponential, [](double a, double) { return std::exp(a); }, 3e-7},
        {"log", Op::Logarithm, [](double a, double) { return a <= 0 ? 0 : std::log(a); }, 3e-7},
        {"pow", Op::Power, truePower, 2e-6},
        {"sin", Op::Sine, [](double a, double) { return std::sin(a); }, 0, 3e-7},
        {"cos", Op::Cosine, [](double a, double) { return std::cos(a); }, 0, 3e-7},
        {"atan", Op::Angle, [](double a, double b) { return std::atan2(a, b); }, 4e-7}};
    std::mt19937 random(1);
    for (int round = 0; round < 300'000; ++round) {
        const float a = awkwardFloat(random);
        const float b = awkwardFloat(random);
        for (const Truth& truth : truths) {
            const double expected = std::clamp<double>(truth.value(a, b), -FLT_MAX, FLT_MAX);
            const float found = computed(truth.op, a, b);
            const bool isClose =
                std::abs(found - expected) <= truth.relative * std::abs(expected) + truth.absolute;
            if (!isClose || (found != 0 && !std::isnormal(found)))
                FAIL() << fmt::format("{}({}, {}) is {}, not {}", truth.name, a, b, found, expected);
        }
    }
}

/// The rule's uniforms are x, y, z and w.
SharedRule formula(const char* value) {
    return ruleReturning("uniform float x, y, z, w;", fmt::format("return {};", value));
}

float valueOf(const SharedRule& formula, const std::array<float, 4>& given) {
    return formula.rule->find(3)->reach(std::bit_cast<std::array<std::uint32_t, 5>>(
        std::array{0.0F, given[0], given[1], given[2], given[3]}));
}

TEST(RuleArithmetic, OfFunctionsThatAreBuiltFromOthersIsWithinItsStatedError) {
    const std::vector<std::pair<const char*, double (*)(double)>> truths = {
        {"tan(clamp(x, -8e3, 8e3))", [](double x) { return std::tan(std::clamp(x, -8e3, 8e3)); }},
        {"asin(x)", [](double x) { return std::asin(std::clamp(x, -1.0, 1.0)); }},
        {"acos(x)", [](double x) { return std::acos(std::clamp(x, -1.0, 1.0)); }},
        {"sinh(x)", [](double x) { return std::sinh(x); }},
        {"cosh(x)", [](double x) { return std::cosh(x); }},
        {"tanh(x)", [](double x) { return std::tanh(x); }},
        {"asinh(x)", [](double x) { return std::asinh(x); }},
        {"acosh(x)", [](double x) { return x < 1 ? 0 : std::acosh(x); }},
        {"atanh(x)", [](double x) { return std::abs(x) >= 1 ? 0 : std::atanh(x); }},
        {"exp2(x)", [](double x) { return std::exp2(x); }},
        {"log2(x)", [](double x) { return x <= 0 ? 0 : std::log2(x); }},
        {"ceil(x)", [](double x) { return std::ceil(x); }},
        {"trunc(x)", [](double x) { return std::trunc(x); }},
        {"round(x)", [](double x) { return std::nearbyint(x); }},
        {"float(uint(x))", [](double x) { return std::floor(std::clamp<double>(x, 0, UINT32_MAX)); }}};
    for (const auto& [text, truth] : truths) {
        const SharedRule compiled = formula(text);
        std::mt19937 random(5);
        for (int round = 0; round < 20'000; ++round) {
            // Every fourth is as near to a pole of the tangent as a float can be.
            const float x = round % 4 == 0 ? static_cast<float>((round - 10'000) * std::numbers::pi / 8)
                                           : awkwardFloat(random);
            const double expected = std::clamp<double>(truth(x), -FLT_MAX, FLT_MAX);
            ASSERT_NEAR(valueOf(compiled, {x}), expected, 2e-6 * std::max(std::abs(expected), 1.0))
                << text << " of " << x;
        }
    }
}

TEST(RuleArithmetic, NormalizesAndLimitsAVectorOfAnyLength) {
    const SharedRule normalizing = formula("normalize(vec3(x, y, z)).x");
    const SharedRule normalizingFour = formula("normalize(vec4(y, z, w, x)).w");
    const SharedRule limiting = formula("limit(vec3(x, y, z), w).x");
    std::mt19937 random(4);
    for (int round = 0; round < 100'000; ++round) {
        const std::array given = {awkwardFloat(random), awkwardFloat(random), awkwardFloat(random),
                                  std::abs(awkwardFloat(random))};
        const double length = std::hypot(double{given[0]}, double{given[1]}, double{given[2]});
        const double direction = length == 0 ? 0 : given[0] / length;
        const double limitedLength = std::min<double>(length, given[3]);
        ASSERT_NEAR(valueOf(normalizing, given), direction, 3e-7) << round;
        ASSERT_NEAR(valueOf(limiting, given), direction * limitedLength, 4e-7 * limitedLength + 1e-36)
            << round;
        ASSERT_NEAR(valueOf(normalizingFour, given),
                    given[0] == 0 ? 0 : given[0] / std::hypot(length, given[3]), 4e-7)
            << round;
    }
}

TEST(RuleArithmetic, OfWholeNumbersIsExactAndInOldFilesSaturates) {
    std::mt19937 random(2);
    const auto draw = [&] {
        return std::max(static_cast<std::int32_t>(random()) >> random() % 32, -INT32_MAX);
    };
    const auto saturated = [](std::int64_t value) {
        return std::clamp<std::int64_t>(value, -INT32_MAX, INT32_MAX);
    };
    for (int round = 0; round < 300'000; ++round) {
        const std::int32_t a = round % 50 == 0 ? INT32_MAX : draw();
        const std::int32_t b = round % 70 == 0 ? -INT32_MAX : draw();
        ASSERT_EQ(computedWhole(Op::SaturatingAdd, a, b), saturated(std::int64_t{a} + b)) << a << ' ' << b;
        ASSERT_EQ(computedWhole(Op::SaturatingMultiply, a, b), saturated(std::int64_t{a} * b))
            << a << ' ' << b;
        const std::int32_t top = round % 90 == 0 ? INT32_MIN : a;
        const std::int32_t bottom = round % 110 == 0 ? INT32_MIN : b;
        ASSERT_EQ(computedWhole(Op::WholeDivide, top, bottom),
                  bottom == 0 ? 0 : static_cast<std::int32_t>(std::int64_t{top} / bottom))
            << top << ' ' << bottom;
        const std::array<std::uint32_t, 3> words = {static_cast<std::uint32_t>(top),
                                                    static_cast<std::uint32_t>(bottom)};
        ASSERT_EQ(rule::compute(Op::UnsignedDivide, words), bottom == 0 ? 0 : words[0] / words[1])
            << top << ' ' << bottom;
        ASSERT_EQ(computedWhole(Op::ShiftRight, top, bottom), top >> (bottom & 31)) << top << ' ' << bottom;
    }
}

constexpr const char* kCalculator = R"(
    uniform int which = 0;
    struct Memory { float a; float b; float real; int whole; };
    float pick(float a, float b) {
        return which == 0 ? a + b : which == 1 ? a * b : which == 2 ? a / b : which == 3 ? sqrt(a) :
               which == 4 ? mod(a, b) : which == 5 ? pow(a, b) : which == 6 ? exp(a) : which == 7 ? log(a) :
               which == 8 ? sin(a) : which == 9 ? cos(a) : which == 10 ? atan(a, b) : which == 11 ? a - b :
               which == 12 ? length(vec2(a, b)) : which == 13 ? normalize(vec3(a, b, a)).y :
               which == 14 ? (vec2(a) / b).x : which == 15 ? fract(a) : which == 16 ? tan(a) + tanh(b) :
               exp2(a) * log2(b) + round(b) + uintBitsToFloat(floatBitsToUint(a) + uint(b));
    }
    void respond(inout Boid self) {
        int a = int(self.memory.a), b = int(self.memory.b);
        self.memory.real = pick(self.memory.a, self.memory.b);
        self.memory.whole = which == 0 ? a + b : which == 1 ? a * b : which == 2 ? a / b : which == 3 ? a % b :
                            which == 4 ? a << b ^ a >> b : which == 5 ? int(uint(a) / uint(b) + (uint(a) >> b)) :
                            which == 6 ? int(min(uint(a), uint(b))) : which == 7 ? floatBitsToInt(self.memory.a * 0.0) : a - b;
        self.velocity = vec2(self.memory.a, self.memory.b);
    })";

TEST(RuleArithmetic, GivesTheSameBitsOnTheGpuAndEveryInstructionSet) {
    Scene scene = sceneOf("flock.count = 100000");
    scene.assignAll(std::vector<Assignment>{{"model", "rule"}, {"rule.text", kCalculator}});
    Snapshot start = Simulation(scene, backend("cpu")).snapshot();
    std::mt19937 random(3);
    for (std::uint32_t id = 0; id < start.flock.count(); ++id) {
        BoidState boid = start.flock[id];
        boid.state = {std::bit_cast<std::uint32_t>(awkwardFloat(random)),
                      std::bit_cast<std::uint32_t>(awkwardFloat(random))};
        start.flock.set(id, boid);
    }
    const auto stepped = [&](const char* name) {
        Simulation simulation(start, backend(name));
        simulation.step();
        return simulation.snapshot().flock;
    };
    const World world(scene);
    for (std::int64_t which = 0; which <= 17; ++which) {
        start.scene.assign({"rule.which", which});
        const Flock onGpu = stepped("gpu");
        EXPECT_NO_THROW(onGpu.requireFits(scene));
        for (const std::string& instructions : kernels::instructionSets()) {
            kernels::forceInstructionSet(instructions);
            const Flock onCpu = stepped("cpu");
            kernels::forceInstructionSet("");
            if (const std::optional<std::uint32_t> id = firstDifference(onGpu, onCpu))
                FAIL() << which << instructions << '\n'
                       << describe(onGpu[*id], world) << '\n'
                       << describe(onCpu[*id], world);
        }
    }
}

TEST(RuleArithmetic, OfTheSelfCheckHasEveryOperation) {
    const std::array<SharedRule, 2> trials = trialRules();
    const auto isStepped = [&](Op op) {
        return std::ranges::any_of(trials, [&](const SharedRule& trial) {
            const rule::Listings& listings = *trial.rule->find(3)->listings;
            return listings.gather.uses(op) || listings.respond.uses(op) || listings.update.uses(op);
        });
    };
    for (int index = 0; index < static_cast<int>(Op::Constant); ++index) {
        const auto op = static_cast<Op>(index);
        const bool isForOldFiles = op == Op::SaturatingAdd || op == Op::SaturatingMultiply;
        EXPECT_NE(isStepped(op), isForOldFiles) << rule::infoOf(op).expression;
    }
}

}  // namespace
}  // namespace murmur::test
