#include "session/scene_blend.h"

#include <cmath>

#include "scene/directing.h"
#include "scene/edits.h"
#include "scene/scene.h"

namespace murmur {
namespace {

/// This many evenly spaced colours line up with the stops of the built-in palettes.
constexpr int kBlendedColors = 29;

bool easesCheaply(const Parameter& parameter) {
    const int row = parameter.index;
    if (row == key::flock_count.index || row == key::species_count.index || row == key::terrain_weight.index)
        return true;
    return canHaveTrack(parameter) && parameter.kind != Kind::Integer &&
           (!parameter.is(mark::Costly) || parameter.is(mark::Drawn));
}

bool isOfPalette(const std::string& path) {
    return path == parameterOf(key::view_palette).key || path == parameterOf(key::view_colors).key ||
           path == parameterOf(key::view_tint).key;
}

}  // namespace

bool SceneBlend::isPossible(const Scene& from, const Scene& to) {
    const auto nameOf = [](const Settings& species) { return species[key::species_name]; };
    return &from.model() == &to.model() && from.rulesVersion == to.rulesVersion && from.rule() == to.rule() &&
           from.size() == to.size() && from.origin() == to.origin() && from.tracks == to.tracks &&
           from.events == to.events && from[key::flock_start_file] == to[key::flock_start_file] &&
           std::ranges::equal(from.species, to.species, {}, nameOf, nameOf);
}

SceneBlend::SceneBlend(Scene from, Scene to) : from_(std::move(from)), to_(std::move(to)) {
    for (const Assignment& change : differences(from_, to_)) {
        easesPalette_ = easesPalette_ || isOfPalette(change.path);
        if (trackOf(from_, change.path) == nullptr) ease(change);
    }
}

void SceneBlend::ease(const Assignment& change) {
    const Parameter parameter = to_.knownParameterAt(change.path);
    if (!easesCheaply(parameter)) return;
    Track track{change.path, {0, 1}, {from_.valueAt(change.path), change.value}, Ease::Smooth};
    for (Value& end : track.values) {
        if (end == Value(Vector())) end = to_.automaticVector(parameter);
        if (end == Value(std::string())) return;
    }
    easings_.push_back(track);
}

Names SceneBlend::colorsAt(double fraction) const {
    const auto done = static_cast<float>(fraction * fraction * (3 - 2 * fraction));
    Names colors;
    for (int stop = 0; stop < kBlendedColors; ++stop) {
        const float along = static_cast<float>(stop) / (kBlendedColors - 1);
        Rgb color = paletteColor(from_, along);
        const Rgb wanted = paletteColor(to_, along);
        for (int channel = 0; channel < 3; ++channel)
            color[channel] = std::lerp(color[channel], wanted[channel], done);
        colors.push_back(colorText(color));
    }
    return colors;
}

SetValues SceneBlend::easedAt(double fraction) const {
    SetValues set;
    for (const Track& track : easings_) set.changes.push_back(assignmentAt(to_, track, fraction));
    if (easesPalette_) set.changes.push_back(assignment(key::view_colors, colorsAt(fraction)));
    return set;
}

Command SceneBlend::commandAt(double fraction, const Scene& live) {
    const bool ends = fraction >= 1;
    if (fraction < 0.5 || (hasSwitched_ && !ends)) return easedAt(fraction);

    // This also runs at the end, to remove any value that a species was given only for the easing.
    Scene switched = withEdits(live, from_, to_);
    if (hasSwitched_) switched.obstacles = live.obstacles;
    hasSwitched_ = true;
    if (ends && easesPalette_) switched.set(key::view_colors, to_[key::view_colors]);
    if (!ends) switched.assignAll(easedAt(fraction).changes);
    for (const std::string& path : yielded_) switched.assign({path, live.valueAt(path)});
    return LoadScene{switched, false};
}

void SceneBlend::yieldKey(const std::string& path, const Scene& live) {
    if (path.starts_with("obstacle.") || live.knownParameterAt(path).bringsContent()) return;
    const std::string canonical = live.canonical(path);
    std::erase_if(easings_, [&](const Track& easing) { return to_.canonical(easing.path) == canonical; });
    if (std::ranges::count(yielded_, path) == 0) yielded_.push_back(path);
    if (path == parameterOf(key::view_colors).key) easesPalette_ = false;
}

void SceneBlend::yieldTo(const Command& command, const Scene& live) {
    if (const auto* spawn = std::get_if<Spawn>(&command))
        yieldKey(live.species.empty() ? parameterOf(key::flock_count).key
                                      : fmt::format("species.{}.count", spawn->species),
                 live);
    if (const auto* set = std::get_if<SetValues>(&command)) {
        for (const Assignment& change : set->changes) yieldKey(change.path, live);
    }
}

}  // namespace murmur
