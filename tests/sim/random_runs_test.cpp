// Whole scenes and command sequences drawn at random. MURMUR_SEEDS=N tries more of them.
#include <cstdlib>

#include "backends/checks.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "recording/flock_file.h"
#include "scene/key_needs.h"
#include "scene/toml_file.h"
#include "source/scene_files.h"
#include "support.h"

namespace murmur::test {
namespace {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed, RandomStream::Use::Start, 0) {}

    /// A living scene has cells, births and deaths.
    Scene scene(bool isLiving) {
        Scene scene;
        scene.set(key::scene_model, chance(0.4) ? "steer" : pick(parameterOf(key::scene_model).choices));
        if (isLiving) scene.set(key::scene_model, "rule");
        scene.set(key::rule_text, trialRules()[isLiving ? 1 : 0]);
        const int dimensions = !scene.model().worksIn(2) || chance(0.4) ? 3 : 2;
        const double side = std::max(reachOf(scene), 3.0) * random_.between(1, 14);
        const auto length = [&] { return side * random_.between(0.3, 1); };
        scene.set(key::world_size, Vector::of({length(), length(), length()}, dimensions));
        scene.set(key::world_origin, Vector::of({-length(), 0, length()}, dimensions));
        scene.set(key::world_edges, pick(parameterOf(key::world_edges).choices));
        scene.set(key::flock_count, below(600));
        if (isLiving) {
            scene.set(key::flock_capacity, 700 + below(600));
            scene.set(key::cells_size, side * random_.between(0.03, 0.6));
        }
        if (chance(0.8)) scene.set(key::flock_crowd_limit, 1 + below(60));
        if (chance(0.3)) scene.set(key::flock_nearest, 1 + below(16));
        for (int kinds = scene.model().hasSpecies && chance(0.5) ? 3 : 0; kinds > 0; --kinds) {
            Settings& kind = scene.species.emplace_back();
            kind.set(key::species_count, below(200));
            const Assignment own = change(scene);
            if (Scene::parameterAt(own.path).isOfModel) kind.set(Scene::parameterAt(own.path), own.value);
            kind.set(key::steer_sight, random_.between(5, 80));
            if (chance(0.5)) kind.set(key::species_fear_radius, side * random_.between(0, 0.5));
            kind.set(pick(std::array{key::species_flees, key::species_chases, key::species_flocks}),
                     Names{std::to_string(below(3))});
        }
        scene.countSpecies();
        if (dimensions == 3 && chance(0.5))
            scene.set(key::terrain_height, scene.size()[1] * random_.between(0, 0.4));
        for (int changes = 0; changes < 8; ++changes) scene.assign(change(scene));
        scene.events = Events({{static_cast<std::uint64_t>(below(40)), {change(scene)}}});
        if (chance(0.4)) {
            scene.set(key::shape_text, "Åß");
            typesetTexts(scene);
        }
        if (const Assignment end = change(scene); std::holds_alternative<double>(end.value)) {
            scene.tracks = Tracks({{end.path,
                                    {3, 20},
                                    {scene.valueAt(end.path), end.value},
                                    static_cast<Ease>(below(4)),
                                    chance(0.5)}});
        }
        return scene;
    }

    Command command(const Scene& scene, const Flock& flock) {
        const auto anyIndex = [&] { return static_cast<std::uint32_t>(below(flock.count())); };
        const std::uint32_t room = scene.hasLife() ? scene.capacity() - flock.count() : kMaxBoids;
        switch (below(11)) {
            case 0:
                return Spawn{place(scene), chance(0.5) ? 0 : scene.size()[0] / 9,
                             std::min<std::uint32_t>(below(80), room), 0};
            case 1:
                return flock.count() == 0 ? Command(Restart{}) : ReplaceBoid{flock.ids[anyIndex()]};
            case 2:
                return setValue(key::flock_count, below(500));
            case 3:
                return setValue(key::world_size,
                                Vector::of({scene.size()[0] * 0.8, scene.size()[1] * 1.2, scene.size()[2]},
                                           scene.dimensions()));
            case 4: {
                Settings keys;
                keys.set(key::obstacle_shape, pick(Names{"circle", "box", "wall"}));
                keys.set(key::obstacle_center, Vector::of(place(scene), scene.dimensions()));
                keys.set(key::obstacle_radius, scene.size()[0] * random_.between(0, 0.1));
                keys.set(key::obstacle_moving, chance(0.5));
                return AddObstacle{keys};
            }
            case 5:
                return flock.count() == 0 ? Command(Restart{}) : RemoveBoids{{anyIndex()}};
            default:
                return SetValues{{change(scene)}};
        }
    }

private:
    bool chance(double fraction) { return random_.fraction() < fraction; }
    std::int64_t below(std::size_t end) {
        return static_cast<std::int64_t>(random_.fraction() * static_cast<double>(end));
    }
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return items[below(items.size())];
    }

    Point place(const Scene& scene) {
        Point point = scene.origin();
        for (int axis = 0; axis < 3; ++axis) point[axis] += scene.size()[axis] * random_.between(-0.1, 1.1);
        return point;
    }

    Assignment change(const Scene& scene) {
        for (;;) {
            const Parameter& parameter = parameters()[below(kParameterCount)];
            const bool reshapes = parameter.group == "scene" || parameter.index == key::terrain_height.index;
            if (parameter.index == key::cells_size.index && scene.hasCells())
                return {parameter.key, scene.size()[0] * random_.between(0.05, 0.6)};
            if (reshapes || parameter.is(mark::ForStart) || parameter.belongsToItem() ||
                isViewKey(parameter) || !applies(parameter, scene))
                continue;
            if (parameter.kind == Kind::Number)
                return {parameter.key, random_.between(parameter.slider.low, parameter.slider.high)};
            if (parameter.kind == Kind::Flag) return {parameter.key, chance(0.5)};
            if (parameter.kind == Kind::Choice) return {parameter.key, pick(parameter.choices)};
            if (parameter.name == "position")
                return {parameter.key, Vector::of(place(scene), scene.dimensions())};
        }
    }

    RandomStream random_;
};

class RandomRuns : public testing::TestWithParam<int> {};

void expectEqualRuns(int seed, bool isLiving) {
    Dice dice(seed);
    const Scene scene = dice.scene(isLiving);
    std::vector<Simulation> runs;
    runs.reserve(kBackends.size());
    for (const char* name : kBackends) runs.emplace_back(scene, backend(name));
    for (int round = 0; round < 6; ++round) {
        const Command command = dice.command(runs[0].scene(), runs[0].roster());
        for (Simulation& run : runs) {
            run.apply(command);
            step(run, 8);
        }
        for (Simulation& run : runs) {
            const std::optional<Difference> difference = compare(run, runs[0]);
            ASSERT_FALSE(difference) << difference->describe() << '\n'
                                     << writeScene(run.scene(), SceneStyle::Tidy);
        }
        runs[1].restore(decodeFlockFile(encodeFlockFile(runs[2].snapshot())).snapshot);
    }
}

TEST_P(RandomRuns, AreEqualOnEveryBackendAndAcrossASnapshot) {
    expectEqualRuns(GetParam(), false);
}

TEST_P(RandomRuns, AreEqualWithCellsBirthsAndDeaths) {
    expectEqualRuns(GetParam(), true);
}

int seedCount() {
    const char* wanted = std::getenv("MURMUR_SEEDS");
    return static_cast<int>(parseNumber(wanted == nullptr ? "" : wanted).value_or(16));
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomRuns, testing::Range(0, seedCount()));

}  // namespace
}  // namespace murmur::test
