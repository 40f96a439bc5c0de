#include "sim/simulation.h"

#include "base/text.h"
#include "scene/directing.h"
#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {
namespace {

void requireRoom(const Backend& backend, const Scene& scene) {
    const std::uint32_t most = backend.maxBoids(scene.dimensions());
    if (scene.capacity() <= most) return;
    const char* key = scene.hasLife() ? "flock.capacity" : "flock.count";
    throw InputError("{} {} is more than the {} boids that this device holds in {}D", key,
                     withCommas(scene.capacity()), withCommas(most), scene.dimensions())
        .about(Cause::BeyondDevice, key);
}

std::string placeOf(const Event& event) {
    return fmt::format("the event at step {}", event.step);
}

/// Returns whether a key affects only the step's inputs, and cannot contradict another key.
bool isCheap(const Scene& scene, const std::string& path) {
    const Parameter parameter = Scene::parameterAt(path);
    if (parameter.index == key::obstacle_center.index)
        return scene.valueAt(path.substr(0, path.rfind('.')) + ".moving") == Value(true);
    return !parameter.is(mark::Costly) || parameter.is(mark::Drawn) ||
           parameter.index == key::terrain_weight.index;
}

/// Returns where the previous step would have left the moving obstacles, for a run that starts late.
std::vector<ObstaclePose> posesBefore(std::uint64_t step, Scene scene) {
    if (step == 0) return {};
    for (const Track& track : scene.tracks.all()) {
        if (track.path.starts_with("obstacle."))
            scene.assign(assignmentAt(scene, track, static_cast<double>(step - 1)));
    }
    return movingPosesOf(scene);
}

}  // namespace

Simulation::Simulation(const Scene& scene, std::unique_ptr<Backend> backend, RunContext context)
    : context_(std::move(context)), threads_(context_.threads), state_(std::move(backend), threads_) {
    scene.validate();
    threads_.run([&] { restart(scene); });
}

Simulation::Simulation(const Snapshot& snapshot, std::unique_ptr<Backend> backend, RunContext context)
    : context_(std::move(context)), threads_(context_.threads), state_(std::move(backend), threads_) {
    restore(snapshot);
}

std::shared_ptr<const Simulation::Observer> Simulation::observe(Observer observer) {
    auto shared = std::make_shared<const Observer>(std::move(observer));
    observers_.push_back(shared);
    return shared;
}

template <class Work>
auto Simulation::onThreads(const Work& work) {
    std::optional<decltype(work())> result;
    threads_.run([&] { result.emplace(work()); });
    return std::move(*result);
}

Simulation::Prepared Simulation::prepare(Scene scene) {
    requireRoom(backend(), scene);
    const TerrainRecipe terrainRecipe = TerrainRecipe::of(scene);
    auto terrain =
        prepared_.terrain && prepared_.terrain->recipe == terrainRecipe ? prepared_.terrain : nullptr;
    const std::uint32_t switched = featuresSwitchedByTracks(scene);
    Maps maps;
    if (usesTerrain(scene) || (switched & (FEATURE_SLOPE | FEATURE_GROUND)) != 0) {
        if (!terrain) terrain = std::make_shared<const Terrain>(terrainRecipe, context_.progress);
        maps.terrain = terrain;
    }
    if (scene.uses(FEATURE_FIELD)) {
        FieldRecipe recipe = FieldRecipe::of(scene, terrain);
        const bool same = field() && field()->recipe == recipe;
        maps.field =
            same ? field()
                 : std::make_shared<const ObstacleField>(std::move(recipe), field().get(), context_.progress);
    }
    if (scene.hasShape()) {
        const ShapeRecipe recipe = ShapeRecipe::of(scene);
        const std::shared_ptr<const ShapeField>& known = prepared_.inputs.shape;
        maps.shape = known && known->recipe == recipe ? known : std::make_shared<const ShapeField>(recipe);
    }
    if (std::vector<SharedAttachment> pictures = scene.pictures(); !pictures.empty()) {
        const std::shared_ptr<const PictureTable>& known = prepared_.inputs.pictures;
        maps.pictures = known && known->pictures == pictures
                            ? known
                            : std::make_shared<const PictureTable>(std::move(pictures));
    }
    const StepInputs inputs = makeStepInputs(scene, maps, switched);
    changeBackendIfNeeded(scene, inputs);
    backend().prepare(inputs);
    return {std::move(scene), terrain, inputs};
}

void Simulation::adopt(Prepared prepared) {
    prepared_ = std::move(prepared);
    ++sceneVersion_;
}

