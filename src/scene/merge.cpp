#include "scene/edits.h"

namespace murmur {
namespace {

using Items = std::vector<Settings>;

void applyEdits(Settings& live, const Settings& before, const Settings& after) {
    std::vector<Parameter> keys(parameters().begin(), parameters().end());
    for (const Settings* version : {&before, &after}) {
        for (const auto& [name, value] : version->uniforms()) keys.push_back(anyUniform(name));
    }
    for (const Parameter& parameter : keys) {
        // For a species, giving a model's key its default value is an edit too.
        if (before.has(parameter) == after.has(parameter) &&
            before.value(parameter) == after.value(parameter))
            continue;
        if (after.has(parameter)) {
            live.set(parameter, after.value(parameter));
        } else {
            live.unset(parameter);
        }
    }
}

/// The window only appends species and never removes one, so a species from the file has kept its index.
Items mergeSpecies(const Items& live, const Scene& before, const Scene& after) {
    if (before.species == after.species) return live;
    Items merged = after.species;
    const bool sameNumber = before.species.size() == after.species.size();
    for (std::size_t index = 0; index < merged.size(); ++index) {
        std::optional<std::size_t> earlier = before.findSpecies(after.speciesName(index));
        if (!earlier && sameNumber) earlier = index;
        if (!earlier || *earlier >= live.size()) continue;
        merged[index] = live[*earlier];
        applyEdits(merged[index], before.species[*earlier], after.species[index]);
    }
    for (std::size_t added = before.species.size(); added < live.size(); ++added)
        merged.push_back(live[added]);
    if (merged.size() > kMaxSpecies)
        throw InputError("with those added in the window, there would be more than {} species", kMaxSpecies);
    return merged;
}

Items without(Items items, const Items& others) {
    for (const Settings& other : others) {
        if (const auto found = std::ranges::find(items, other); found != items.end()) items.erase(found);
    }
    return items;
}

/// The window can add, move and erase obstacles, so one from the file is identified by its keys.
Items::iterator findObstacle(Items& live, Settings wanted, const Items& unmoved) {
    if (const auto same = std::ranges::find(live, wanted); same != live.end()) return same;
    wanted.unset(parameterOf(key::obstacle_center));
    return std::ranges::find_if(live, [&](Settings moved) {
        if (std::ranges::count(unmoved, moved) > 0) return false;
        moved.unset(parameterOf(key::obstacle_center));
        return moved == wanted;
    });
}

Items mergeObstacles(Items live, const Items& before, const Items& after) {
    if (live == before) return after;
    const Items removed = without(before, after);
    const Items added = without(after, before);
    // An obstacle removed from the file is paired with one added to it, and treated as an edit.
    for (std::size_t index = 0; index < std::max(removed.size(), added.size()); ++index) {
        const auto found = index < removed.size() ? findObstacle(live, removed[index], before) : live.end();
        if (index >= added.size()) {
            if (found != live.end()) live.erase(found);
        } else if (found != live.end()) {
            applyEdits(*found, removed[index], added[index]);
        } else {
            // Events and tracks refer to it by index, so insert it at the index that it has in `after`.
            const auto place = std::ranges::find(after, added[index]) - after.begin();
            live.insert(live.begin() + std::min(place, std::ssize(live)), added[index]);
        }
    }
    return live;
}

/// A track that the file has added, changed or dropped replaces the window's for that key.
Tracks mergeTracks(const Scene& live, const Scene& before, const Scene& after) {
    if (live.tracks == before.tracks || before.dimensions() != after.dimensions()) return after.tracks;
    std::vector<Track> merged = live.tracks.copies();
    for (const bool isNew : {false, true}) {
        for (const Track& track : (isNew ? after : before).tracks.all()) {
            if (std::ranges::count((isNew ? before : after).tracks.all(), track) > 0) continue;
            std::erase_if(merged, [&](const Track& own) { return own.path == track.path; });
            if (isNew) merged.push_back(track);
        }
    }
    return Tracks(std::move(merged));
}

}  // namespace

Scene withEdits(Scene live, const Scene& before, const Scene& after) {
    if (before.dimensions() != after.dimensions()) {
        // Positions that were set in the window mean nothing in the other number of dimensions.
        for (const Parameter& parameter : parameters()) {
            if (parameter.kind == Kind::Vector && !parameter.belongsToItem())
                live.set(parameter, after.value(parameter));
        }
        live.obstacles = before.obstacles;
    }
    applyEdits(live, before, after);
    // The window or an event may have given a rule or a shape by another key, which an edit then replaces.
    for (const std::span<const int> rows : kExclusiveKeys) {
        for (const int row : rows) {
            const Parameter& exclusive = parameters()[row];
            if (before.value(exclusive) != after.value(exclusive))
                live.assign({exclusive.key, after.value(exclusive)});
        }
    }
    live.species = mergeSpecies(live.species, before, after);
    live.countSpecies();
    live.obstacles = mergeObstacles(std::move(live.obstacles), before.obstacles, after.obstacles);
    if (before.events != after.events) live.events = after.events;
    live.tracks = mergeTracks(live, before, after);
    for (const auto& [name, content] : after.attachments) {
        const auto earlier = before.attachments.find(name);
        const bool isNew = earlier == before.attachments.end() || earlier->second != content;
        if (isNew || !live.attachments.contains(name)) live.attachments[name] = content;
    }
    return live;
}

std::vector<Assignment> differences(const Scene& from, const Scene& to) {
    std::vector<Assignment> changes;
    const auto compare = [&](const Parameter& parameter) {
        const bool isSum = parameter.index == key::flock_count.index && !to.species.empty();
        if (parameter.fitsIn("") && !isSum && from.value(parameter) != to.value(parameter))
            changes.push_back({parameter.key, to.value(parameter)});
        if (!parameter.fitsIn("species")) return;
        for (std::size_t index = 0; index < std::min(from.species.size(), to.species.size()); ++index) {
            if (!from.species[index].has(parameter) && !to.species[index].has(parameter)) continue;
            const Value& wanted = to.keysOf(index).holderOf(parameter).value(parameter);
            if (from.keysOf(index).holderOf(parameter).value(parameter) == wanted) continue;
            const std::string& name = parameter.isOfModel ? parameter.key : parameter.name;
            changes.push_back({fmt::format("species.{}.{}", index, name), wanted});
        }
    };
    std::ranges::for_each(parameters(), compare);
    std::ranges::for_each(to.uniformKeys(), compare);
    return changes;
}

}  // namespace murmur
