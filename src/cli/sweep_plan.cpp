#include "cli/sweep_plan.h"

#include <cmath>

#include "base/text.h"
#include "notices/notices.h"
#include "scene/toml_file.h"
#include "tables/csv_records.h"

namespace murmur::cli {
namespace {

constexpr std::uint64_t kMaxRuns = 1'000'000;

/// Returns the fewest decimal places that represent the number exactly.
int decimalsOf(double number) {
    constexpr int kMaxDecimals = 17;
    int decimals = 0;
    while (decimals < kMaxDecimals && parseNumber(fmt::format("{:.{}f}", number, decimals)) != number)
        ++decimals;
    return decimals;
}

Names valuesOfRange(const std::vector<std::string_view>& parts) {
    const auto number = [&](std::size_t part) {
        return parts.size() == 3 ? parseNumber(trimmed(parts[part])).value_or(NAN) : NAN;
    };
    const double first = number(0);
    const double stride = number(2);
    const double span = (number(1) - first) / stride;
    if (!(span > -1e-9 && span < kMaxRuns))
        throw InputError("write a range as FIRST:LAST:STEP, such as 0:6:0.5, with at most {} values",
                         withCommas(kMaxRuns));
    // Rounding to the decimals that were given keeps 0.1 + 0.2 from becoming 0.30000000000000004.
    const int decimals = std::max(decimalsOf(first), decimalsOf(stride));
    Names values;
    for (int i = 0; i <= static_cast<int>(span) + 1; ++i) {
        const std::string value = fmt::format("{:.{}f}", first + i * stride, decimals);
        const double rounded = parseNumber(value).value();
        if ((rounded - number(1)) / stride > 1e-9) break;
        if (!values.empty() && rounded == parseNumber(values.back()))
            throw InputError("the step is too small to tell the values apart");
        values.push_back(rounded == 0 ? "0" : value);
    }
    return values;
}

Names valuesIn(std::string_view text) {
    if (const std::vector<std::string_view> parts = split(text, ':'); parts.size() > 1)
        return valuesOfRange(parts);
    Names values(1);
    int depth = 0;
    for (const char letter : text) {
        if (letter == '[') ++depth;
        if (letter == ']') --depth;
        if (letter == ',' && depth == 0) {
            values.emplace_back();
        } else {
            values.back() += letter;
        }
    }
    return values;
}

}  // namespace

SweepPlan::SweepPlan(Source base, const Names& variations, std::uint64_t seeds, bool keepDensity,
                     const Notify& notify)
    : base_(std::move(base)), keepDensity_(keepDensity) {
    Axis seed{"seed", {}};
    for (std::uint64_t i = 0; i < seeds; ++i)
        seed.values.emplace_back(static_cast<std::int64_t>(base_.scene.seed() + i));
    at("--seeds", [&] { return parameterOf(key::scene_seed).checked(seed.values.back()); });
    for (const std::string& text : variations) {
        at("--vary " + printable(text), [&] {
            const std::size_t equals = text.find('=');
            if (equals == std::string::npos)
                throw InputError("write KEY=VALUES, such as wind.curl=0:2:0.5 or flock.count=100,400");
            Axis axis{std::string(trimmed(text.substr(0, equals))), {}};
            const Parameter& parameter = Scene::parameterAt(base_.scene.qualified(axis.path));
            if (base_.scene.knownParameterAt(base_.scene.qualified(axis.path)).bringsContent())
                throw InputError("a file or a rule cannot be varied; run one sweep for each");
            if (std::ranges::count(axes_, axis.path, &Axis::path) > 0)
                throw InputError("that key is varied twice");
            if (axis.path == seed.path && seeds > 1)
                throw InputError("give the seeds with --vary or with --seeds, not both");
            for (const std::string& value : valuesIn(text.substr(equals + 1)))
                axis.values.push_back(parseValue(parameter, value));
            if (axis.path == seed.path) {
                seed = axis;
            } else {
                axes_.push_back(axis);
            }
        });
    }
    axes_.push_back(seed);
    for (const Axis& axis : axes_) {
        runs_ *= axis.values.size();
        if (runs_ > kMaxRuns) throw InputError("a sweep may have at most {} runs", withCommas(kMaxRuns));
    }
    const Scene first = at("--vary", [&] { return sourceOf(0).scene; });
    const auto forEachScene = [&](const VisitScene& visit) {
        for (std::uint64_t run = 0; run < runs_; run += seed.values.size())
            visit(at("--vary", [&] { return sourceOf(run).scene; }));
    };
    forEachScene([&](const Scene& scene) { largestCount_ = std::max(largestCount_, scene.count()); });
    CheckContext context{.chosenKeys = base_.chosenKeys, .forOtherScenes = forEachScene};
    for (const Axis& axis : std::span(axes_).first(axes_.size() - 1))
        context.changedKeys.push_back(first.qualified(axis.path));
    tell(noticesOf(first, context), notify);
}

std::vector<Assignment> SweepPlan::changesOf(std::uint64_t run) const {
    std::vector<Assignment> changes(axes_.size());
    // The last axis changes fastest.
    for (auto index = std::ssize(axes_) - 1; index >= 0; --index) {
        const Axis& axis = axes_[index];
        changes[index] = {axis.path, axis.values[run % axis.values.size()]};
        run /= axis.values.size();
    }
    return changes;
}

Source SweepPlan::sourceOf(std::uint64_t run) const {
    Source source = base_;
    std::vector<Assignment> changes = changesOf(run);
    // The model is set first, because it decides what a species' keys mean.
    const auto model = std::ranges::find(changes, parameterOf(key::scene_model).key, &Assignment::path);
    if (model != changes.end()) source.scene.assign(*model);
    for (Assignment& change : changes) change.path = source.scene.qualified(change.path);
    const auto count = std::ranges::find(changes, parameterOf(key::flock_count).key, &Assignment::path);
    if (keepDensity_ && count != changes.end())
        source.scene.setCountKeepingDensity(std::get<std::int64_t>(count->value));
    source.scene = sceneAfter(source.scene, SetValues{changes});
    return source;
}

std::string SweepPlan::header() const {
    std::string fields = "run";
    for (const Axis& axis : axes_) fields += "," + csvField(axis.path);
    return fields;
}

std::string SweepPlan::fieldsOf(std::uint64_t run) const {
    std::string fields = std::to_string(run);
    for (const Assignment& change : changesOf(run)) {
        const auto* text = std::get_if<std::string>(&change.value);
        fields += "," + csvField(text != nullptr ? *text : toToml(change.value));
    }
    return fields;
}

}  // namespace murmur::cli
