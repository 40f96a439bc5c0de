#include "sim/commands.h"

#include <cmath>

#include "base/overloaded.h"
#include "scene/directing.h"

namespace murmur {
namespace {

void addToCounts(Scene& scene, const Headcount& added) {
    if (scene.hasLife()) return;
    Headcount counts = scene.headcount();
    for (std::size_t species = 0; species < counts.size(); ++species)
        counts[species] =
            std::min<std::uint64_t>(std::uint64_t{counts[species]} + added[species], UINT32_MAX);
    scene.setHeadcount(counts);
}

void countSpawn(Scene& scene, const Spawn& spawn) {
    const auto isPlace = [](double number) { return std::abs(number) <= 1e8; };
    if (!std::ranges::all_of(spawn.center, isPlace) || !isPlace(spawn.radius))
        throw InputError("boids must be added within 100,000,000 units of zero");
    if (spawn.species >= scene.speciesCount()) throw InputError("there is no species {}", spawn.species);
    Headcount added{};
    added[spawn.species] = spawn.count;
    addToCounts(scene, added);
}

void requireObstacleKeys(const Settings& keys) {
    for (const auto& [row, value] : keys.given()) {
        if (parameters()[row].group != "obstacle")
            throw InputError("{} is not a key of an obstacle", parameters()[row].key);
    }
    if (!keys.uniforms().empty()) throw InputError("a rule's uniform is not a key of an obstacle");
}

/// Drops files that neither a key nor an event names any more.
void forgetUnusedAttachments(Scene& scene) {
    std::erase_if(scene.attachments, [&](const auto& entry) {
        const Value name = entry.first;
        const auto namesIt = [&](const Settings& settings) {
            const auto isIt = [&](const auto& given) { return given.second == name; };
            return std::ranges::any_of(settings.given(), isIt) ||
                   std::ranges::any_of(settings.uniforms(), isIt);
        };
        return entry.first != Typeface::kBuiltIn && !namesIt(scene) &&
               std::ranges::none_of(scene.species, namesIt) &&
               std::ranges::none_of(scene.obstacles, namesIt) && !scene.events.mention(entry.first);
    });
}

}  // namespace

bool onlySets(const Command& command, bool (*passes)(const Parameter&)) {
    const auto accepted = [&](const Assignment& change) { return passes(Scene::parameterSetBy(change)); };
    if (const auto* attach = std::get_if<Attach>(&command)) return accepted(attach->file);
    const auto* set = std::get_if<SetValues>(&command);
    return set != nullptr && std::ranges::all_of(set->changes, accepted);
}

bool supersedes(const Command& later, const Command& earlier) {
    const auto* a = std::get_if<SetValues>(&later);
    const auto* b = std::get_if<SetValues>(&earlier);
    return a != nullptr && b != nullptr &&
           std::ranges::equal(a->changes, b->changes, {}, &Assignment::path, &Assignment::path);
}

bool isViewKey(const Parameter& parameter) {
    return parameter.group == "view";
}

bool isCameraKey(const Parameter& parameter) {
    return parameter.is(mark::Camera);
}

Scene sceneAfter(Scene scene, const Command& command) {
    std::visit(Overloaded{[&](const SetValues& set) { scene.assignAll(set.changes); },
                          [&](const Spawn& spawn) { countSpawn(scene, spawn); }, [](const Restart&) {},
                          [](const ReplaceBoid&) {}, [](const RemoveBoids&) {}, [](const ReuseIds&) {},
                          [&](const AddBoids& add) {
                              add.boids.requireFits(scene);
                              addToCounts(scene, add.boids.headcount());
                          },
                          [&](const WriteBoids& write) {
                              write.boids.requireFits(scene);
                              if (write.boids.cells.grid.fields > 0) write.boids.cells.requireFits(scene);
                          },
                          [&](const AddObstacle& add) {
                              requireObstacleKeys(add.keys);
                              scene.obstacles.push_back(add.keys);
                          },
                          [&](const RemoveObstacle& remove) {
                              if (remove.index >= scene.obstacles.size())
                                  throw InputError("there is no obstacle {}", remove.index);
                              removeObstacle(scene, remove.index);
                          },
                          [&](const Attach& attach) {
                              if (Scene::parameterSetBy(attach.file).kind != Kind::File) {
                                  throw InputError("{} does not take a file", attach.file.path);
                              }
                              scene.assignAll({&attach.file, 1});
                              scene.attachments[std::get<std::string>(attach.file.value)] = attach.content;
                          },
                          [&](const LoadScene& load) { scene = load.scene; }},
               command);
    forgetUnusedAttachments(scene);
    scene.conformUniforms();
    scene.validate();
    return scene;
}

}  // namespace murmur
