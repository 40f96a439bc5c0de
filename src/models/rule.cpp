// Computes, on the CPU, the limits and shader constants of the model that runs a user's rule.
#include "base/text.h"
#include "scene/scene.h"

namespace murmur {
namespace {

int dimensionsOf(SpeciesKeys keys) {
    return keys.scene[key::world_size].size;
}

const rule::Program* programOf(SpeciesKeys keys) {
    return keys.rule == nullptr ? nullptr : keys.rule->find(dimensionsOf(keys), keys.edition);
}

bool hasWildUniforms(const rule::Program& program, std::span<const std::uint32_t> words) {
    const auto isWild = [](std::uint32_t word) {
        const double size = std::abs(std::bit_cast<float>(word));
        return size != 0 && (size < rule::kSmallestTameUniform || size > rule::kLargestTameUniform);
    };
    return std::ranges::any_of(program.uniforms, [&](const rule::Uniform& uniform) {
        return uniform.type == rule::Scalar::Real &&
               std::ranges::any_of(words.subspan(uniform.firstWord, uniform.bits.size()), isWild);
    });
}

}  // namespace

std::vector<std::uint32_t> uniformWordsOf(SpeciesKeys keys) {
    const rule::Program& program = *programOf(keys);
    std::vector<std::uint32_t> words = {0};
    for (std::size_t index = 0; index < program.uniforms.size(); ++index) {
        const rule::Uniform& uniform = program.uniforms[index];
        const Parameter& key = keys.rule->keys(dimensionsOf(keys))[index];
        if (!keys.holderOf(key).has(key)) {
            words.insert(words.end(), uniform.bits.begin(), uniform.bits.end());
            continue;
        }
        for (const double number : numbersIn(keys.holderOf(key).value(key)))
            words.push_back(rule::wordOf(uniform.type, number));
    }
    return words;
}

std::size_t uniformStrideOf(const Scene& scene) {
    const auto hasItsOwn = [&](const Settings& own) {
        return std::ranges::any_of(scene.uniformKeys(), [&](const Parameter& key) { return own.has(key); });
    };
    return std::ranges::any_of(scene.species, hasItsOwn) ? (scene.program()->uniformWords + 3) / 4 * 4 : 0;
}

double reachOfRule(SpeciesKeys keys) {
    constexpr double kFarthest = 1e8;
    // The square of the reach must not be denormal.
    constexpr double kShortest = 1e-12;
    const rule::Program* program = programOf(keys);
    if (program == nullptr) return 0;
    const double reach = program->reach(uniformWordsOf(keys));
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
    return (program->readsFood ? FEATURE_FOOD : 0) | (program->readsSlope ? FEATURE_SLOPE : 0) |
           (program->edition == rule::Edition::Rules2 ? FEATURE_FIXED_SUMS : 0);
}

double guessSpeedOfRule(SpeciesKeys keys) {
    double fastest = 0;
    for (const Parameter& key :
         keys.rule == nullptr ? std::span<const Parameter>() : keys.rule->keys(dimensionsOf(keys))) {
        if (key.kind == Kind::Number && lowercase(key.name).find("speed") != std::string::npos)
            fastest = std::max(fastest, std::get<double>(keys.holderOf(key).value(key)));
    }
    return fastest;
}

void describeRule(const Scene& scene, StepConstants& constants) {
    static_assert(rule::kMaxUniformNumbers < RULE_WORDS);
    const Point pointer = scene[key::pointer_position].orElse(scene.center());
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        constants.worldOrigin[axis] = flushedToZero(scene.origin()[axis]);
        constants.worldSize[axis] = flushedToZero(scene.size()[axis]);
        constants.worldCenter[axis] = flushedToZero(scene.center()[axis]);
        constants.pointer[axis] = flushedToZero(pointer[axis]);
    }
    constants.speedCap = flushedToZero(speedCapOfRule(scene.keysOf(0)));
    constants.flockCount = static_cast<int>(scene.count());
    constants.lastSpecies = static_cast<int>(scene.speciesCount()) - 1;
    if (scene.program() == nullptr) return;
    const std::size_t stride = uniformStrideOf(scene);
    constants.ruleStride = static_cast<int>(stride / 4);
    for (std::size_t species = 0; species < (stride == 0 ? 1 : scene.speciesCount()); ++species) {
        std::vector<std::uint32_t> words = uniformWordsOf(scene.keysOf(species));
        words[0] = std::bit_cast<uint>(static_cast<float>(reachOfRule(scene.keysOf(species))));
        for (std::size_t word = 0; word < words.size(); ++word)
            constants.ruleWords[(species * stride + word) / 4][word % 4] = words[word];
        if (hasWildUniforms(*scene.program(), words)) constants.hasWildUniforms = 1;
    }
}

}  // namespace murmur
