#pragma once

#include "device/driver.h"
#include "device/pass_timer.h"
#include "gpu/act_passes.h"
#include "gpu/gpu_sorter.h"
#include "gpu/map_buffers.h"
#include "gpu/work_forecast.h"

namespace murmur {

/// Steps the flock with compute shaders on the current device. A normal step reads nothing back.
class GpuBackend : public Backend {
public:
    explicit GpuBackend(std::shared_ptr<KernelCache> kernels,
                        std::shared_ptr<MapBuffers> maps = std::make_shared<MapBuffers>());
    /// Makes a backend for another flock that shares this one's kernels and maps.
    [[nodiscard]] std::unique_ptr<GpuBackend> sibling() const {
        return std::make_unique<GpuBackend>(kernels_, maps_);
    }

    [[nodiscard]] std::string_view name() const override { return "gpu"; }
    [[nodiscard]] std::uint32_t maxBoids(int dimensions) const override {
        return maxBoidsOn(driver_, dimensions);
    }
    static std::uint32_t maxBoidsOn(const device::Driver& driver, int dimensions);

    void prepare(const StepInputs& inputs) override;
    void load(const Flock& flock) override;
    [[nodiscard]] std::uint32_t spareCapacity() const override {
        return flock_.isLiving ? 0 : flock_.capacity - flock_.count - SLOTS_PAST_END;
    }
    void append(const Flock& flock) override;
    void step(const StepInputs& inputs) override;
    void finish() override;
    Census census(bool waits) override;
    bool hasSampled() override { return sorter_.findings().wait().hasSampled != 0; }
    void read(Flock& flock) override { flock_.read(flock); }
    void readHistory(History& history) override { flock_.readHistory(history); }
    [[nodiscard]] const FlockBuffers* buffers() const override { return &flock_; }
    void paint(const StepInputs& inputs) override;
    Future<Totals> survey(const StepInputs& inputs) override;
    Future<Probe> probe(const StepInputs& inputs, std::uint32_t id, std::optional<double> reach) override;
    Future<std::uint64_t> hash(const StepInputs& inputs) override;
    Future<Flock> copy() override;
    void timePasses(bool on) override { timing_ = on; }
    PassTimes passTimes() override;

private:
    void bindInputs(const StepInputs& inputs);
    void fitFlockTo(const StepInputs& inputs);
    void sort(const StepInputs& inputs, std::size_t batchSize);
    void search(const StepInputs& inputs);
    void stepBoids(const StepInputs& inputs);
    void bindForStep(const StepInputs& inputs);
    void turnOver(const StepInputs& inputs);
    void boundCount();
    void requireWholeSearch(const SearchPlan& plan);
    void sumOverBoids(Kernel kernel, const StepInputs& inputs);
    void tallyByRule(const StepInputs& inputs);
    void tallyForStep(const StepInputs& inputs);
    void endPass(Pass pass);
    void throttle();

    device::Driver driver_;
    std::shared_ptr<KernelCache> kernels_;
    std::shared_ptr<MapBuffers> maps_;

    std::uint32_t plannedCapacity_ = 0;
    FlockBuffers flock_;
    device::Buffer spareTags_;
    device::Buffer spareState_;
    device::Buffer nextTags_;  ///< A step writes these if its rule sets species, or has births or deaths.
    bool hasNeighborCounts_ = false;
    GpuSorter sorter_;
    ActPasses acts_;
    WorkForecast forecast_;

    /// A census, and how many steps have been taken since.
    template <class Held>
    struct Aged {
        Held census;
        std::uint64_t steps = 0;
    };
    std::uint32_t livingCapacity_ = 0;
    Aged<Census> known_;
    std::optional<Aged<Future<Census>>> awaited_;

    device::Buffer uniforms_;
    std::optional<Tuning> uploadedTuning_;
    device::Buffer searchUniforms_;
    std::optional<SearchPlan> uploadedPlan_;

    device::Buffer totals_;  ///< Passes accumulate here. Models read a copy in the uniform block.
    device::Buffer probed_;

    device::PassTimer timer_;
    bool timing_ = false;
    device::Handle earlierSteps_;
    int stepsSinceFence_ = 0;
};

}  // namespace murmur
