#include "session/session.h"

#include "base/overloaded.h"
#include "scene/directing.h"
#include "scene/edits.h"
#include "source/scene_files.h"

namespace murmur {

Session::Session(const Source& source, std::unique_ptr<Backend> backend, const RunContext& context)
    : simulation_(source.start(std::move(backend), context)),
      source_(std::make_shared<Source>(source)),
      authored_(source.scene) {
    if (!source.snapshot) std::get<Live>(mode_).bookmarks.emplace();
    if (source.recording) mode_.emplace<Timeline>(*simulation_, source.recording);
}

void Session::requireMayOpen(const Source& source) const {
    if (guest() != nullptr) throw InputError("only the host can open a scene or a file");
    if (!source.snapshot) return;
    if (recorder() != nullptr) throw InputError("a .flock file cannot be opened while recording");
    if (host() != nullptr) throw InputError("a .flock file cannot be opened while the flock is shared");
}

void Session::cutTo(const SharedSource& source, const std::optional<Scene>& edited) {
    if (!source->snapshot) {
        submit(LoadScene{edited.value_or(source->scene), true});
        source_ = source;
        return;
    }
    requireMayOpen(*source);
    source->restart(*simulation_);
    source_ = source;
    mode_.emplace<Live>();
    authored_ = source->scene;
    if (edited) return submit(LoadScene{*edited, false});
    if (!source->recording) return;
    // Construct the timeline first, so that the session stays live if this throws.
    Timeline replay(*simulation_, source->recording);
    mode_.emplace<Timeline>(std::move(replay));
}

void Session::open(const SharedSource& source, double seconds, const std::optional<Scene>& edited) {
    requireMayOpen(*source);
    beforeOpening();
    const Scene& wanted = edited ? *edited : source->scene;
    if (seconds <= 0) {
        cutTo(source, edited);
        change_.reset();
    } else if (live() != nullptr && !source->snapshot && SceneBlend::isPossible(scene(), wanted)) {
        change_ = {seconds, 0, SceneBlend(scene(), wanted), nullptr, {}};
        source_ = source;
    } else {
        // Continue from the current darkness, in case a fade is already in progress.
        change_ = {seconds, darkness() / 2, {}, source, edited};
    }
}

void Session::advanceChange(double seconds) {
    // Move it out, so that its commands are not treated as the user's edits, and so that a failure ends it.
    Change change = std::move(*change_);
    change_.reset();
    change.done = std::min(change.done + seconds / change.seconds, 1.0);
    if (change.blend) submit(change.blend->commandAt(change.done, scene()));
    if (change.source && change.done >= 0.5) {
        cutTo(std::exchange(change.source, nullptr), change.edited);
        // A scene's first frame may be slow, so make it the fully black one.
        if (change.done < 1) change.done = 0.5;
    }
    if (change.done < 1) change_ = std::move(change);
}

void Session::followChange(double seconds, bool willShow) {
    if (!change_) return;
    // The time is capped, so that a stall, such as compiling shaders, cannot skip a transition.
    constexpr double kLongestFrameSeconds = 0.5;
    change_->owedSeconds += std::min(seconds, kLongestFrameSeconds);
    // A blend issues commands, so it advances only when the result can be shown.
    if (change_->blend && !willShow) return;
    attempt(simulation_->context().notify, [&] { advanceChange(std::exchange(change_->owedSeconds, 0)); });
}

void Session::finishChange() {
    if (change_) advanceChange(change_->seconds);
}

double Session::darkness() const {
    return change_ && !change_->blend ? 1 - std::abs(2 * change_->done - 1) : 0;
}

Scene Session::authored() const {
    if (live() != nullptr) return authored_;
    return guest() != nullptr ? scene() : rewound(scene(), source_->scene);
}

Scene Session::sceneToSave() const {
    Scene saved = authored();
    const bool feeds = saved[key::view_food_at_pointer] && source_->scene.dimensions() == saved.dimensions();
    for (const Parameter& parameter : parameters()) {
        const bool isFed =
            parameter.index == key::food_position.index || parameter.index == key::food_path.index;
        const bool isIdle = parameter.group == "pointer" && scene()[key::pointer_weight] == 0;
        if (isIdle) saved.unset(parameter);
        if (feeds && isFed) saved.set(parameter, source_->scene.value(parameter));
    }
    return saved;
}

void Session::restart() {
    if (timeline() != nullptr) return timeline()->seek(0);
    submit(Restart{});
}

void Session::startHosting(std::unique_ptr<HostLink> host) {
    if (live() == nullptr) throw InputError("a recording cannot be hosted; host a scene or a snapshot");
    std::get<Live>(mode_).host = std::move(host);
}

void Session::startRecording(const OutputPath& path) {
    if (guest() != nullptr) throw InputError("only the host can record a shared flock");
    if (timeline() != nullptr) throw InputError("a replay cannot be recorded; take over from it first");
    std::get<Live>(mode_).recorder = std::make_unique<Recorder>(path, *simulation_);
}

std::optional<Path> Session::stopRecording() {
    if (recorder() == nullptr) return std::nullopt;
    const std::unique_ptr<Recorder> ending = std::move(std::get<Live>(mode_).recorder);
    ending->finish();
    return ending->path();
}

void Session::takeOver() {
    if (timeline() == nullptr) return;
    authored_ = authored();
    mode_.emplace<Live>();
}

void Session::close() {
    const auto tellGuests = [&] {
        if (host() != nullptr) std::get<Live>(mode_).host->end();
    };
    doAll(
        simulation_->context().notify, [&] { stopRecording(); }, tellGuests);
}

void Session::record(Live& live, const std::function<void(Recorder&)>& work) {
    try {
        if (live.recorder) work(*live.recorder);
    } catch (const RunError& error) {
        // A full disk ends the recording, but the simulation continues.
        simulation_->context().notify(fmt::format("{}; the recording stops here, in {}.part", error.what(),
                                                  live.recorder->path().string()));
        live.recorder.reset();
        lostRecording_ = true;
    }
}

void Session::followInAuthored(const Command& command, const Scene& before) {
    const auto* load = std::get_if<LoadScene>(&command);
    try {
        const bool isEdit = load != nullptr && !load->restart;
        authored_ = sceneAfter(
            authored_, isEdit ? withLettering(authored_, LoadScene{withEdits(authored_, before, load->scene)})
                              : command);
    } catch (const InputError&) {
        // The command depends on an event's change, so that change becomes part of the authored scene.
        authored_ = scene();
    }
}

void Session::carryOut(Live& live, const Command& command) {
    // A plain restart would keep the changes that events and tracks have made.
    if (std::holds_alternative<Restart>(command) && (authored_ != scene() || !scene().tracks.all().empty()))
        return carryOut(live, LoadScene{authored_, true});
    const Scene before = scene();
    simulation_->apply(command);
    followInAuthored(command, before);
    if (!onlySets(command, isViewKey)) {
        const auto* load = std::get_if<LoadScene>(&command);
        live.target.reset();
        live.bookmarks.reset();
        if (load != nullptr && load->restart) live.bookmarks.emplace();
    }
    if (change_ && change_->blend) change_->blend->yieldTo(command, scene());
    if (live.host) live.host->noteCommand(command);
    record(live, [&](Recorder& recorder) { recorder.noteCommand(command); });
}

void Session::submit(const Command& command) {
    const bool loadsScene = std::holds_alternative<LoadScene>(command);
    const auto toReplay = [&](Timeline& replay) {
        if (loadsScene) return simulation_->apply(command);
        if (!onlySets(command, isViewKey))
            throw InputError("this is a replay; take over from it to change the flock");
        replay.setView(command);
    };
    std::visit(Overloaded{[&](Live& live) { carryOut(live, withLettering(scene(), command)); }, toReplay,
                          [&](Guest& guest) { guest->request(command); }},
               mode_);
    if (!loadsScene || timeline() == nullptr) return;
    takeOver();
    if (const auto& load = std::get<LoadScene>(command); load.restart) authored_ = load.scene;
}

void Session::scrubTo(std::uint64_t step) {
    if (live() == nullptr) throw InputError("only a flock of your own can be scrubbed");
    Live& own = std::get<Live>(mode_);
    // Recordings and guests follow a restart, but could not follow a jump.
    const bool mayJump = own.bookmarks && !own.recorder && !own.host;
    const Bookmarks::Bookmark* mark = mayJump ? own.bookmarks->before(step) : nullptr;
    const bool isOnTheWay = own.bookmarks && simulation_->stepCount() <= step;
    if (mark != nullptr && (!isOnTheWay || mark->snapshot.step > simulation_->stepCount())) {
        Snapshot then = mark->snapshot;
        then.scene = rewound(scene(), then.scene);
        simulation_->restore(then);
    } else if (!isOnTheWay) {
        submit(LoadScene{authored_, true});
    }
    own.target = step;
}

std::uint64_t Session::targetStep() const {
    return std::max(live() != nullptr ? live()->target.value_or(0) : 0, simulation_->stepCount());
}

void Session::halt() {
    paused = true;
    if (live() != nullptr) std::get<Live>(mode_).target.reset();
}

std::uint64_t Session::stepsToSeek() {
    return timeline() != nullptr ? timeline()->target() - timeline()->tick()
                                 : targetStep() - simulation_->stepCount();
}

bool Session::step() {
    const auto stepLive = [&](Live& live) {
        const bool isDirected =
            !scene().tracks.all().empty() && simulation_->stepCount() <= lastDirectedStep(scene());
        if (live.bookmarks && isDirected) live.bookmarks->offer(*simulation_, {simulation_->stepCount(), 0});
        simulation_->step();
        if (live.host) live.host->noteStep();
        record(live, &Recorder::noteStep);
        return true;
    };
    const bool stepped = std::visit(Overloaded{stepLive, [](Timeline& replay) { return replay.step(); },
                                               [](Guest& guest) { return guest->step(); }},
                                    mode_);
    if (stepped) ++ticks_;
    return stepped;
}

void Session::poll() {
    const auto pollLive = [&](Live& live) {
        if (live.host)
            live.host->poll([&](const Command& command) {
                carryOut(live, command);
                hasRemoteEdits = true;
            });
        record(live, &Recorder::keepUp);
    };
    std::visit(Overloaded{pollLive, [](Timeline&) {}, [](Guest& guest) { guest->poll(); }}, mode_);
}

void Session::advance(double seconds, const std::function<bool()>& takeStep) {
    poll();
    if (guest() != nullptr) paused = false;
    std::uint64_t due = stepsToSeek();
    const bool isSeeking = due > 0;
    if (!isSeeking && !paused)
        due = clock_.advance(seconds, scene()[key::world_rate] * (guest() != nullptr ? guest()->pace() : 1));
    followChange(seconds, due > 0 || paused);
    // Once the current state has been drawn, interpolation must not go back toward the previous one.
    const bool staysAtPresent = isSeeking || paused || (due == 0 && blend_ == 1);
    while (due > 0 && takeStep()) --due;
    const bool droppedSteps = due > 0;
    blend_ = staysAtPresent || droppedSteps ? 1 : clock_.blend();
}

}  // namespace murmur
