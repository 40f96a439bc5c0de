#include "app/saver.h"

#include "io/flock_file.h"
#include "io/scene_files.h"
#include "view/camera_rig.h"

namespace murmur {
namespace {

constexpr double kJobMillisecondsAFrame = 60;

void announce(Studio& studio, const Path& saved) {
    studio.messages.say("saved " + std::filesystem::absolute(saved).string());
}

}  // namespace

template <class Write>
void Saver::save(std::string_view extension, const Write& write) {
    studio_.attempt([&] {
        const OutputPath path = newPath(extension);
        write(path);
        announce(studio_, path.path());
    });
}

OutputPath Saver::newPath(std::string_view extension) const {
    return studio_.guard().claimUnused(studio_.source().name, extension);
}

void Saver::saveScene() {
    const bool trusted = !studio_.source().snapshot && studio_.session.guest() == nullptr;
    save(".toml", [&](const OutputPath& path) {
        OutputGuard guard = studio_.guard();
        murmur::saveScene(path, studio_.scene(), trusted ? NamedFiles::Refer : NamedFiles::Copy, guard);
    });
}

void Saver::saveSnapshot() {
    save(".flock", [&](const OutputPath& path) {
        writeFile(path, encodeFlockFile(studio_.simulation().snapshot()));
        if (hasTrails(studio_.scene())) studio_.messages.say(kSnapshotsHoldNoTrails);
    });
}

void Saver::saveScreenshot(const Picture& picture) {
    save(".png", [&](const OutputPath& path) { writePng(path, picture); });
}

void Saver::savePicture(int width, int height) {
    studio_.attempt([&] {
        const Source replay = studio_.trailHistory.replay();
        JobSetup setup = beginJob(".png", replay, replay.recording->ticks);
        const Camera camera = CameraRig(Patience::Waits).aim(studio_.simulation(), width, height, 1);
        const PicturePlan plan{.path = jobPath_, .width = width, .height = height, .camera = camera};
        job_ = makePictureJob(std::move(setup), plan, studio_.shaders);
    });
}

void Saver::toggleRecording() {
    studio_.attempt([&] {
        if (const std::optional<Path> path = studio_.session.stopRecording()) {
            announce(studio_, *path);
            recorded_ = loadSource(path->string());
        } else {
            studio_.session.startRecording(newPath(".flock"));
        }
    });
}

const Source* Saver::recording() const {
    if (studio_.session.timeline() == nullptr && recorded_) return &*recorded_;
    return studio_.source().recording ? &studio_.source() : nullptr;
}

JobSetup Saver::beginJob(std::string_view extension, const Source& source, std::uint64_t steps) {
    if (job_) throw InputError("{} is still being made; wait for it, or stop it", jobPath_.string());
    jobPath_ = newPath(extension).path();
    sinceJobStart_.restart();
    return {source, studio_.anotherBackend(), steps, studio_.guard(), studio_.simulation().context()};
}

template <class Make>
void Saver::start(std::string_view extension, std::optional<double> seconds, const Make& make) {
    studio_.attempt([&] {
        const Source source =
            seconds ? sourceOf(std::make_shared<const Snapshot>(studio_.simulation().snapshot()))
                    : *recording();
        const auto steps = seconds ? static_cast<std::uint64_t>(*seconds * source.scene[key::world_rate])
                                   : source.recording->ticks;
        job_ = make(beginJob(extension, source, steps));
    });
}

void Saver::startFilm(std::string_view extension, int width, int height, std::optional<double> seconds) {
    start(extension, seconds, [&](JobSetup setup) {
        const PicturePlan plan{.path = jobPath_,
                               .width = width,
                               .height = height,
                               .framesPerSecond = extension == ".gif" ? 25 : 60};
        return makePictureJob(std::move(setup), plan, studio_.shaders);
    });
}

void Saver::startExport(std::string_view extension, std::optional<double> seconds) {
    start(extension, seconds, [&](JobSetup setup) {
        ExportPlan plan;
        plan.data = jobPath_;
        if (extension != ".ply") plan.every = 1;
        return makeExportJob(std::move(setup), plan);
    });
}

void Saver::advance() {
    if (!job_) return;
    const bool sound = studio_.attempt([&] {
        for (const Stopwatch watch; !job_->done() && watch.milliseconds() < kJobMillisecondsAFrame;)
            job_->advance();
    });
    if (!sound || job_->done()) stopJob();
}

void Saver::stopJob() {
    const std::unique_ptr<Job> job = std::move(job_);
    if (!job) return;
    studio_.attempt([&] {
        job->finish(studio_.simulation().context().notify);
        announce(studio_, jobPath_);
        if (!job->isWhole())
            studio_.messages.say(fmt::format("it stops after {} of {} steps", job->stepsDone(), job->steps()),
                                 true);
    });
}

double Saver::secondsLeft() const {
    const auto done = static_cast<double>(std::max<std::uint64_t>(job_->stepsDone(), 1));
    return sinceJobStart_.seconds() * std::max(static_cast<double>(job_->steps()) - done, 0.0) / done;
}

}  // namespace murmur
