#include "app/files/exports.h"

#include "view/camera_rig.h"

namespace murmur {
namespace {

constexpr double kJobMillisecondsPerFrame = 60;

}  // namespace

void Exports::savePicture(int width, int height) {
    documents_.askToSave("Save a picture", ".png", [this, width, height](const Path& path) {
        const Source replay = trailHistory_.replay();
        if (trailHistory_.isCutShort())
            editor_.messages.say(
                "after so many changes, the picture lacks the oldest trails; S saves them as they are shown",
                true);
        JobSetup setup = beginJob(path, replay, replay.recording->ticks);
        const Camera camera = CameraRig(WaitPolicy::Waits).aim(editor_.simulation(), width, height, 1);
        job_ = makePictureJob(std::move(setup),
                              {.path = path, .width = width, .height = height, .camera = camera}, shaders_);
    });
}

void Exports::toggleRecording(bool asksForName) {
    const auto start = [this](const Path& path) {
        editor_.session.startRecording(documents_.guard().claim(path));
    };
    editor_.attempt([&] {
        if (const std::optional<Path> path = editor_.session.stopRecording()) {
            documents_.announce(*path);
            recorded_ = loadSource(path->string());
        } else if (asksForName) {
            documents_.askToSave("Record to", ".flock", start);
        } else {
            start(unusedPath(editor_.source().name, ".flock"));
        }
    });
}

const Source* Exports::recording() const {
    if (editor_.session.timeline() == nullptr && recorded_) return &*recorded_;
    return editor_.source().recording ? &editor_.source() : nullptr;
}

JobSetup Exports::beginJob(const Path& path, const Source& source, std::uint64_t steps) {
    if (job_) throw InputError("{} is still being made; wait for it, or stop it", jobPath_.string());
    jobPath_ = path;
    sinceJobStart_.restart();
    return {source, stepper_.anotherBackend(), steps, documents_.guard(), editor_.simulation().context()};
}

void Exports::startJob(const Path& path, std::optional<double> seconds,
                       const std::function<std::unique_ptr<Job>(JobSetup)>& make) {
    if (!seconds && recording() == nullptr) throw InputError("the recording is no longer open");
    const Source source =
        seconds ? sourceOf(std::make_shared<const Snapshot>(editor_.simulation().snapshot())) : *recording();
    const auto steps = seconds ? static_cast<std::uint64_t>(*seconds * source.scene[key::world_rate])
                               : source.recording->ticks;
    job_ = make(beginJob(path, source, steps));
}

void Exports::startFilm(const std::string& extension, PicturePlan plan, std::optional<double> seconds) {
    const auto start = [this, plan = std::move(plan), seconds](const Path& path) {
        PicturePlan named = plan;
        named.path = path;
        named.framesPerSecond = extensionOf(path) == ".gif" ? 25 : 60;
        startJob(path, seconds,
                 [&](JobSetup setup) { return makePictureJob(std::move(setup), named, shaders_); });
    };
    documents_.askToSave("Save a film", extension, start, {".mp4", ".mov", ".webm", ".gif"});
}

void Exports::startExport(const std::string& extension, std::array<int, 2> size,
                          std::optional<double> seconds) {
    const auto start = [this, size, seconds](const Path& path) {
        ExportPlan plan;
        plan.data = path;
        plan.pictureSize = size;
        if (extensionOf(path) != ".ply") plan.every = 1;
        startJob(path, seconds, [&](JobSetup setup) { return makeExportJob(std::move(setup), plan); });
    };
    documents_.askToSave("Export", extension, start, {".csv", ".npy", ".ply", ".svg", ".usda"});
}

void Exports::saveCells(const std::string& extension) {
    const auto start = [this](const Path& path) {
        ExportPlan plan;
        plan.cells = path;
        startJob(path, 0, [&](JobSetup setup) { return makeExportJob(std::move(setup), plan); });
    };
    documents_.askToSave("Export the cells", extension, start, {".npy", ".png"});
}

void Exports::advance() {
    if (!job_) return;
    const bool succeeded = editor_.attempt([&] {
        for (const Stopwatch watch; !job_->done() && watch.milliseconds() < kJobMillisecondsPerFrame;)
            job_->advance();
    });
    if (!succeeded || job_->done()) stopJob();
}

void Exports::stopJob() {
    const std::unique_ptr<Job> job = std::move(job_);
    if (!job) return;
    editor_.attempt([&] {
        job->finish(editor_.notify());
        documents_.announce(jobPath_);
        if (!job->isWhole())
            editor_.messages.say(fmt::format("it stops after {} of {} steps", job->stepsDone(), job->steps()),
                                 true);
    });
}

double Exports::secondsLeft() const {
    const auto done = static_cast<double>(std::max<std::uint64_t>(job_->stepsDone(), 1));
    return sinceJobStart_.seconds() * std::max(static_cast<double>(job_->steps()) - done, 0.0) / done;
}

}  // namespace murmur
