#include "gpu/gpu_backend.h"
#include "recording/codec.h"
#include "support.h"

namespace murmur::test {
namespace {

constexpr const char* kHawksAndSparrows = R"(world.size = [900, 600]
steer.sight = 20
species = [{ count = 7, sight = 800, chases = ['1'] }, { count = 600, flees = ['0'] }])";

TEST(Capacity, APlanForMoreBoidsThanThereAreGivesTheSameFlock) {
    for (const char* toml : {"flock.count = 300", "model = 'forage'", kHawksAndSparrows}) {
        const Scene scene = sceneOf(toml);
        Headcount capacity = scene.headcount();
        for (std::uint32_t& count : capacity) count *= 8;
        for (const char* name : {"reference", "cpu", "gpu", "gpu as on hardware"}) {
            Simulation expected(scene, backend("cpu"));
            const std::unique_ptr<Backend> roomy = backend(name);
            StepInputs inputs;
            for (int step = 0; step < 5; ++step) {
                inputs = expected.inputs();
                inputs.search = SearchPlan::of(scene, capacity);
                roomy->prepare(inputs);
                if (step == 0) roomy->load(expected.flock());
                roomy->step(inputs);
                expected.step();
            }
            EXPECT_EQ(roomy->hash(inputs).wait(), expected.hash()) << name << ": " << toml;
            EXPECT_EQ(roomy->survey(inputs).wait(), expected.backend().survey(inputs).wait())
                << name << ": " << toml;
        }
    }
}

TEST(FlockState, EditsReachTheBackendOnceHoweverManyThereAre) {
    class Counting final : public GpuBackend {
    public:
        using GpuBackend::GpuBackend;
        void load(const Flock& flock) override {
            ++transfers;
            GpuBackend::load(flock);
        }
        void read(Flock& flock) override {
            ++transfers;
            GpuBackend::read(flock);
        }
        int transfers = 0;
    };
    Simulation simulation(Scene(), std::make_unique<Counting>(std::make_shared<KernelCache>(shaders())));
    simulation.step();
    int& transfers = dynamic_cast<Counting&>(simulation.backend()).transfers;
    transfers = 0;
    for (std::uint32_t edit = 0; edit < 50; ++edit) {
        simulation.apply(RemoveBoids{{edit}});
        simulation.apply(AddBoids{Flock({}, 2)});
        EXPECT_EQ(simulation.futureHash().wait(), simulation.flock().hash());
    }
    simulation.step();
    EXPECT_EQ(transfers, 2);
}

TEST(FlockState, EveryEditOfBoidsIsACommandThatCanBeSavedAndSent) {
    Flock two({}, 2);
    two.set(1, {{5, 6}, {1, 2}, 1});
    Simulation given(sceneOf(kHawksAndSparrows), backend("cpu"));
    Simulation decoded(given.snapshot(), backend("gpu"));
    const auto check = [&](const Command& command) {
        ByteWriter out;
        encode(out, command);
        ByteReader in(out.bytes);
        given.apply(command);
        decoded.apply(decodeCommand(in));
        for (Simulation* run : {&given, &decoded}) run->step();
        EXPECT_EQ(decoded.futureHash().wait(), given.hash());
        EXPECT_EQ(given.scene().headcount(), given.flock().headcount());
    };
    check(RemoveBoids{{3, 100}});
    check(AddBoids{two});
    // The GPU takes these without reading its flock back.
    check(Spawn{{9, 9, 0}, 5, 3, 1});
    check(ReplaceBoid{611});
    Flock written = given.flock();
    written.set(0, two[1]);
    check(WriteBoids{written});
    EXPECT_EQ(decoded.probe(611, 50).wait().subject.boid, given.flock()[given.count() - 1]);
    EXPECT_EQ(decoded.probe(611, 50).wait().subject.id, 611U);
    check(RemoveBoids{{given.count() - 1}});
    check(ReuseIds{});
    EXPECT_EQ(decoded.roster().nextId(), 611U);
    EXPECT_THROW(given.apply(ReplaceBoid{3}), InputError);
    EXPECT_THROW(given.apply(AddBoids{Flock({3, 0}, 1)}), InputError);
    EXPECT_THROW(given.apply(WriteBoids{two}), InputError);
}

TEST(FlockState, ASnapshotWithIdsThatNoRunCouldHaveIsRefused) {
    Snapshot snapshot = Simulation(sceneOf("flock.count = 2"), backend("cpu")).snapshot();
    for (const BoidIds& ids :
         {BoidIds{{2, 2}, 1}, BoidIds{{0, 3}, 1}, BoidIds{{2}, 1}, BoidIds{{}, kMaxIds}}) {
        snapshot.flock.ids = ids;
        ByteWriter out;
        encode(out, snapshot);
        ByteReader in(out.bytes);
        EXPECT_THROW(decodeSnapshot(in), InputError);
    }
}

TEST(FlockState, ARunThatHasUsedEveryIdRefusesNewBoids) {
    Snapshot snapshot = Simulation(sceneOf("flock.count = 2"), backend("cpu")).snapshot();
    snapshot.flock.ids.retired = kMaxIds - 3;
    Simulation simulation(snapshot, backend("gpu"));
    simulation.apply(Spawn{});
    EXPECT_EQ(simulation.roster().ids[2], kMaxIds - 1);
    EXPECT_THROW(simulation.apply(Spawn{}), InputError);
    EXPECT_EQ(simulation.count(), 3U);
}

}  // namespace
}  // namespace murmur::test
