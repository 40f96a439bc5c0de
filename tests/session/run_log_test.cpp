#include "jobs/run_log.h"

#include <random>

#include "scene/edits.h"
#include "support.h"

namespace murmur::test {
namespace {

/// After a loss, nothing that the old backend holds can be trusted, so this overwrites its boids.
void wreck(Simulation& simulation) {
    Simulation other(loadSource("classic", {{}, "99", "5"}).scene, backend("cpu"));
    simulation.backend().load(other.roster());
}

TEST(RunLog, RebuildsARunToTheBitWithoutItsBackend) {
    const Scene scene = loadSource("classic", {{}, {}, "200"}).scene;
    std::mt19937 random(31);
    Simulation kept(scene, backend("cpu"));
    Simulation lost(scene, backend("gpu"));
    RunLog log(lost);
    const auto applyToBoth = [&](const Command& command) {
        for (Simulation* each : {&kept, &lost}) each->apply(command);
    };
    // One round outlasts the steps between snapshots, and one ends right after a restart.
    for (const int steps : {3, 40, 650, 0, 25}) {
        if (steps == 0) applyToBoth(Restart{});
        for (int step = 0; step < steps; ++step) {
            log.keepUp();
            for (Simulation* each : {&kept, &lost}) each->step();
            const auto choice = random() % 12;
            if (choice == 0)
                applyToBoth(setValue(key::steer_cohesion, static_cast<double>(random() % 30) / 10));
            if (choice == 1) applyToBoth(Spawn{scene.center(), 20, 2, 0});
        }
        wreck(lost);
        if (steps == 40) {
            std::unique_ptr<Backend> doomed = backend("gpu");
            const Replacement secondLoss(glad_glBufferSubData, [](GLenum, GLintptr, GLsizeiptr, const void*) {
                throw device::ContextLost();
            });
            EXPECT_THROW(log.rebuildOn(std::move(doomed)), device::ContextLost);
        }
        log.rebuildOn(backend("gpu"));
        ASSERT_EQ(lost.stepCount(), kept.stepCount());
        ASSERT_EQ(lost.scene(), kept.scene());
        ASSERT_EQ(lost.hash(), kept.hash()) << steps;
    }
}

}  // namespace
}  // namespace murmur::test
