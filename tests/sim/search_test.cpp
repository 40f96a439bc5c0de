// The fast searches against the reference's, which looks at every pair. Each scene reaches another part of
// them.
#include "backends/checks.h"
#include "base/portable_math.h"
#include "gpu/gpu_backend.h"
#include "support.h"
#include "world/obstacle_field.h"

namespace murmur::test {
namespace {

struct SearchCase {
    const char* name;
    std::string toml;
    bool samples;
};

std::string hunters(const char* prey, const char* hunter) {
    return fmt::format("species = [{{ flees = ['1'], {} }}, {{ chases = ['0'], {} }}]\n", prey, hunter);
}

std::vector<SearchCase> searchCases() {
    const std::string clump = "flock = { count = 2500, start = 'center', crowd_limit = 128 }\n";
    const std::string cube = "world = { size = [9000, 7000, 8000], edges = 'soft' }\n";
    return {
        {"FromOnePoint", clump, true},
        {"FromOnePointExactly", "flock = { count = 2500, start = 'center' }", false},
        {"FromOnePointInFoldedGrids", clump + cube, true},
        {"RoundTheSeamOfFoldedGrids",
         "world.size = [90000, 70000]\n"
         "flock = { count = 2500, crowd_limit = 9, start = 'box', start_min = [-200, -200], start_max = "
         "[200, 200] }",
         true},
        {"AWorldTooLargeForItsCells",
         "world.size = [1e7, 1e7]\nflock = { count = 2500, start = 'box', start_max = [1500, 1500] }", false},
        {"SparseRowsThatEndInsideAGroupOfPairs", "world.size = [260, 4000]\nflock.count = 800", false},
        {"ManyWordsOfMarksRoundTheSeam", "world.size = [410, 310]\nflock.count = 2500", false},
        {"AWorldOfTwoCells", "world.size = [120, 110, 400]\nflock.count = 1500", false},
        {"DenseButWhole", "model = 'vicsek'\nworld.size = [3.1, 3.1]\nflock.count = 10000\nvicsek.noise = 0",
         false},
        {"NearestFromOnePoint", "flock = { count = 2500, start = 'center', nearest = 7 }\n" + cube, false},
        {"NearestWithoutEnd",
         "flock = { count = 2500, nearest = 16 }\nsteer = { sight = 1e7, view_angle = 40 }", false},
        {"NearestInAFirstGridThatIsFolded",
         "model = 'starling'\nworld.size = [900, 700, 800]\nstarling.reaction_time = 0\n"
         "flock = { count = 2500, start = 'box', start_min = [-9, -4, -200], start_max = [9, 4, 200] }",
         false},
        {"ThreatsBeyondTheNearest",
         "model = 'starling'\nworld.size = [300, 20, 90]\nstarling.reaction_time = 0\n" +
             hunters("count = 2000, fear_radius = 45", "count = 300"),
         false},
        {"ThreatsAmongTheNearestOfOneSpeciesGroup",
         "model = 'starling'\nworld.size = [40, 20, 30]\nstarling.reaction_time = 0\n"
         "species = [{ count = 900, flocks = ['1'], flees = ['2'] }, { count = 900, flocks = ['0', '2'] }, "
         "{ count = 200, flocks = ['1'] }]",
         false},
        {"AFarSightedFew", "world.size = [2000, 2000]\n" + hunters("count = 3000", "count = 5, sight = 1500"),
         false},
        {"FearAndSightInACrowd",
         "world.size = [300, 300]\nflock.crowd_limit = 20\n" +
             hunters("count = 1500, fear_radius = 8", "count = 1000, sight = 120"),
         true},
        {"ACrowdInNarrowColumnsAfterAnotherGrid",
         "world.size = [260, 260]\nflock.crowd_limit = 60\n" + hunters("count = 20", "count = 1500"), true},
        {"UnweightedSpecies",
         "flock = { sampling = 'unweighted', crowd_limit = 60 }\n" +
             hunters("count = 1500", "count = 9, sight = 200"),
         true},
    };
}

void PrintTo(const SearchCase& each, std::ostream* out) {
    *out << each.name;
}

class Search : public testing::TestWithParam<SearchCase> {};

TEST_P(Search, FindsWhatTheReferenceDoes) {
    const Scene scene = sceneOf(GetParam().toml);
    Simulation reference(scene, backend("reference"));
    step(reference, 3);
    EXPECT_EQ(reference.hasSampled(), GetParam().samples);
    EXPECT_GT(reference.statistics().meanNeighbors, 5);
    for (const char* name : {"cpu", "gpu", "gpu as on hardware"}) {
        Simulation other(scene, backend(name));
        step(other, 2);
        // A probe samples the crowds too, and must leave no trace.
        EXPECT_EQ(other.probe(0, reachOf(scene)).wait().subject.id, 0U);
        other.step();
        const std::optional<Difference> difference = compare(other, reference);
        EXPECT_FALSE(difference) << name << ": " << difference->describe();
        EXPECT_EQ(other.hasSampled(), GetParam().samples) << name;
        EXPECT_EQ(other.statistics().meanNeighbors, reference.statistics().meanNeighbors) << name;
        EXPECT_EQ(other.statistics().crowded, reference.statistics().crowded) << name;
    }
}

INSTANTIATE_TEST_SUITE_P(Hard, Search, testing::ValuesIn(searchCases()),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(Sampling, IsRefusedBeforeTheStepIfItIsForbidden) {
    const Scene scene = sceneOf("flock = { count = 21000, start = 'center', crowd_limit = 0 }");
    for (const char* name : kBackends) {
        Simulation simulation(scene, backend(name));
        const std::uint64_t before = simulation.hash();
        EXPECT_THROW(simulation.step(), RunError) << name;
        EXPECT_EQ(simulation.futureHash().wait(), before) << name;
        simulation.apply(setValue(key::flock_crowd_limit, 16));
        simulation.step();
        EXPECT_EQ(simulation.hash(), hashAfter(simulation.scene(), "cpu", 1)) << name;
    }
}

TEST(Search, IsWholeOrRefusedWhereADriverLimitsLoops) {
    for (const int count : {200'000, 400'000}) {
        const Scene scene =
            sceneOf("world.size = [20000, 20000]\n" +
                    hunters(fmt::format("count = {}", count).c_str(), "count = 1, sight = 1e5"));
        Simulation simulation(scene, backend("gpu"));
        const std::uint64_t before = simulation.hash();
        try {
            simulation.step();
            EXPECT_EQ(simulation.hash(), hashAfter(scene, "cpu", 1));
        } catch (const RunError& error) {
            EXPECT_EQ(error.cause, Cause::BeyondDevice);
            EXPECT_EQ(count, 400'000);
            EXPECT_EQ(simulation.futureHash().wait(), before);
        }
    }
}

TEST(Field, IsTheSameAfterEditsAsWhenBuiltWhole) {
    for (const char* world : {"[900, 300]", "[900, 300], edges = 'soft'", "[900, 100, 200]"}) {
        Simulation simulation(sceneOf(fmt::format("world = {{ size = {} }}", world)), backend("cpu"));
        RandomStream random(1, RandomStream::Use::Start, 0);
        const auto anywhere = [&](double most) {
            return Vector::of(
                {random.between(0, most), random.between(0, most / 3), random.between(0, most / 4)},
                simulation.scene().dimensions());
        };
        for (int edit = 0; edit < 12; ++edit) {
            Settings keys;
            keys.set(key::obstacle_shape, parameterOf(key::obstacle_shape).choices[edit % 4]);
            keys.set(key::obstacle_center, anywhere(900));
            keys.set(key::obstacle_size, anywhere(200));
            keys.set(key::obstacle_radius, random.between(0, 30));
            simulation.apply(AddObstacle{keys});
            if (edit % 2 == 1) simulation.apply(SetValues{{{"obstacle.1.center", anywhere(900)}}});
            if (edit % 3 == 2) simulation.apply(RemoveObstacle{0});
            const ObstacleField whole(simulation.field()->recipe, nullptr, ignoreProgress);
            ASSERT_TRUE(simulation.field()->words == whole.words) << world << " after " << edit;
        }
    }
}

// An edit finds the ways out again only for the closed cells that are joined to it.
TEST(Field, IsTheSameAfterEditsAmongObstaclesThatNearlyTouch) {
    Simulation simulation(sceneOf("world.size = [1024, 64]"), backend("cpu"));
    RandomStream random(2, RandomStream::Use::Start, 0);
    for (int edit = 0; edit < 150; ++edit) {
        Settings keys;
        keys.set(key::obstacle_center, Vector{random.between(-150, 150), random.between(20, 44)});
        keys.set(key::obstacle_radius, random.between(1, 7));
        simulation.apply(AddObstacle{keys});
        if (edit % 4 == 3) simulation.apply(RemoveObstacle{0});
        const ObstacleField whole(simulation.field()->recipe, nullptr, ignoreProgress);
        ASSERT_TRUE(simulation.field()->words == whole.words) << "after " << edit;
    }
}

TEST(Field, IsKeptWhileAMovingObstacleMoves) {
    Simulation simulation(sceneOf("obstacle = [{ center = [9, 9] }, { moving = true }]"), backend("cpu"));
    const std::shared_ptr<const ObstacleField> before = simulation.field();
    simulation.apply(SetValues{{{"obstacle.1.center", Vector{300, 200}}}});
    EXPECT_TRUE(before != nullptr && simulation.field() == before);
}

}  // namespace
}  // namespace murmur::test
