#pragma once

#include "base/future.h"
#include "platform/non_copyable.h"
#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

enum class Pass { Sample, Scan, Scatter, Tally, Step, Cells, Life };
constexpr std::array<const char*, 7> kPassNames = {"sample", "scan",  "scatter", "tally",
                                                   "step",   "cells", "life"};
/// Holds each Pass's milliseconds. The step pass gathers, responds, moves and counts boids into cells.
using PassTimes = std::array<double, kPassNames.size()>;

/// The flock before the last step, and each boid's neighborsWord() in it; both by index. They are not state:
/// drawing uses them. Straight after load(), they are the present flock and zeros.
struct History {
    Flock previous;
    std::vector<std::uint32_t> neighbors;
};

/// A boid as the neighbour search finds it in one step.
struct Neighbor : NumberedBoid {
    std::uint32_t sampleInfo = 0;  ///< As in common/search_layout.glsl.
};

/// A readback of one boid and its surroundings, for the window's inspector.
struct Probe {
    /// This keeps a probe small, however large the flock is.
    static constexpr std::uint32_t kMaxNearby = 2048;

    bool isFound = true;  ///< False if no boid has the id, in which case the rest means nothing.
    NumberedBoid subject;
    Coordinates previous{};        ///< Its position before the last step.
    std::vector<Neighbor> nearby;  ///< Those that a crowd's sample leaves visible, in no order.
    bool isWhole = true;           ///< False if there were more than kMaxNearby.
    Totals totals{};               ///< Those that its model reads.
};

struct FlockBuffers;

/// Holds a flock and steps it. Every backend gives the same bits.
class Backend : NonCopyable {
public:
    virtual ~Backend() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Returns false for a GPU that has been found to differ from the CPU.
    [[nodiscard]] virtual bool exact() const { return true; }
    /// Returns why its steps may be wrong, such as "the rules were edited", or an empty string.
    [[nodiscard]] virtual std::string_view caveat() const { return {}; }
    /// Returns the most boids that the device's limits allow.
    [[nodiscard]] virtual std::uint32_t maxBoids(int /*dimensions*/) const { return kMaxBoids; }

    /// Returns the backend that must take over if this one should not run the scene, or else null.
    virtual std::unique_ptr<Backend> successor(const Scene& /*scene*/, const StepInputs& /*inputs*/) {
        return nullptr;
    }
    /// Allocates what these inputs need. If this or load() throws, the present flock still runs.
    virtual void prepare(const StepInputs& /*inputs*/) {}
    virtual void load(const Flock& flock) = 0;
    /// Returns how many more boids append() can take.
    [[nodiscard]] virtual std::uint32_t spareCapacity() const { return 0; }
    /// Adds the boids of a flock that lie past its own count, and ignores the motion of the others.
    virtual void append(const Flock& /*flock*/) {}

    /// May return before the work is done. If it throws RunError, the flock is as it was.
    virtual void step(const StepInputs& inputs) = 0;
    virtual void finish() {}

    /// Only a flock with births or deaths needs this. Unless it `waits`, it may be some steps out of date.
    virtual Census census(bool waits) = 0;

    /// These three wait for the backend.
    /// Returns whether any of its steps has sampled a crowd.
    virtual bool hasSampled() = 0;
    virtual void read(Flock& flock) = 0;
    virtual void readHistory(History& history) = 0;
    /// Returns null unless the flock is on the GPU, where it can be drawn in place.
    [[nodiscard]] virtual const FlockBuffers* buffers() const { return nullptr; }
    /// Fills in those buffers' paints, from the rule's color() and size().
    virtual void paint(const StepInputs& /*inputs*/) {}

    // None of these waits, and only the last has an answer that grows with the flock.
    /// Computes the sums from which the statistics are made.
    virtual Future<Totals> survey(const StepInputs& inputs) = 0;
    /// With a `reach`, the probe also has the boids within it, and the flock's totals.
    virtual Future<Probe> probe(const StepInputs& inputs, std::uint32_t id, std::optional<double> reach) = 0;
    virtual Future<std::uint64_t> hash(const StepInputs& /*inputs*/) {
        Flock flock;
        read(flock);
        return Future<std::uint64_t>::ready(flock.hash());
    }
    /// The copy is read back from the GPU only if someone waits for it.
    virtual Future<Flock> copy() {
        Flock flock;
        read(flock);
        return Future<Flock>::ready(std::move(flock));
    }

    /// Timing can cost a little, so it is off until asked for.
    virtual void timePasses(bool /*on*/) {}
    /// Returns the times of a recent step, or of the last one after finish().
    virtual PassTimes passTimes() = 0;
};

}  // namespace murmur
