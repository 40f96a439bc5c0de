#include "app/studio.h"

#include <cmath>
#include <numeric>
#include <random>

#include "app/files/recent_files.h"
#include "base/text.h"
#include "notices/scene_notices.h"
#include "scene/directing.h"
#include "scene/surprise.h"
#include "source/scene_files.h"
#include "terminal/interrupt.h"

namespace murmur {
namespace {

/// Steps that do not fit in this much of a frame are left out, so the window stays quick to answer.
constexpr double kSteppingMilliseconds = 20;
/// Where drawing is slow, a scrub would otherwise spend most of its time on frames that nobody wants.
constexpr double kSlowSeekingMilliseconds = 300;
/// Often enough for a person, and rarely enough to cost nothing.
constexpr double kSecondsBetweenLooksForEdits = 0.1;

RunContext contextFor(MessageLog& messages, bool areErrors, const AppOptions& options) {
    return {[&messages, areErrors](const std::string& text) { messages.say(text, areErrors); },
            abandonIfInterrupted, options.threads};
}

}  // namespace

Studio::Studio(const Source& source, const AppOptions& options)
    : messages(options.notify),
      shaders(options.shaders),
      backends(
          {.purpose = BackendNeeds::Purpose::Window, .shares = options.connect != nullptr}, shaders,
          /*openContext=*/[] {}, contextFor(messages, /*areErrors=*/true, options)),
      session(source, backends.make(options.backend), contextFor(messages, /*areErrors=*/false, options)),
      viewport(session.simulation(), shaders),
      trailHistory(session.simulation()),
      history(session),
      unsaved(session, history, viewport),
      showRunner(session, options.showRunner),
      opened_(session, messages),
      backendChoice_(options.backend) {
    if (options.connect) options.connect(session);
    session.beforeOpening = [this] {
        history.endGesture();
        noteRemoteEdits();
        if (unsaved.isBehind()) attemptKeeping([&] { unsaved.keepNow(); });
    };
    attemptKeeping([&] { recentFiles = readRecentFiles(); });
    if (const Path& file = showRunner.playing() ? showRunner.playlist.file : source.file; !file.empty())
        noteRecent(file);
}

bool Studio::attemptKeeping(const std::function<void()>& work) {
    const auto complain = [&](const std::string& text) {
        if (!keepingHasFailed_) messages.say("unsaved edits and recent files cannot be kept: " + text, true);
        keepingHasFailed_ = true;
    };
    return murmur::attempt(complain, work);
}

void Studio::noteRecent(const Path& file) {
    attemptKeeping([&] {
        addRecentFile(file);
        recentFiles = readRecentFiles();
    });
}

void Studio::noteRemoteEdits() {
    // A playlist may loop for weeks under a remote control, and would leave a file at each turn.
    if (std::exchange(session.hasRemoteEdits, false) && !showRunner.playing()) unsaved.noteEdit();
}

bool Studio::keepEdits() {
    history.endGesture();
    const bool isPerformance = showRunner.playing() && history.version() == 0;
    return !isPerformance && attemptKeeping([&] { unsaved.keepNow(); }) && unsaved.hasAny();
}

void Studio::noteSaved(const Path& file, const Scene& saved) {
    if (!source().snapshot && session.guest() == nullptr) opened_.noteSaved(file, saved);
    attemptKeeping([&] { unsaved.noteSaved(); });
}

OutputGuard Studio::guard() const {
    OutputGuard guard = opened_.guard();
    for (const Path& file : shaders.files()) guard.protect(file);
    showRunner.playlist.protectFiles(guard);
    return guard;
}

void Studio::pauseIfTracked(const Command& command) {
    const auto* set = std::get_if<SetValues>(&command);
    if (set == nullptr || session.guest() != nullptr || session.timeline() != nullptr) return;
    for (const Assignment& change : set->changes) {
        if (!simulation().trackedValue(change.path, 1)) continue;
        session.paused = true;
        messages.say(fmt::format("{} has a track; press Key on its lane to keep this value at this step",
                                 change.path));
    }
}

bool Studio::submit(const Command& command) {
    pauseIfTracked(command);
    return attempt(
        [&] { history.submit(withStartColumns(scene(), command, simulation().context().notify)); });
}

void Studio::perform(const Command& command) {
    pauseIfTracked(command);
    attempt([&] { session.submit(command); });
}

void Studio::retrace(const std::string& edit, const char* verb, const char* didIt,
                     const std::function<void()>& move) {
    if (edit.empty()) return messages.show(fmt::format("nothing to {}", verb), false);
    const SharedSource before = session.source();
    if (attempt(move)) messages.show(fmt::format("{} {}", didIt, edit), false);
    if (session.source() != before) showRunner.stop();
}

void Studio::undo() {
    history.endGesture();
    retrace(std::string(history.nextUndo()), "undo", "undid", [&] { history.undo(); });
}

void Studio::redo() {
    history.endGesture();
    retrace(std::string(history.nextRedo()), "redo", "redid", [&] { history.redo(); });
}

void Studio::surprise() {
    attempt([&] {
        session.finishChange();
        SetValues look;
        SetValues rules;
        for (const Assignment& change : surpriseFor(scene(), source().scene, std::random_device()()))
            (isViewKey(Scene::parameterAt(change.path)) ? look : rules).changes.push_back(change);
        history.endGesture();
        history.submit(look);
        history.nameGesture("the surprise");
        if (session.timeline() == nullptr) history.submit(rules);
    });
}

void Studio::setTrack(const Track& track) {
    attempt([&] {
        Scene changed = scene();
        std::vector<Track> tracks = changed.tracks.copies();
        const auto old = std::ranges::find(tracks, track.path, &Track::path);
        const auto place = old == tracks.end() ? old : tracks.erase(old);
        if (!track.steps.empty()) tracks.insert(place, track);
        changed.tracks = Tracks(std::move(tracks));
        markTrackedWallsMoving(changed);
        history.submit(LoadScene{changed, false});
        history.nameGesture("the track of " + track.path);
    });
}

void Studio::addPoint(const std::string& path) {
    const Track* known = trackOf(scene(), path);
    Track track = known != nullptr ? *known : Track{path, {}, {}, Ease::Smooth};
    track.setPoint(simulation().stepCount(),
                   simulation().trackedValue(path, 1).value_or(scene().valueAt(path)));
    setTrack(track);
}

void Studio::scrubTo(std::uint64_t step) {
    attempt([&] { session.scrubTo(step); });
}

void Studio::attach(const Parameter& parameter, const Path& path) {
    history.submit(attachFile(parameter, path, simulation().context().notify, scene()));
    noteRead(parameter, path);
}

void Studio::noteRead(const Parameter& parameter, const Path& path) {
    opened_.noteRead(platform::absolute(path));
    if (!isBuiltIn(path.string())) noteRecent(path);
    noticeSurprisesIn(parameter, scene(), simulation().context().notify);
}

void Studio::moveRuleToFile() {
    attempt([&] {
        const OutputPath path = guard().claimUnused(source().name, ".glsl");
        writeFile(path, scene().rule().text());
        attach(parameterOf(key::rule_file), path.path());
        messages.say(fmt::format("the rule is now in {}; edit and save it, and the flock follows",
                                 path.path().string()));
    });
}

void Studio::openFile(const Path& path) {
    const std::string extension = extensionOf(path);
    const key::FileKey file = extension == ".csv"   ? key::flock_start_file
                              : extension == ".obj" ? key::view_mesh
                                                    : key::terrain_image;
    attach(parameterOf(file), path);
    if (extension == ".csv") history.submit(Restart{});
    if (file.index == key::terrain_image.index && scene()[key::terrain_weight] == 0)
        history.submit(setValue(key::terrain_weight, 1));
    messages.say(fmt::format("{} is now {}", parameterOf(file).key, path.filename().string()));
    UnusedKeys unused({parameterOf(file).key});
    unused.strikeOutThoseUsedBy(scene());
    unused.report(simulation().context().notify);
}

void Studio::changeTo(const SharedSource& source, double blendSeconds) {
    const bool hadEdits = keepEdits();
    const std::string left = this->source().name;
    history.open(source, blendSeconds);
    showRunner.stop();
    opened_.follow();
    verdict.reset();
    if (hadEdits)
        messages.show(fmt::format("your edits to {} are kept among the scenes; Ctrl-Z goes back", left),
                      false);
    for (const std::string& text : noticesOf(*source)) messages.say(text, true);
}

void Studio::openPlaylist(const Path& path) {
    Playlist playlist = loadPlaylist(path);
    for (const Playlist::Entry& entry : playlist.entries) session.requireMayOpen(*entry.source);
    changeTo(std::make_shared<Source>(*playlist.entries[0].source), 0);
    showRunner.takeUp(std::move(playlist));
}

void Studio::open(const std::string& name, double blendSeconds) {
    const std::string extension = extensionOf(name);
    if (!extension.empty() && extension != ".toml" && !isFlockFile(name) && !isRuleFile(name))
        return openFile(name);
    if (isPlaylistFile(name)) {
        openPlaylist(name);
    } else {
        changeTo(std::make_shared<Source>(loadSource(name)), blendSeconds);
    }
    if (!extension.empty()) noteRecent(name);
}

void Studio::restore(const UnsavedEdits::Kept& kept, double blendSeconds) {
    if (isPlaylistFile(kept.file)) {
        openPlaylist(kept.file);
        showRunner.playlist.file.clear();
        return unsaved.adoptPlaylist(kept);
    }
    keepEdits();
    const SharedSource restored = UnsavedEdits::load(kept);
    changeTo(restored, blendSeconds);
    unsaved.adopt(restored, kept);
}

void Studio::browseToOpen() {
    Names extensions = {".toml", ".glsl", ".flock", ".part", ".csv", ".obj"};
    extensions.insert(extensions.end(), kPictureExtensions.begin(), kPictureExtensions.end());
    fileRequest = {"Open a scene, a playlist, a rule or a .flock file", extensions,
                   [this](const Path& path) { open(path.string()); }};
}

bool Studio::step() {
    bool stepped = false;
    const bool sound = attempt([&] {
        simulation().backend().timePasses(true);
        stepped = session.step();
        if (stepped) viewport.noteStep(session.stepsToSeek());
    });
    if (!sound) {
        session.halt();
        attempt([&] { session.paused = !showRunner.recover(); });
    }
    if (!stepped) return false;
    const PassTimes passes = simulation().backend().passTimes();
    const double latest = std::reduce(passes.begin(), passes.end());
    millisecondsPerStep_ = millisecondsPerStep_ == 0 ? latest : std::lerp(millisecondsPerStep_, latest, 0.1);
    return sound;
}

void Studio::advanceCheck() {
    const bool sound = attempt([&] { verdict = check_->advance(); });
    if (verdict) messages.say(verdict->text, !verdict->equal);
    if (verdict || !sound) check_.reset();
}

void Studio::advance(double seconds) {
    gl::requireContext();
    noteRemoteEdits();
    attemptKeeping([&] { unsaved.keepUp(); });
    attempt([&] { showRunner.advance(seconds); });
    opened_.follow();
    if (sinceLookForEdits_.seconds() >= kSecondsBetweenLooksForEdits) {
        sinceLookForEdits_.restart();
        if (shaders.wasEdited()) messages.say("reloading the shaders");
        opened_.reloadIfEdited();
    }
    // Hardware works on after a call returns, so there the measured time of a step is the guide.
    std::optional<Stopwatch> sinceFirstStep;
    double queued = 0;
    const double allowed =
        driver.software && session.stepsToSeek() > 0 ? kSlowSeekingMilliseconds : kSteppingMilliseconds;
    session.advance(seconds, [&] {
        if (!sinceFirstStep) sinceFirstStep.emplace();
        if (std::max(sinceFirstStep->milliseconds(), queued) >= allowed) return false;
        queued += millisecondsPerStep_;
        return step();
    });
    opened_.follow();
    attempt([&] { viewport.aim(session.blend()); });
    if (check_) advanceCheck();
}

void Studio::stepOnce() {
    session.paused = true;
    step();
}

void Studio::restart() {
    attempt([&] { session.restart(); });
}

void Studio::reseed() {
    const bool accepted = submit(setValue(key::scene_seed, std::random_device()() % 1'000'000));
    if (accepted) restart();
}

void Studio::switchBackend(std::string_view name) {
    constexpr std::uint32_t kMostForReference = 30'000;
    attempt([&] {
        if (name == "reference" && scene().count() > kMostForReference) {
            throw InputError("the reference looks at every pair, so the window lets it step {} boids at most",
                             withCommas(kMostForReference));
        }
        simulation().switchBackend(backends.make(name));
        backendChoice_ = name;
    });
}

std::unique_ptr<Backend> Studio::anotherBackend() {
    return backends.make(backendChoice_);
}

void Studio::startCheck() {
    const std::string_view name = simulation().backend().name();
    verdict.reset();
    attempt([&] {
        check_ = std::make_unique<LiveCheck>(simulation().snapshot(),
                                             backends.make(name == "reference" ? "cpu" : name),
                                             simulation().context());
    });
}

}  // namespace murmur
