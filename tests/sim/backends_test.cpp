#include <cmath>
#include <set>

#include "backends/checks.h"
#include "base/parallel.h"
#include "cpu/inspection.h"
#include "cpu/kernels.h"
#include "scene/key_needs.h"
#include "scene/toml_file.h"
#include "support.h"

namespace murmur::test {
namespace {

constexpr const char* kBusy = R"(
    world.size = [900, 600]
    flock = { count = 1000, crowd_limit = 12 }
    terrain = { weight = 1, noise_scale = 0.004, octaves = 2 }
    food = { weight = 0.3, path = "loop" })";

TEST(Backends, AgreeAfter2000StepsWithTerrainFoodAndCrowds) {
    Simulation reference(sceneOf(kBusy), backend("reference"));
    step(reference, 2000);
    EXPECT_GT(reference.statistics().crowded, 0.1);
    EXPECT_EQ(hashAfter(sceneOf(kBusy), "gpu", 2000), reference.hash());
    EXPECT_EQ(hashAfter(sceneOf(kBusy), "cpu", 2000), reference.hash());
}

TEST(Backends, AgreeOnEveryModelAndItsStatistics) {
    for (const Scene& scene : scenesOfEveryModel()) {
        SCOPED_TRACE(writeScene(scene, SceneStyle::Tidy));
        Simulation reference(scene, backend("reference"));
        step(reference, 80);
        const std::uint32_t id = reference.flock().ids[7];
        const Inspection expected = inspect(reference.probe(id, reachOf(scene)).wait(), reference.inputs());
        for (const char* name : {"cpu", "gpu"}) {
            SCOPED_TRACE(name);
            Simulation other(scene, backend(name));
            step(other, 80);
            EXPECT_EQ(other.hash(), reference.hash());
            EXPECT_EQ(other.futureHash().wait(), reference.hash());
            EXPECT_TRUE(other.futureSnapshot().wait().flock == reference.flock());
            for (const StatisticColumn& column : kStatisticColumns)
                EXPECT_EQ(other.statistics().*column.value, reference.statistics().*column.value)
                    << column.name;

            const Inspection found = inspect(other.probe(id, reachOf(scene)).wait(), other.inputs());
            EXPECT_TRUE(found.probe.subject.boid == reference.flock()[7] &&
                        found.probe.previous == expected.probe.previous);
            EXPECT_TRUE(std::ranges::equal(found.probe.nearby, expected.probe.nearby, {}, &NumberedBoid::id,
                                           &NumberedBoid::id));
            EXPECT_TRUE(
                std::ranges::equal(found.forces, expected.forces, {}, &Force::vector, &Force::vector));
        }
    }
}

TEST(Backends, AgreeAtCountsThatLeaveAGroupPartFull) {
    for (const int count : {0, 1, 15, 17, 63, 64, 65, 255, 257, 1025}) {
        const Scene scene = sceneOf(fmt::format("flock.count = {}\nworld.size = [400, 300]", count));
        for (const char* name : {"cpu", "gpu"})
            EXPECT_EQ(hashAfter(scene, name, 10), hashAfter(scene, "reference", 10)) << name << count;
    }
}

TEST(Backends, CpuAgreesOnEveryInstructionSetAndThreadCount) {
    std::vector<Scene> scenes = scenesOfEveryModel();
    scenes.push_back(sceneOf("flock = { count = 7000, crowd_limit = 6 }\nworld.size = [2000, 2000]"));
    const Names instructionSets = kernels::instructionSets();
    const auto limit = limitThreads(8);
    for (const Scene& scene : scenes) {
        const std::uint64_t expected = hashAfter(scene, "reference", 8);
        for (const std::string& instructions : instructionSets) {
            kernels::forceInstructionSet(instructions);
            // Only the large flock is split among threads.
            for (const int threads : scene.count() > 2048 ? std::vector{1, 2, 3, 8} : std::vector{2}) {
                Simulation simulation(scene, backend("cpu"), {ignoreNotice, ignoreProgress, threads});
                step(simulation, 8);
                EXPECT_EQ(simulation.hash(), expected) << instructions << ' ' << threads << '\n'
                                                       << writeScene(scene, SceneStyle::Tidy);
            }
        }
    }
    kernels::forceInstructionSet("");
}

TEST(Backends, SwitchInFlightWithoutATrace) {
    Simulation simulation(sceneOf(kBusy), backend("gpu"));
    for (const char* name : {"cpu", "gpu", "reference", "gpu"}) {
        step(simulation, 10);
        simulation.switchBackend(backend(name));
    }
    EXPECT_EQ(simulation.hash(), hashAfter(sceneOf(kBusy), "cpu", 40));
}

/// The end of each range, for the keys that this scene's rules read.
std::vector<Scene> extremesOf(const Scene& base) {
    std::vector<Scene> scenes;
    for (const Parameter& parameter : parameters()) {
        const bool isNumber = parameter.kind == Kind::Number || parameter.kind == Kind::Integer;
        if (!isNumber || parameter.belongsToItem() || isViewKey(parameter) || !applies(parameter, base))
            continue;
        for (double end : {parameter.allowed.low, parameter.allowed.high}) {
            if (parameter.index == key::terrain_height.index) end = std::min(end, base.size()[1]);
            if (parameter.index == key::flock_count.index) end = std::min(end, 1.0);
            scenes.push_back(sceneAfter(base, SetValues{{{parameter.key, end}}}));
        }
    }
    return scenes;
}

constexpr const char* kRuleAtItsLimits = R"(
    model = "rule"
    world.size = [200, 150]
    rule.text = """
        struct Sums { vec2 offset; };
        float reach() { return 30.0; }
        void gather(inout Sums sums, Boid self, Neighbor other) { sums.offset += other.offset; }
        void respond(inout Boid self, Sums sums) { self.velocity = limit(sums.offset, 2.0); }"""
    )";

