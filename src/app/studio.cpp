#include "app/studio.h"

#include <cmath>
#include <numeric>
#include <random>

#include "base/text.h"
#include "io/scene_files.h"
#include "io/scene_notices.h"
#include "process/interrupt.h"
#include "scene/directing.h"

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
      opened_(session, messages, source, options.overrides),
      backendChoice_(options.backend) {
    if (options.connect) options.connect(session);
}

OutputGuard Studio::guard() const {
    OutputGuard guard = opened_.guard();
    for (const Path& file : shaders.files()) guard.protect(file);
    return guard;
}

void Studio::pauseIfTracked(const SetValues& set) {
    if (session.guest() != nullptr || session.timeline() != nullptr) return;
    for (const Assignment& change : set.changes) {
        if (!simulation().trackedValue(change.path, 1)) continue;
        session.paused = true;
        messages.say(fmt::format("{} has a track; press Key on its lane to keep this value at this step",
                                 change.path));
    }
}

bool Studio::submit(const Command& command) {
    return attempt([&] {
        if (const auto* set = std::get_if<SetValues>(&command)) pauseIfTracked(*set);
        session.submit(command);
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
        session.submit(LoadScene{changed, false});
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
    attempt([&] { session.scrubTo(step, source().scene); });
}

void Studio::attach(const Parameter& parameter, const Path& path) {
    session.submit(attachFile(parameter, path, simulation().context().notify));
    opened_.noteRead(std::filesystem::absolute(path));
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
    if (extension == ".csv") session.submit(Restart{});
    if (file.index == key::terrain_image.index && scene()[key::terrain_weight] == 0)
        session.submit(setValue(key::terrain_weight, 1));
    messages.say(fmt::format("{} is now {}", parameterOf(file).key, path.filename().string()));
    UnusedKeys unused({parameterOf(file).key});
    unused.strikeOutThoseUsedBy(scene());
    unused.report(simulation().context().notify);
}

void Studio::open(const std::string& name) {
    const std::string extension = extensionOf(name);
    attempt([&] {
        if (!extension.empty() && extension != ".toml" && !isFlockFile(name) && !isRuleFile(name))
            return openFile(name);
        opened_.open(name);
        verdict.reset();
    });
}

bool Studio::step() {
    bool stepped = false;
    const bool sound = attempt([&] {
        simulation().backend().timePasses(true);
        stepped = session.step();
        if (stepped) viewport.noteStep(session.stepsToSeek());
    });
    if (!sound) session.halt();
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

void Studio::advance(double seconds, glm::ivec2 pixels) {
    gl::requireContext();
    if (sinceLookForEdits_.seconds() >= kSecondsBetweenLooksForEdits) {
        sinceLookForEdits_.restart();
        if (shaders.wasEdited()) messages.say("reloading the shaders");
        opened_.reloadIfEdited();
    }
    const auto aim = [&] { attempt([&] { viewport.aim(pixels, session.blend()); }); };
    // The first step's trails need a camera.
    if (!viewport.isAimed()) aim();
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
    aim();
    if (check_) advanceCheck();
}

void Studio::stepOnce() {
    session.paused = true;
    step();
}

void Studio::restart() {
    if (session.timeline() != nullptr) return session.timeline()->seek(0);
    if (scene().tracks.all().empty() || session.guest() != nullptr) {
        submit(Restart{});
    } else {
        submit(LoadScene{rewound(scene(), source().scene), true});
    }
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
