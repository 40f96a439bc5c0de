#include "app/studio.h"

#include <numeric>
#include <random>

#include "base/interrupt.h"
#include "base/text.h"
#include "io/scene_files.h"
#include "io/scene_notices.h"
#include "scene/merge.h"

namespace murmur {
namespace {

/// Steps that do not fit in this much of a frame are left out, so the window stays quick to answer.
constexpr double kSteppingMilliseconds = 20;
constexpr double kSecondsBetweenLooksForEdits = 0.25;

std::filesystem::file_time_type timeOf(const Path& file) {
    std::error_code absent;
    return std::filesystem::last_write_time(file, absent);
}

void abandonIfInterrupted(std::string_view task, double done) {
    if (done < 1 && interrupted()) throw RunError("interrupted while {}", task);
}

Names noticesOf(const Source& source) {
    Names all = source.warnings;
    all.insert(all.end(), source.notices.begin(), source.notices.end());
    source.noticeUnusedKeys([&](const std::string& text) { all.push_back(text); });
    if (source.snapshot && !source.recording && hasTrails(source.scene))
        all.emplace_back(kSnapshotsHoldNoTrails);
    return all;
}

gl::ShaderLibrary shadersIn(const Path& folder) {
    gl::ShaderLibrary shaders = folder.empty() ? gl::ShaderLibrary() : gl::ShaderLibrary(folder);
    shaders.survivesErrors = !folder.empty();
    return shaders;
}

}  // namespace

Studio::Studio(const Source& source, const AppOptions& options)
    : messages(options.notify),
      shaders(shadersIn(options.shaders)),
      backends_({BackendNeeds::Purpose::Window, options.connect != nullptr}, shaders, [] {},
                {[this](const std::string& text) { messages.say(text, true); }, abandonIfInterrupted}),
      session(source, backends_.make(options.backend), {notifier(), abandonIfInterrupted}),
      overrides_(options.overrides),
      renderer_(shaders, !driver.software, notifier()),
      trailHistory_(session.simulation()) {
    adopt(source);
    // The terminal has had these already.
    for (const std::string& text : noticesOf(source)) messages.show(text, true);
    if (options.connect) options.connect(session);
}

void Studio::adopt(Source source) {
    source_ = std::move(source);
    sceneTime_ = timeOf(source_.file);
    sceneError_.clear();
    if (!source_.file.empty()) filesRead_.insert(source_.file);
}

OutputGuard Studio::guard() const {
    OutputGuard guard = source_.guard();
    for (const Path& file : filesRead_) guard.protect(file);
    for (const Path& file : shaders.files()) guard.protect(file);
    for (const auto& [file, content] : scene().attachments) guard.protect(file);
    return guard;
}

void Studio::attach(const Parameter& parameter, const Path& path) {
    session.submit(attachFile(parameter, path, notifier()));
    filesRead_.insert(path);
    noticeSurprisesIn(parameter, scene(), notifier());
}

void Studio::openFile(const Path& path) {
    const std::string extension = extensionOf(path);
    const key::FileKey file = extension == ".csv"   ? key::flock_start_file
                              : extension == ".obj" ? key::view_mesh
                                                    : key::terrain_image;
    attach(parameterOf(file), path);
    if (extension == ".csv") session.submit(Restart{});
    if (file.index == key::terrain_image.index && scene()[key::terrain_weight] == 0)
        session.submit(setValue(key::terrain_weight, 1));
    messages.say(fmt::format("{} is now {}", parameterOf(file).key, path.filename().string()));
    UnusedKeys unused({parameterOf(file).key});
    unused.strikeOutThoseUsedBy(scene());
    unused.report(notifier());
}

void Studio::open(const std::string& name) {
    const std::string extension = extensionOf(name);
    attempt([&] {
        if (!extension.empty() && extension != ".toml" && !isFlockFile(name)) return openFile(name);
        Source source = loadSource(name);
        session.open(source);
        for (const std::string& text : noticesOf(source)) messages.say(text, true);
        overrides_ = {};
        verdict.reset();
        adopt(std::move(source));
    });
}

void Studio::followEdits() {
    if (sinceLookedForEdits_.seconds() < kSecondsBetweenLooksForEdits) return;
    sinceLookedForEdits_.lap();
    if (shaders.noticeEdits()) messages.say("reloading the shaders");
    if (!source_.isSceneFile()) return;
    // An editor may remove the file for a moment while it saves.
    const auto time = timeOf(source_.file);
    if (time == sceneTime_ || time == std::filesystem::file_time_type::min()) return;
    sceneTime_ = time;
    try {
        Source edited = loadSource(source_.file.string(), overrides_);
        session.submit(LoadScene{withEdits(scene(), source_.scene, edited.scene), false});
        const Names known = noticesOf(source_);
        for (const std::string& text : noticesOf(edited)) {
            if (std::ranges::count(known, text) == 0) messages.say(text, true);
        }
        adopt(std::move(edited));
        messages.say("reloaded " + source_.file.string());
    } catch (const std::runtime_error& error) {
        sceneError_ = error.what();
        warn(sceneError_);
    }
}

bool Studio::step() {
    bool stepped = false;
    const bool sound = attempt([&] {
        simulation().backend().timePasses(true);
        stepped = session.step();
        if (!stepped || camera_.width <= 1) return;
        rig_.noteStep(scene());
        // Trails are laid once a step, as the camera then stands.
        const Camera camera =
            !hasTrails(scene()) ? camera_ : rig_.aim(simulation(), camera_.width, camera_.height, 1);
        const bool whole = keepsWholeCanvas(scene());
        renderer_.addTrails(simulation(), whole ? Camera::home(scene(), camera.width, camera.height) : camera,
                            trails_);
    });
    paused = paused || !sound;
    if (!stepped) return false;
    const PassTimes passes = simulation().backend().passTimes();
    const double milliseconds = std::reduce(passes.begin(), passes.end());
    millisecondsPerStep_ += (milliseconds - millisecondsPerStep_) * (millisecondsPerStep_ == 0 ? 1 : 0.1);
    return sound;
}

void Studio::takeDueSteps(double seconds) {
    // Hardware works on after a call returns, so there the measured time of a step is the guide.
    double queued = 0;
    const auto stepsInTime = [&, watch = Stopwatch()] {
        const double spent =
            std::max(watch.milliseconds(), std::exchange(queued, queued + millisecondsPerStep_));
        return spent < kSteppingMilliseconds && step();
    };
    if (const Timeline* timeline = session.timeline(); timeline != nullptr && timeline->seeking()) {
        while (timeline->seeking() && stepsInTime()) blend_ = 1;
        return;
    }
    if (session.guest() != nullptr) paused = false;
    int due = paused ? 0 : clock_.advance(seconds, session.stepsPerSecond());
    if (paused || (due == 0 && blend_ == 1)) {
        blend_ = 1;
        return;
    }
    while (due > 0 && stepsInTime()) --due;
    blend_ = due > 0 ? 1 : clock_.blend();
}

void Studio::advance(double seconds, glm::ivec2 pixels) {
    gl::requireContext();
    session.poll();
    followEdits();
    const auto aim = [&] {
        if (pixels.x > 0) camera_ = rig_.aim(simulation(), pixels.x, pixels.y, blend_);
    };
    if (camera_.width <= 1) aim();
    takeDueSteps(seconds);
    aim();
    if (check_ && (!attempt([&] { verdict = check_->advance(); }) || verdict)) {
        if (verdict) messages.say(verdict->text, !verdict->equal);
        check_.reset();
    }
}

void Studio::draw() {
    // A command since advance() may have changed the scene.
    attempt([&] {
        renderer_.draw(simulation(), rig_.aim(simulation(), camera_.width, camera_.height, blend_), blend_,
                       trails_, 0);
    });
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    // Dear ImGui restores the program that it finds, which may have been deleted with a backend or a job.
    glUseProgram(0);
}

void Studio::stepOnce() {
    paused = true;
    step();
}

void Studio::restart() {
    if (session.timeline() != nullptr) return session.timeline()->seek(0);
    submit(Restart{});
}

void Studio::reseed() {
    if (submit(setValue(key::scene_seed, std::random_device()() % 1'000'000))) restart();
}

void Studio::switchBackend(std::string_view name) {
    constexpr std::uint32_t kMostForReference = 30'000;
    attempt([&] {
        if (name == "reference" && scene().count() > kMostForReference) {
            throw InputError("the reference looks at every pair, so the window lets it step {} boids at most",
                             withCommas(kMostForReference));
        }
        simulation().switchBackend(backends_.make(name));
    });
}

void Studio::startCheck() {
    const std::string_view name = simulation().backend().name();
    verdict.reset();
    attempt([&] {
        check_ = std::make_unique<LiveCheck>(simulation().snapshot(),
                                             backends_.make(name == "reference" ? "cpu" : name));
    });
}

}  // namespace murmur
