#pragma once

#include "base/future.h"
#include "platform/non_copyable.h"
#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

enum class Pass { Sample, Scan, Scatter, Tally, Step };
constexpr std::array<const char*, 5> kPassNames = {"sample", "scan", "scatter", "tally", "step"};
/// Milliseconds, by Pass. The step pass gathers, responds, moves and counts boids into their new cells.
using PassTimes = std::array<double, kPassNames.size()>;

/// The flock before the last step, and each boid's neighborsWord() in it; both by index. They are not state:
/// drawing uses them. Straight after load(), they are the present flock and zeros.
struct History {
    Flock previous;
    std::vector<std::uint32_t> neighbors;
};

/// A boid as others find it in one step.
struct Neighbor : NumberedBoid {
    std::uint32_t sampleInfo = 0;  ///< As in common/search_layout.glsl.
};

/// One boid, and what it can see.
struct Probe {
    /// So that a probe is small, however large the flock.
    static constexpr std::uint32_t kMaxNearby = 2048;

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
    /// False for a GPU that has been found to differ from the CPU.
    [[nodiscard]] virtual bool exact() const { return true; }
    /// Why its steps may not be the scene's true ones, such as "the rules were edited"; empty if they are.
    [[nodiscard]] virtual std::string_view caveat() const { return {}; }
    /// The most boids that the device's limits allow.
    [[nodiscard]] virtual std::uint32_t maxBoids(int /*dimensions*/) const { return kMaxBoids; }

    /// If it should not run this scene, it gives the backend that should take the flock over.
    virtual std::unique_ptr<Backend> successor(const Scene& /*scene*/, const StepInputs& /*inputs*/) {
        return nullptr;
    }
    /// Takes the memory that these inputs need. If this or load() throws, the present flock still runs.
    virtual void prepare(const StepInputs& /*inputs*/) {}
    virtual void load(const Flock& flock) = 0;
    /// How many more boids append() can take.
    [[nodiscard]] virtual std::uint32_t spareCapacity() const { return 0; }
    /// Adds the boids of a flock that lie past its own count, and ignores the motion of the others.
    virtual void append(const Flock& /*flock*/) {}

    /// May return before the work is done. If it throws RunError, the flock is as it was.
    virtual void step(const StepInputs& inputs) = 0;
    virtual void finish() {}

    /// These three wait for the backend.
    /// Whether any of its steps has sampled a crowd.
    virtual bool hasSampled() = 0;
    virtual void read(Flock& flock) = 0;
    virtual void readHistory(History& history) = 0;
    /// Null unless the flock is on the GPU, where it can be drawn in place.
    [[nodiscard]] virtual const FlockBuffers* buffers() const { return nullptr; }
    /// Fills in those buffers' colours, from the rule's color().
    virtual void paint(const StepInputs& /*inputs*/) {}

    // None of these waits, and only the last has an answer that grows with the flock.
    /// The sums behind the statistics.
    virtual Future<Totals> survey(const StepInputs& inputs) = 0;
    /// With the boids within `reach` of it, and the totals; with a reach of nothing, only the boid.
    virtual Future<Probe> probe(const StepInputs& inputs, std::uint32_t index,
                                std::optional<double> reach) = 0;
    virtual Future<std::uint64_t> hash(const StepInputs& /*inputs*/) {
        Flock flock;
        read(flock);
        return Future<std::uint64_t>::ready(flock.hash());
    }
    /// It is read back only if it is waited for.
    virtual Future<Flock> copy() {
        Flock flock;
        read(flock);
        return Future<Flock>::ready(std::move(flock));
    }

    /// Timing can cost a little, so it is off until asked for.
    virtual void timePasses(bool /*on*/) {}
    /// Of a recent step; of the last one after finish().
    virtual PassTimes passTimes() = 0;
};

}  // namespace murmur