void Simulation::restart(Scene scene) {
    const auto firstStep = static_cast<std::uint64_t>(scene[key::flock_start_step]);
    const Events events = scene.events;
    for (const Event& event : events.between(0, firstStep))
        scene = at(placeOf(event), [&] { return sceneAfter(scene, SetValues{event.changes}); });
    takeCountsFromStartFile(scene);
    Prepared next = prepare(std::move(scene));
    std::vector<ObstaclePose> poses = posesBefore(firstStep, next.scene);
    state_.replace(Population(next.scene, next.inputs, 0).start());
    beginRun(std::move(next), firstStep, std::move(poses));
}

void Simulation::beginRun(Prepared next, std::uint64_t step, std::vector<ObstaclePose> obstaclePoses) {
    adopt(std::move(next));
    step_ = step;
    obstaclePoses_ = std::move(obstaclePoses);
    overriddenTracks_.clear();
    stepsWereExact_ = true;
    state_.forgetRefusals();
    ++runVersion_;
}

void Simulation::restore(const Snapshot& snapshot) {
    Prepared next = onThreads([&] { return prepare(snapshot.scene); });
    std::vector<ObstaclePose> obstaclePoses = snapshot.obstaclePoses;
    state_.replace(snapshot.flock);
    beginRun(std::move(next), snapshot.step, std::move(obstaclePoses));
}

void Simulation::restoreOn(std::unique_ptr<Backend> backend, const Snapshot& snapshot) {
    state_.abandonBackend(std::move(backend));
    restore(snapshot);
}

void Simulation::switchBackend(std::unique_ptr<Backend> backend) {
    if (std::unique_ptr<Backend> successor = backend->successor(scene(), inputs()))
        backend = std::move(successor);
    requireRoom(*backend, scene());
    backend->prepare(prepared_.inputs);
    state_.switchBackend(std::move(backend));
}

void Simulation::changeBackendIfNeeded(const Scene& scene, const StepInputs& inputs) {
    std::unique_ptr<Backend> successor = backend().successor(scene, inputs);
    if (!successor) return;
    successor->prepare(inputs);
    state_.switchBackend(std::move(successor));
}

void Simulation::apply(const Command& command) {
    threads_.run([&] { carryOut(command); });
    if (const auto* set = std::get_if<SetValues>(&command)) {
        for (const Assignment& change : set->changes) {
            if (const Track* track = trackOf(scene(), change.path)) overriddenTracks_.insert(track->path);
        }
    }
    for (const auto& each : observers_) {
        if (const auto observer = each.lock()) observer->applied(command);
    }
}

void Simulation::carryOut(const Command& command) {
    Scene after = sceneAfter(scene(), command);
    const auto* loading = std::get_if<LoadScene>(&command);
    if (std::holds_alternative<Restart>(command) || (loading != nullptr && loading->restart) ||
        after.dimensions() != scene().dimensions())
        return restart(std::move(after));
    recount(after, command);
    Prepared next = prepare(std::move(after));
    changeBoids(command, next);
    if (std::holds_alternative<RemoveObstacle>(command)) obstaclePoses_.clear();
    adopt(std::move(next));
}

void Simulation::applyDueEvents() {
    // Copy the events, because applying one replaces the scene that holds them.
    const Events events = scene().events;
    for (const Event& event : events.between(step_, step_ + 1))
        at(placeOf(event), [&] { carryOut(SetValues{event.changes}); });
}

void Simulation::followTracks() {
    overriddenTracks_.clear();
    SetValues set;
    for (const Track& track : scene().tracks.all()) {
        Assignment change = assignmentAt(scene(), track, static_cast<double>(step_));
        if (change.value != scene().valueAt(track.path)) set.changes.push_back(std::move(change));
    }
    if (set.changes.empty()) return;
    if (!std::ranges::all_of(set.changes,
                             [&](const Assignment& change) { return isCheap(scene(), change.path); }))
        return at(fmt::format("the tracks at step {}", step_), [&] { carryOut(set); });

    // This does what carryOut() would, without the checks and comparisons that would slow a small flock.
    Scene after = scene();
    after.assignAll(set.changes);
    if (!onlySets(set, isViewKey)) {
        StepInputs next = makeStepInputs(after, prepared_.inputs, prepared_.inputs.switched);
        backend().prepare(next);
        prepared_.inputs = std::move(next);
    }
    prepared_.scene = std::move(after);
    ++sceneVersion_;
}

std::optional<Value> Simulation::trackedValue(std::string_view path, double blend) const {
    const Track* track = trackOf(scene(), path);
    if (track == nullptr || overriddenTracks_.contains(track->path)) return std::nullopt;
    return assignmentAt(scene(), *track, static_cast<double>(step_) - 1 + blend).value;
}