TEST(Backends, StayFiniteAndEqualWithEachParameterAtItsLimits) {
    const std::string common =
        "flock.count = 40\nfood.weight = 0.5\nterrain.weight = 1\nwind.curl = 0.1\npointer.weight = 0.1\n";
    std::set<std::string> models;
    for (const char* toml :
         {"world.size = [200, 150]", "model = 'forage'\nworld.edges = 'bounce'",
          "model = 'roost'\nworld = { size = [30, 9, 30], edges = 'soft' }\nterrain.height = 3",
          "model = 'vicsek'\nworld.size = [4, 4]",
          "model = 'couzin'\nworld = { size = [20, 20, 20], edges = 'soft' }",
          "model = 'starling'\nworld = { size = [40, 40, 40], edges = 'soft' }", kRuleAtItsLimits}) {
        const Scene base = sceneOf(common + toml);
        models.insert(base[key::scene_model]);
        std::vector<Simulation> runs;
        runs.reserve(kBackends.size());
        for (const char* name : kBackends) runs.emplace_back(base, backend(name));
        for (const Scene& scene : extremesOf(base)) {
            SCOPED_TRACE(writeScene(scene, SceneStyle::Tidy));
            for (Simulation& run : runs) {
                run.apply(LoadScene{scene, true});
                step(run, 6);
                EXPECT_EQ(run.hash(), runs[0].hash()) << run.backend().name();
            }
            EXPECT_NO_THROW(runs[0].flock().requireFits(scene));
        }
    }
    EXPECT_EQ(models.size(), parameterOf(key::scene_model).choices.size());
}

/// Runs out of memory for any flock over 200.
class SmallBackend final : public Backend {
public:
    [[nodiscard]] std::string_view name() const override { return "small"; }
    void load(const Flock& flock) override {
        if (flock.count() > 200) throw RunError("no room");
        inner_->load(flock);
    }
    void step(const StepInputs& inputs) override { inner_->step(inputs); }
    Census census(bool waits) override { return inner_->census(waits); }
    bool hasSampled() override { return inner_->hasSampled(); }
    void read(Flock& flock) override { inner_->read(flock); }
    void readHistory(History& history) override { inner_->readHistory(history); }
    Future<Totals> survey(const StepInputs& inputs) override { return inner_->survey(inputs); }
    Future<Probe> probe(const StepInputs& inputs, std::uint32_t id, std::optional<double> reach) override {
        return inner_->probe(inputs, id, reach);
    }
    PassTimes passTimes() override { return {}; }

private:
    std::unique_ptr<Backend> inner_ = backend("cpu");
};

TEST(Simulation, GoesOnAsItWasAfterARefusedCommand) {
    Simulation simulation(Scene(), std::make_unique<SmallBackend>());
    step(simulation, 5);
    EXPECT_THROW(simulation.apply(setValue(key::flock_count, 5000)), RunError);
    EXPECT_THROW(simulation.apply(Spawn{{}, 1, 500, 0}), RunError);
    EXPECT_THROW(simulation.apply(
                     SetValues{{assignment(key::steer_sight, 9), assignment(key::steer_view_angle, 400)}}),
                 InputError);
    step(simulation, 5);
    EXPECT_EQ(simulation.hash(), hashAfter(Scene(), "cpu", 10));
}

}  // namespace
}  // namespace murmur::test
