#include "dialect/rule_inputs.h"

#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {

RuleInputs::RuleInputs(const StepInputs& step, std::span<const std::uint32_t> idsByIndex)
    : model(*step.model),
      rule(step.rule.get()),
      dimensions(step.dimensions),
      stateWords(step.stateWords),
      features(idsByIndex.empty() ? step.features & ~FEATURE_IDS : step.features | FEATURE_IDS),
      looks(step.looks),
      constants(&step.constants),
      search(&step.search.layout),
      tuning(step.tuning.data()),
      traits(step.traits),
      ids(idsByIndex.data()),
      count(step.constants.flockCount) {
    if (step.terrain) {
        slopes = step.terrain->slopes.data();
        heights = step.terrain->heights.data();
    }
    if (step.field) field = step.field->words.data();
    if (step.shape) shape = step.shape->words.data();
    if (step.pictures) pictures = step.pictures->words.data();
}

RuleInputs::RuleInputs(const StepInputs& step, const Flock& flock) : RuleInputs(step, flock.ids.byIndex) {
    count = flock.count();
    cells = flock.cells.words.data();
}

std::uint32_t* scratchWords(std::size_t count) {
    constexpr std::size_t kWordsInLine = 16;
    struct alignas(64) Line {
        std::array<std::uint32_t, kWordsInLine> words;
    };
    thread_local std::vector<Line> lines;
    lines.resize(std::max(lines.size(), count / kWordsInLine + 1));
    return lines.front().words.data();
}

}  // namespace murmur
