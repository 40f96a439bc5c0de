#pragma once

#include <future>

#include "base/stopwatch.h"
#include "sim/simulation.h"

namespace murmur {

/// Measures a flock's structure on another thread, pausing between runs to keep the window responsive.
class StructureMeter {
public:
    /// Call this in each frame that shows the result. Returns each new result once.
    std::optional<Structure> poll(Simulation& simulation, Scope scope);

private:
    std::future<Structure> work_;
    std::optional<std::pair<std::uint64_t, Scope>> measured_;
    Stopwatch watch_;
    double restSeconds_ = 0;
};

}  // namespace murmur
