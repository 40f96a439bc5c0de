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

/// The pictures follow each other, after one transparent texel that stands for any that is not set.
void placePictures(const Scene& scene, std::span<std::uint32_t> words, StepConstants& constants) {
    const std::vector<SharedAttachment> pictures = scene.pictures();
    auto next = pictures.begin();
    std::uint32_t used = 1;
    for (const rule::Uniform& uniform : scene.program()->uniforms) {
        if (!uniform.isPicture) continue;
        rule::PictureWords place;
        if (const auto* picture = std::get_if<GreyImage>(next++->get())) {
            const auto size = static_cast<std::uint32_t>(picture->colors.size());
            place = {used, used + size - picture->width * picture->height,
                     static_cast<std::uint32_t>(picture->width), static_cast<std::uint32_t>(picture->height)};
            used += size;
        }
        std::ranges::copy(std::bit_cast<uvec4>(place), words.subspan(uniform.firstWord).begin());
    }
    constants.lastTexel = static_cast<int>(used - 1);
}

void describeCells(const Scene& scene, StepConstants& constants) {
    const CellLayout grid = scene.cellLayout();
    constants.cellStride = static_cast<int>(grid.stride());
    constants.cellWords = static_cast<int>(grid.words());
    for (int axis = 0; grid.fields > 0 && axis < scene.dimensions(); ++axis) {
        const double perUnit = grid.counts[axis] / scene.size()[axis];
        const auto rounded = static_cast<float>(perUnit);
        // It is rounded up, so that a point on the line between two cells is in the later one.
        constants.cellsPerUnit[axis] = rounded < perUnit ? std::nextafter(rounded, HUGE_VALF) : rounded;
        constants.cellSize[axis] = static_cast<float>(scene.size()[axis] / grid.counts[axis]);
        constants.perCellCount[axis] = static_cast<float>(1.0 / grid.counts[axis]);
        constants.cellCounts[axis] = grid.counts[axis];
    }
}

}  // namespace

std::vector<std::uint32_t> uniformWordsOf(SpeciesKeys keys) {
    const rule::Program& program = *programOf(keys);
    std::vector<std::uint32_t> words = {0};
    for (std::size_t index = 0; index < program.uniforms.size(); ++index) {
        const rule::Uniform& uniform = program.uniforms[index];
        const Parameter& key = keys.rule->keys(dimensionsOf(keys))[index];
        if (uniform.isPicture || !keys.holderOf(key).has(key)) {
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
    constants.capacity = static_cast<int>(scene.capacity());
    describeCells(scene, constants);
    for (std::size_t row = 0; row <= (stride == 0 ? 0 : scene.speciesCount()); ++row) {
        // A species that the scene lacks has the scene's own keys.
        const SpeciesKeys keys = scene.keysOf(row == 0 ? kMaxSpecies : row - 1);
        std::vector<std::uint32_t> words = uniformWordsOf(keys);
        words[0] = std::bit_cast<uint>(static_cast<float>(reachOfRule(keys)));
        placePictures(scene, words, constants);
        for (std::size_t word = 0; word < words.size(); ++word)
            constants.ruleWords[(row * stride + word) / 4][word % 4] = words[word];
        if (hasWildUniforms(*scene.program(), words)) constants.hasWildUniforms = 1;
    }
}

}  // namespace murmur
