#pragma once

#include <future>

#include "base/stopwatch.h"
#include "sim/simulation.h"

namespace murmur {

/// Measures a flock's structure on another thread, as often as leaves the window most of its time.
class StructureMeter {
public:
    /// Call it in each frame that shows the result. It gives a result when one is new.
    std::optional<Structure> poll(Simulation& simulation, Scope scope);

private:
    std::future<Structure> work_;
    std::optional<std::pair<std::uint64_t, Scope>> measured_;
    Stopwatch watch_;
    double restSeconds_ = 0;
};

}  // namespace murmur
