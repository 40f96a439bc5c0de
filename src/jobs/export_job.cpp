#include "export/exporter.h"
#include "export/usd_stage.h"
#include "jobs/frame_clock.h"
#include "jobs/job.h"
#include "recording/flock_file.h"

namespace murmur {
namespace {

struct Outputs {
    std::optional<OutputPath> data;
    std::optional<OutputPath> cells;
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
    if (!plan.cells.empty())
        outputs.cells = claimCellExport(guard, plan.cells, scene, plan.every.has_value());
    if (!plan.statistics.empty()) outputs.statistics = guard.claim(plan.statistics, ".csv");
    return outputs;
}

class ExportJob final : public Job {
public:
    ExportJob(JobSetup& setup, const ExportPlan& plan, const Outputs& outputs)
        : Job(setup),
          snapshot_(outputs.snapshot),
          clock_(plan.every, plan.framesPerSecond, simulation().scene()[key::world_rate]) {
        const Scene& scene = simulation().scene();
        if (outputs.statistics)
            statistics_ = makeStatisticsExporter(*outputs.statistics, scene, plan.structure);
        if (outputs.data && extensionOf(plan.data) == ".usda") {
            stage_.emplace(*outputs.data, scene, clock_.framesPerSecond(), plan.pictureSize);
            addToStage(1);
        } else if (outputs.data) {
            data_ = {makeExporter(*outputs.data, scene, plan.plot), outputs.every};
        }
        if (outputs.cells) cells_ = {makeCellExporter(*outputs.cells, scene), plan.every};
        writeDueFrames();
    }

private:
    struct Frames {
        std::unique_ptr<Exporter> exporter;
        std::optional<std::uint64_t> every;  ///< Without this, only the last step is written.

        [[nodiscard]] bool isDueAt(std::uint64_t step) const {
            return exporter && every && step % *every == 0;
        }
    };

    void writeDueFrames() {
        for (const Frames* frames : {&data_, &cells_}) {
            if (frames->isDueAt(stepsDone())) frames->exporter->add(simulation());
        }
    }

    void addToStage(double blend) {
        if (stage_)
            stage_->add(simulation(), blend, clock_.stepsPerFrame(simulation().scene()[key::world_rate]));
    }

    void stepAndWrite() override {
        step(data_.isDueAt(stepsDone() + 1) || cells_.isDueAt(stepsDone() + 1) || statistics_ || stage_);
        if (statistics_) statistics_->add(simulation());
        writeDueFrames();
        if (!stage_) return;
        stage_->noteStep(simulation().scene());
        clock_.noteStep(simulation().scene()[key::world_rate], [&](double blend) { addToStage(blend); });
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
        const auto closeFrames = [&](const Frames& frames) {
            if (frames.exporter && !frames.every) frames.exporter->add(simulation());
            if (frames.exporter) frames.exporter->commit(closing);
        };
        const auto closeStage = [&] {
            if (stage_) stage_->commit(closing);
        };
        // The snapshot goes first: if the disk then fills, the run can still be continued.
        doAll(
            closing.notify, saveSnapshot, closeStatistics, [&] { closeFrames(data_); },
            [&] { closeFrames(cells_); }, closeStage);
    }

    std::optional<OutputPath> snapshot_;
    std::unique_ptr<Exporter> statistics_;
    Frames data_;
    Frames cells_;
    FrameClock clock_;
    std::optional<UsdStage> stage_;
};

}  // namespace

std::unique_ptr<Job> makeExportJob(JobSetup setup, const ExportPlan& plan) {
    const Outputs outputs = claimOutputs(setup.guard, plan, setup.source.scene);
    return std::make_unique<ExportJob>(setup, plan, outputs);
}

}  // namespace murmur
