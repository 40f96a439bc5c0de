#include "api/open_flock.h"

#include "api/boid_arrays.h"
#include "base/text.h"
#include "notices/notices.h"
#include "recording/flock_file.h"
#include "render/offscreen_renderer.h"
#include "render/view_block.h"
#include "scene/toml_file.h"
#include "sim/population.h"

namespace murmur {
namespace {

/// Reading the cells fetches the whole flock from its backend, so only a start() that needs them pays for it.
void showCells(Simulation& simulation, Population& population) {
    const rule::Program* program = simulation.scene().program();
    if (program != nullptr && program->startReadsCells) population.standOn(simulation.flock().cells);
}

}  // namespace

// TBB prints a warning if it is asked for more than it has.
int threadsUpTo(std::uint32_t most) {
    if (most == 1) return 1;
    const auto cores = static_cast<std::uint32_t>(threadCount());
    return static_cast<int>(most == 0 ? cores : std::min(most, cores));
}

OpenFlock::OpenFlock(const Options& options, const std::function<Source()>& load)
    : threads_(threadsUpTo(options.threads)), context_{[this](const std::string& notice) {
          notices_.add(notice);
      }} {
    const Names backends = {"auto", "gpu", "cpu", "reference"};
    if (std::ranges::count(backends, options.backend) == 0)
        throw InputError("the backend must be one of {}, not '{}'", joined(backends),
                         printable(options.backend));
    Source source;
    threads_.run([&] { source = load(); });
    tell(source.notices, notify());
    outputs_ = source.guard();

    runOnThreads([&] { start(options, source); }, options.backend == "auto" || options.backend == "gpu");
    if (!usesGpu_) graphics_.reset();
}

void OpenFlock::start(const Options& options, const Source& source) {
    auto run = std::make_unique<Run>();
    const auto openContext = [this] { graphics_->openContext(); };
    run->backends.emplace(BackendNeeds{}, run->shaders, openContext, context_);
    usesGpu_ = run->backends->resolve(options.backend) == "gpu";
    run->simulation = source.start(run->backends->make(options.backend), context_);
    if (options.keepsTrails) run->trails.emplace(*run->simulation);
    run->recording = source.recording;
    run->playback.emplace(*run->simulation, source.recording);
    run_ = std::move(run);
}

OpenFlock::~OpenFlock() {
    if (!usesGpu_) return;
    if (process_.isInherited()) {
        // After a fork, the OpenGL objects belong to the parent, so they must not be deleted.
        std::ignore = run_.release();
        return;
    }
    graphics_->run([&] { run_.reset(); });
}

void OpenFlock::runOnThreads(const std::function<void()>& work, bool needsGraphics) {
    if (!needsGraphics) return threads_.run(work);
    if (!graphics_) graphics_ = GraphicsThread::shared();
    graphics_->run([&] { threads_.run(work); });
}

void OpenFlock::use(const std::function<void()>& work) {
    const std::scoped_lock lock(guard_);
    runOnThreads(work, usesGpu_);
}

bool OpenFlock::mayFailPartWay(std::uint64_t steps) const {
    const std::uint64_t now = simulation().stepCount();
    if (isPlaying() || (steps > 1 && !scene().tracks.all().empty()) ||
        !scene().events.between(now, now + steps).empty())
        return true;
    return steps > 1 && (usesGpu_ || simulation().inputs().search.mayNeedForbiddenSampling);
}

void OpenFlock::step(std::uint64_t steps) {
    constexpr std::uint64_t kMaxSteps = 1'000'000'000'000'000;
    if (steps > kMaxSteps) throw InputError("steps must be at most {}, not {}", withCommas(kMaxSteps), steps);
    const auto takeSteps = [&] {
        for (std::uint64_t taken = 0; taken < steps; ++taken) run_->playback->step();
        if (usesGpu_) device::flush();
    };
    if (!mayFailPartWay(steps)) return takeSteps();

    const Future<Snapshot> before = simulation().futureSnapshot();
    const Playback::Place place = run_->playback->place();
    const std::pair versions(simulation().flockVersion(), simulation().sceneVersion());
    try {
        takeSteps();
    } catch (const std::exception&) {
        if (versions != std::pair(simulation().flockVersion(), simulation().sceneVersion()))
            simulation().restore(before.wait());
        play(run_->recording, place);
        throw;
    }
}

void OpenFlock::play(std::shared_ptr<const Recording> recording, Playback::Place place) {
    run_->recording = std::move(recording);
    run_->playback.emplace(simulation(), run_->recording, place);
}

void OpenFlock::stopPlaying() {
    if (!isPlaying()) return;
    play(nullptr, {});
    advise([&] { notify()("the flock was changed, so the rest of its recording is not played"); });
}

void OpenFlock::edit(const Command& command) {
    if (onlySets(command, isViewKey)) return simulation().apply(command);
    if (simulation().isAtStart()) {
        simulation().apply(LoadScene{sceneAfter(scene(), command)});
        advise([&] {
            for (const Notice& notice : noticesOf(scene(), {.isStart = true})) {
                if (notice.kind == Notice::Kind::Surprise) notify()(notice.text);
            }
        });
    } else {
        simulation().apply(command);
    }
    stopPlaying();
}

void OpenFlock::checkEventsAfter(const Command& command) const {
    const std::uint64_t now = simulation().stepCount();
    if (scene().events.between(now, UINT64_MAX).empty()) return;
    std::ignore = SceneDraft{sceneAfter(scene(), command), "an event still to come", {}, {}}.finish(now);
}

void OpenFlock::spawn(const Spawn& spawn) {
    requirePlace(World(scene()), spawn.center, "the center", notify());
    const Scene after = sceneAfter(scene(), spawn);
    if (spawn.count == 0) return;
    // The draws also depend on the state, so two flocks that have diverged do not spawn the same boids.
    Population population(after, simulation().inputs(), simulation().stepCount(), simulation().hash());
    showCells(simulation(), population);
    changeBoids(AddBoids{population.spawn(spawn, simulation().roster().nextId())});
}

Flock OpenFlock::started(Flock states, bool hasVelocities) const {
    Population population(scene(), simulation().inputs(), simulation().stepCount());
    showCells(simulation(), population);
    for (std::uint32_t index = 0; index < states.count(); ++index) {
        const BoidState given = states[index];
        states.set(index,
                   population.placed(simulation().roster().nextId() + index, given.species, given.position,
                                     hasVelocities ? std::optional(given.velocity) : std::nullopt));
    }
    return states;
}

void OpenFlock::changeBoids(const Command& command) {
    if (run_->trails) {
        run_->trails->startAfter(command);
    } else {
        simulation().apply(command);
    }
    stopPlaying();
}

void OpenFlock::write(Flock boids) {
    if (boids != simulation().flock()) changeBoids(WriteBoids{std::move(boids)});
}

std::string OpenFlock::Moment::encoded() const {
    if (!recording || place.tick >= recording->ticks) return encodeFlockFile(snapshot);
    return encodeFlockFile(snapshot, recording->from(place.tick, place.entry));
}

OpenFlock::Moment OpenFlock::moment() const {
    return {simulation().snapshot(), run_->recording, run_->playback->place()};
}

void OpenFlock::restore(const Moment& moment) {
    simulation().restore(moment.snapshot);
    play(moment.recording, moment.place);
}

void OpenFlock::save(const Path& path) const {
    OutputGuard guard = outputs_;
    for (const auto& [file, content] : scene().attachments) {
        if (Path(file).is_absolute() || platform::isOnNetwork(file)) guard.protect(file);
    }
    writeFile(claimSnapshot(guard, path), encodeFlockFile(simulation().snapshot()));
    advise([&] { run_->playback->noticeWhatIsLeft(notify()); });
}

double OpenFlock::statistic(std::string_view name) {
    if (name == "exact") return simulation().exact() ? 1 : 0;
    if (name == "sampled") return simulation().hasSampled() ? 1 : 0;
    if (name == "full") return simulation().wasFull() ? 1 : 0;
    const auto* column = std::ranges::find(kStatisticColumns, name, &StatisticColumn::name);
    const auto ofStructure = std::ranges::find(kStructureColumns, name, &StructureColumn::name);
    Names known = namesOfTotals(scene());
    const bool isTotal = std::ranges::count(known, name) > 0;
    if (!isTotal && column == kStatisticColumns.end() && ofStructure == kStructureColumns.end()) {
        known.insert(known.end(), {"exact", "sampled", "full"});
        for (const StatisticColumn& other : kStatisticColumns) known.emplace_back(other.name);
        for (const StructureColumn& other : kStructureColumns) known.emplace_back(other.name);
        throw InputError("there is no statistic '{}'; did you mean '{}'?", printable(name),
                         nearestWord(name, known));
    }
    const std::pair versions(simulation().flockVersion(), simulation().sceneVersion());
    if (ofStructure != kStructureColumns.end()) {
        if (structureVersion_ != versions) structure_ = simulation().survey(Scope::All).structure;
        structureVersion_ = versions;
        return structure_.*ofStructure->value;
    }
    if (statisticsVersion_ != versions) statistics_ = simulation().statistics();
    statisticsVersion_ = versions;
    return isTotal ? statistics_.total(name).value() : statistics_.*column->value;
}

std::span<const std::uint32_t> OpenFlock::neighbors(const Point& point, double radius) {
    neighbors_.reserve(simulation().count());
    findNeighbors(simulation().flock(), World(scene()), point, radius, neighbors_);
    return neighbors_;
}

std::optional<std::string> OpenFlock::nextNotice() {
    // Check this here and not in step(), which would then have to wait for a GPU.
    if (!hasToldOfSampling_ && simulation().hasSampled()) {
        notify()(samplingNotice("some steps", scene()));
        hasToldOfSampling_ = true;
    }
    simulation().wasFull();
    return notices_.take();
}

void OpenFlock::draw(int width, int height, std::uint8_t* pixels) {
    const auto work = [&] {
        graphics_->openContext();
        const Camera camera = CameraRig(WaitPolicy::Waits).aim(simulation(), width, height, 1);
        OffscreenRenderer offscreen(run_->shaders, {width, height, false, camera}, notify());
        std::unique_ptr<Simulation> again;
        if (hasTrails(scene()) && run_->trails) {
            const Source replay = run_->trails->replay();
            again = replay.start(run_->backends->make(simulation().backend().name()), context_);
            for (Playback playback(*again, replay.recording); playback.place().tick < playback.length();) {
                playback.step();
                offscreen.noteStep(*again);
            }
        } else if (hasTrails(scene())) {
            notify()("the picture lacks the scene's trails, because the options do not keep them");
        }
        std::ranges::copy(offscreen.take(again ? *again : simulation()).pixels, pixels);
    };
    const std::scoped_lock lock(guard_);
    runOnThreads(work, true);
}

}  // namespace murmur
