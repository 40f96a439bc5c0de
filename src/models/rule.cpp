// Computes, on the CPU, the limits and shader constants of the model that runs a user's rule.
#include <limits>

#include "base/text.h"
#include "scene/scene.h"

namespace murmur {
namespace {

const rule::Program* programOf(SpeciesKeys keys) {
    return keys.rule == nullptr ? nullptr : keys.rule->find(keys.scene[key::world_size].size);
}

}  // namespace

UniformWords uniformWordsOf(SpeciesKeys keys) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    UniformWords words{};
    for (std::size_t index = 0; keys.rule != nullptr && index < keys.rule->keys().size(); ++index) {
        const Parameter& key = keys.rule->keys()[index];
        const Value& value = keys.holderOf(key).value(key);
        if (const auto* number = std::get_if<double>(&value)) {
            const auto single = static_cast<float>(std::clamp(*number, -kLargest, kLargest));
            words[index] = rule::compute(rule::Op::Keep, {std::bit_cast<std::uint32_t>(single)});
        } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            words[index] = static_cast<std::uint32_t>(*whole);
        } else {
            words[index] = std::get<bool>(value) ? 1 : 0;
        }
    }
    return words;
}

double reachOfRule(SpeciesKeys keys) {
    constexpr double kFarthest = 1e8;
    // The square of the reach must not be denormal.
    constexpr double kShortest = 1e-12;
    const rule::Program* program = programOf(keys);
    if (program == nullptr) return 0;
    const double reach = std::bit_cast<float>(rule::evaluate(program->reach, uniformWordsOf(keys).data()));
    return reach < kShortest ? 0 : std::min(reach, kFarthest);
}

double speedCapOfRule(SpeciesKeys keys) {
    constexpr double kPartOfWorld = 0.25;
    constexpr double kFastestOfAll = 5e4;
    const Vector& size = keys.scene[key::world_size];
    return std::min(kPartOfWorld * std::ranges::min(std::span(size.numbers).first(size.size)), kFastestOfAll);
}

std::uint32_t featuresOfRule(SpeciesKeys keys) {
    const rule::Program* program = programOf(keys);
    if (program == nullptr) return 0;
    return (program->readsFood ? FEATURE_FOOD : 0) | (program->readsSlope ? FEATURE_SLOPE : 0);
}

double guessSpeedOfRule(SpeciesKeys keys) {
    double fastest = 0;
    for (const Parameter& key : keys.rule == nullptr ? std::span<const Parameter>() : keys.rule->keys()) {
        if (key.kind == Kind::Number && lowercase(key.name).find("speed") != std::string::npos)
            fastest = std::max(fastest, std::get<double>(keys.holderOf(key).value(key)));
    }
    return fastest;
}

void describeRule(const Scene& scene, StepConstants& constants) {
    static_assert(rule::kMaxUniforms == RULE_REACH);
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        constants.worldOrigin[axis] = flushedToZero(scene.origin()[axis]);
        constants.worldSize[axis] = flushedToZero(scene.size()[axis]);
        constants.worldCenter[axis] = flushedToZero(scene.center()[axis]);
    }
    constants.speedCap = flushedToZero(speedCapOfRule(scene.keysOf(0)));
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        const auto wordAt = [&](std::size_t index) -> uint& {
            return constants.ruleUniforms[2 * index + species / 4][species % 4];
        };
        const UniformWords words = uniformWordsOf(scene.keysOf(species));
        for (std::size_t index = 0; index < words.size(); ++index) wordAt(index) = words[index];
        wordAt(RULE_REACH) = std::bit_cast<uint>(static_cast<float>(reachOfRule(scene.keysOf(species))));
    }
}

}  // namespace murmur
