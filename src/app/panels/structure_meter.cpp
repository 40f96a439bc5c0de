#include "app/panels/structure_meter.h"

namespace murmur {

std::optional<Structure> StructureMeter::poll(Simulation& simulation, Scope scope) {
    constexpr double kShortestRest = 0.25;
    constexpr double kRestForWork = 2;
    if (work_.valid()) {
        if (work_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        restSeconds_ = std::max(kShortestRest, kRestForWork * watch_.lapSeconds());
        return work_.get();
    }
    const std::pair wanted(simulation.flockVersion(), scope);
    if (measured_ == wanted || watch_.seconds() < restSeconds_) return std::nullopt;
    measured_ = wanted;
    watch_.restart();
    work_ = std::async(
        std::launch::async, [flock = simulation.flock(), world = World(simulation.scene()), scope] {
            Structure structure;
            ThreadPool(1).run([&] { structure = structureOf(animalsOf(flock, world), scope); });
            return structure;
        });
    return std::nullopt;
}

}  // namespace murmur
