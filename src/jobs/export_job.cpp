#include "export/exporter.h"
#include "jobs/job.h"
#include "recording/flock_file.h"

namespace murmur {
namespace {

struct Outputs {
    std::optional<OutputPath> data;
    std::optional<OutputPath> statistics;
    std::optional<OutputPath> snapshot;
    std::optional<std::uint64_t> every;
};

Outputs claimOutputs(OutputGuard& guard, const ExportPlan& plan, const Scene& scene) {
    Outputs outputs;
    outputs.every = plan.every;
    // A trail needs more than its last point.
    if (extensionOf(plan.data) == ".svg" && !plan.every) outputs.every = 1;
    if (!plan.snapshot.empty()) outputs.snapshot = claimSnapshot(guard, plan.snapshot);
    if (!plan.data.empty()) outputs.data = claimExport(guard, plan.data, scene, outputs.every.has_value());
    if (!plan.statistics.empty()) outputs.statistics = guard.claim(plan.statistics, ".csv");
    return outputs;
}

class ExportJob final : public Job {
public:
    ExportJob(JobSetup& setup, const ExportPlan& plan, const Outputs& outputs)
        : Job(setup), every_(outputs.every), snapshot_(outputs.snapshot) {
        if (outputs.statistics)
            statistics_ = makeStatisticsExporter(*outputs.statistics, simulation().scene(), plan.structure);
        if (outputs.data) data_ = makeExporter(*outputs.data, simulation().scene(), plan.plot);
        if (data_ && every_) data_->add(simulation());
    }

private:
    void stepAndWrite() override {
        const bool exports = data_ && every_ && (stepsDone() + 1) % *every_ == 0;
        step(exports || statistics_);
        if (statistics_) statistics_->add(simulation());
        if (exports) data_->add(simulation());
    }

    void close(const Closing& closing) override {
        const auto saveSnapshot = [&] {
            if (!snapshot_) return;
            writeFile(*snapshot_, encodeFlockFile(simulation().snapshot()), closing);
            playback().noticeWhatIsLeft(closing.notify);
        };
        const auto closeStatistics = [&] {
            if (statistics_) statistics_->commit(closing);
        };
        const auto closeData = [&] {
            if (data_ && !every_) data_->add(simulation());
            if (data_) data_->commit(closing);
        };
        // The snapshot goes first: if the disk then fills, the run can still be continued.
        doAll(closing.notify, saveSnapshot, closeStatistics, closeData);
    }

    std::optional<std::uint64_t> every_;
    std::optional<OutputPath> snapshot_;
    std::unique_ptr<Exporter> statistics_;
    std::unique_ptr<Exporter> data_;
};

}  // namespace

std::unique_ptr<Job> makeExportJob(JobSetup setup, const ExportPlan& plan) {
    const Outputs outputs = claimOutputs(setup.guard, plan, setup.source.scene);
    return std::make_unique<ExportJob>(setup, plan, outputs);
}

}  // namespace murmur
