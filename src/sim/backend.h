#pragma once

#include "sim/flock.h"

namespace murmur {

enum class Pass { Sample, Scan, Scatter, Tally, Step };
constexpr std::array<const char*, 5> kPassNames = {"sample", "scan", "scatter", "tally", "step"};
/// Milliseconds, by Pass. The step pass gathers, responds, moves and counts boids into their new cells.
using PassTimes = std::array<double, kPassNames.size()>;

/// The flock before the last step, and how many each boid saw in it; both by id. They are not state:
/// drawing uses them. Straight after load(), they are the present flock and zeros.
struct History {
    Flock previous;
    std::vector<std::uint32_t> neighbors;
};

/// Holds a flock and steps it. Every backend gives the same bits.
class Backend {
public:
    Backend() = default;
    virtual ~Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// The backend that does the work, if this one only watches over it.
    [[nodiscard]] virtual const Backend& worker() const { return *this; }
    /// False for a GPU that has been found to differ from the CPU.
    [[nodiscard]] virtual bool exact() const { return true; }
    /// Why its steps may not be the scene's true ones, such as "the rules were edited"; empty if they are.
    [[nodiscard]] virtual std::string_view caveat() const { return {}; }
    /// The most boids that the device's limits allow.
    [[nodiscard]] virtual std::uint32_t capacity(int /*dimensions*/) const { return kMostBoids; }

    /// Takes what memory these inputs need. If this or load() throws, the present flock still runs.
    virtual void prepare(const Scene& /*scene*/, const StepInputs& /*inputs*/) {}
    virtual void load(const Flock& flock) = 0;
    /// Adds boids with the next ids, if that is quicker than loading them all again.
    virtual bool append(const Flock& /*newcomers*/) { return false; }

    /// May return before the work is done.
    virtual void step(const StepInputs& inputs) = 0;
    virtual void finish() {}

    virtual void read(Flock& flock) = 0;
    virtual void readHistory(History& history) = 0;

    /// Starts the reductions behind the statistics.
    virtual void beginSurvey(const StepInputs& inputs) = 0;
    /// Their result, or nothing if it is not ready and `wait` is false.
    virtual std::optional<Totals> endSurvey(bool wait) = 0;

    /// Timing can cost a little, so it is off until asked for.
    virtual void timePasses(bool /*on*/) {}
    /// Of a recent step; of the last one after finish().
    virtual PassTimes passTimes() = 0;
};

}  // namespace murmur