Scene Simulation::sceneToDraw(double blend) const {
    Scene drawn = scene();
    const double now = static_cast<double>(step_) - 1 + blend;
    for (const Track& track : scene().tracks.all()) {
        if (overriddenTracks_.contains(track.path)) continue;
        const Parameter parameter = Scene::parameterAt(track.path);
        if (isViewKey(parameter) || parameter.is(mark::Drawn))
            drawn.assign(assignmentAt(scene(), track, now));
        // Draw an obstacle where the flock met it in the last step, and not where it will be next.
        if (parameter.group == "obstacle") drawn.assign(assignmentAt(scene(), track, now - 1));
    }
    return drawn;
}

const StepInputs& Simulation::inputs() {
    // The scale of the velocity sums must follow from the state, or a restored run would differ.
    const double fastest = state_.fastestOver(speedCeilingOf(scene()));
    setStep(prepared_.inputs, scene(), step_);
    setFlock(prepared_.inputs, scene(), step_, state_.lastRead(), fastest);
    setObstacleShifts(prepared_.inputs, scene(), obstaclePoses_);
    return prepared_.inputs;
}

void Simulation::step() {
    threads_.run([&] {
        applyDueEvents();
        followTracks();
        for (const auto& each : observers_) {
            if (const auto observer = each.lock()) observer->stepping();
        }
        obstaclePoses_.reserve(prepared_.inputs.constants.movingObstacles);
        changeBackendIfNeeded(scene(), inputs());
        state_.step(prepared_.inputs, speedCeilingOf(scene()));
    });
    const std::span poses =
        std::span(prepared_.inputs.movingPoses).first(prepared_.inputs.constants.movingObstacles);
    obstaclePoses_.assign(poses.begin(), poses.end());
    stepsWereExact_ = exact();
    ++step_;
    if (prepared_.inputs.hasLife()) tellOfRefusals(state_.census(false));
}

bool Simulation::tellOfRefusals(const Census& census) {
    const std::uint32_t untold = census.refusals & ~toldRefusals_;
    toldRefusals_ |= untold;
    if ((untold & REFUSED_FOR_ROOM) != 0)
        context_.notify(fmt::format("the flock is full at {}, so births were refused; raise flock.capacity",
                                    counted(scene().capacity(), "boid")));
    if ((untold & REFUSED_FOR_IDS) != 0)
        context_.notify(fmt::format("this run has used all of its {} ids, so births are refused; restart it",
                                    withCommas(kMaxIds)));
    return census.refusals != 0;
}

const std::shared_ptr<const Terrain>& Simulation::terrain() {
    if (!prepared_.terrain)
        threads_.run([&] {
            prepared_.terrain =
                std::make_shared<const Terrain>(TerrainRecipe::of(scene()), context_.progress);
        });
    return prepared_.terrain;
}

bool Simulation::isAtStart() {
    if (std::cmp_not_equal(step_, scene()[key::flock_start_step])) return false;
    const auto* table = scene().attached<StartTable>(key::flock_start_file);
    if (table != nullptr && table->rows() != count()) return false;
    return flock() == onThreads([&] { return Population(scene(), prepared_.inputs, 0).start(); });
}

Survey Simulation::survey(std::optional<Scope> scope) {
    Survey survey{statistics(), {}};
    if (!scope) return survey;
    const Animals animals = animalsOf(flock(), World(scene()));
    survey.structure = onThreads([&] { return structureOf(animals, *scope); });
    if (scope == Scope::LargestGroup && animals.count() > 0) {
        survey.statistics.polarization = survey.structure.polarization;
        survey.statistics.milling = survey.structure.milling;
        survey.statistics.meanSpeed = survey.structure.meanSpeed;
    }
    return survey;
}

Future<Statistics> Simulation::futureStatistics() {
    const Future<Totals> totals = onThreads([&] { return loadedBackend().survey(inputs()); });
    return totals.then([inputs = prepared_.inputs, scene = scene()](const Totals& sums) {
        return statisticsFrom(sums, inputs, scene);
    });
}

Future<std::uint64_t> Simulation::futureHash() {
    if (state_.isOnHost()) return Future<std::uint64_t>::ready(hash());
    return onThreads([&] { return backend().hash(inputs()); });
}

Future<Snapshot> Simulation::futureSnapshot() {
    return onThreads([&] { return loadedBackend().copy(); })
        .then([scene = scene(), step = step_, poses = obstaclePoses_](Flock flock) {
            return Snapshot{scene, step, std::move(flock), poses};
        });
}

}  // namespace murmur
