#include "app/files/saver.h"

#include "app/files/thumbnails.h"
#include "recording/flock_file.h"
#include "render/camera_rig.h"
#include "show/presets.h"
#include "source/scene_files.h"

namespace murmur {
namespace {

constexpr double kJobMillisecondsAFrame = 60;

}  // namespace

void Saver::announce(const Path& saved) {
    studio_.messages.say("saved " + platform::absolute(saved).string());
    if (extensionOf(saved) == ".toml" || isFlockFile(saved)) studio_.noteRecent(saved);
}

Path Saver::newName(std::string_view extension) const {
    return unusedPath(studio_.source().name, extension);
}

void Saver::ask(const char* title, const std::string& extension,
                const std::function<void(const Path&)>& write) {
    studio_.fileRequest = {title, {extension}, write, studio_.source().name + extension};
}

void Saver::writeScene(const Path& path, const SharedSource& source, const Scene& scene) {
    const bool trusted = !source->snapshot && studio_.session.guest() == nullptr;
    OutputGuard guard = studio_.guard();
    murmur::saveScene(guard.claim(path, ".toml", OutputGuard::Inputs::MayReplace), scene,
                      trusted ? NamedFiles::Refer : NamedFiles::Copy, guard);
    announce(path);
    // A playlist may have moved on while the name was being chosen.
    if (source != studio_.session.source()) return;
    savedScene_.watch(path);
    studio_.noteSaved(path, scene);
    if (sceneNamed(path.stem().string()) == path) writeThumbnail(path, studio_.viewport);
}

void Saver::writePresentScene(const Path& path) {
    studio_.session.finishChange();
    writeScene(path, studio_.session.source(), studio_.session.sceneToSave());
}

void Saver::saveScene() {
    studio_.session.finishChange();
    const Path file = studio_.source().file;
    // A file that a person wrote has comments and a layout, which saving would lose.
    if (file.empty() || file != savedScene_.file() || !savedScene_.isUnchanged()) return askToSaveScene(file);
    writePresentScene(file);
}

void Saver::saveSceneAs() {
    studio_.session.finishChange();
    const Source& source = studio_.source();
    askToSaveScene(sceneNamed(source.name) == source.file ? Path() : source.file);
}

void Saver::askToSaveScene(const Path& suggestion) {
    const auto write = [this, source = studio_.session.source(), scene = studio_.session.sceneToSave()](
                           const Path& path) { writeScene(path, source, scene); };
    ask("Save the scene", ".toml", write);
    if (extensionOf(suggestion) == ".toml") studio_.fileRequest->suggestion = platform::absolute(suggestion);
}

void Saver::savePreset(std::string_view name) {
    const Path path = pathOfPreset(name);
    std::filesystem::create_directories(presetsFolder());
    writePresentScene(path);
}

void Saver::savePlaylist() {
    Playlist& playlist = studio_.showRunner.playlist;
    const auto write = [this, &playlist](const Path& path) {
        OutputGuard guard;
        for (const Playlist::Entry& entry : playlist.entries) guard.protectInputsOf(entry.source->guard());
        writeFile(guard.claim(path), writePlaylist(playlist, folderOf(path)));
        playlist.file = path;
        studio_.attemptKeeping([&] { studio_.unsaved.notePlaylistSaved(); });
        announce(path);
    };
    const Path suggestion = playlist.file.empty() ? Path("show.toml") : platform::absolute(playlist.file);
    studio_.fileRequest = {"Save the playlist", {".toml"}, write, suggestion};
}

void Saver::saveSnapshot() {
    ask("Save a snapshot", ".flock", [this](const Path& path) {
        OutputGuard guard = studio_.guard();
        writeFile(claimSnapshot(guard, path), encodeFlockFile(studio_.simulation().snapshot()));
        if (hasTrails(studio_.scene())) studio_.messages.say(kSnapshotsHoldNoTrails);
        announce(path);
    });
}

void Saver::saveScreenshot(const Picture& picture) {
    studio_.attempt([&] {
        const Path path = newName(".png");
        writePng(studio_.guard().claim(path), picture);
        announce(path);
    });
}

void Saver::savePicture(int width, int height) {
    ask("Save a picture", ".png", [this, width, height](const Path& path) {
        const Source replay = studio_.trailHistory.replay();
        if (studio_.trailHistory.isCutShort())
            studio_.messages.say(
                "after so many changes, the picture lacks the oldest trails; S saves them as they are shown",
                true);
        JobSetup setup = beginJob(path, replay, replay.recording->ticks);
        const Camera camera = CameraRig(WaitPolicy::Waits).aim(studio_.simulation(), width, height, 1);
        job_ = makePictureJob(std::move(setup),
                              {.path = path, .width = width, .height = height, .camera = camera},
                              studio_.shaders);
    });
}

void Saver::toggleRecording(bool asksForName) {
    const auto start = [this](const Path& path) {
        studio_.session.startRecording(studio_.guard().claim(path));
    };
    studio_.attempt([&] {
        if (const std::optional<Path> path = studio_.session.stopRecording()) {
            announce(*path);
            recorded_ = loadSource(path->string());
        } else if (asksForName) {
            ask("Record to", ".flock", start);
        } else {
            start(newName(".flock"));
        }
    });
}

const Source* Saver::recording() const {
    if (studio_.session.timeline() == nullptr && recorded_) return &*recorded_;
    return studio_.source().recording ? &studio_.source() : nullptr;
}

JobSetup Saver::beginJob(const Path& path, const Source& source, std::uint64_t steps) {
    if (job_) throw InputError("{} is still being made; wait for it, or stop it", jobPath_.string());
    jobPath_ = path;
    sinceJobStart_.restart();
    return {source, studio_.anotherBackend(), steps, studio_.guard(), studio_.simulation().context()};
}

void Saver::startJob(const Path& path, std::optional<double> seconds,
                     const std::function<std::unique_ptr<Job>(JobSetup)>& make) {
    if (!seconds && recording() == nullptr) throw InputError("the recording is no longer open");
    const Source source =
        seconds ? sourceOf(std::make_shared<const Snapshot>(studio_.simulation().snapshot())) : *recording();
    const auto steps = seconds ? static_cast<std::uint64_t>(*seconds * source.scene[key::world_rate])
                               : source.recording->ticks;
    job_ = make(beginJob(path, source, steps));
}

void Saver::startFilm(const std::string& extension, int width, int height, std::optional<double> seconds) {
    ask("Save a film", extension, [this, extension, width, height, seconds](const Path& path) {
        const PicturePlan plan{
            .path = path, .width = width, .height = height, .framesPerSecond = extension == ".gif" ? 25 : 60};
        startJob(path, seconds,
                 [&](JobSetup setup) { return makePictureJob(std::move(setup), plan, studio_.shaders); });
    });
}

void Saver::startExport(const std::string& extension, std::optional<double> seconds) {
    ask("Export", extension, [this, extension, seconds](const Path& path) {
        ExportPlan plan;
        plan.data = path;
        if (extension != ".ply") plan.every = 1;
        startJob(path, seconds, [&](JobSetup setup) { return makeExportJob(std::move(setup), plan); });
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
        announce(jobPath_);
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
