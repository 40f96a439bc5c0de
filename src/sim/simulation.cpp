#include "sim/simulation.h"

#include "base/text.h"
#include "sim/carry_over.h"
#include "sim/obstacle_field.h"
#include "sim/population.h"
#include "sim/terrain.h"

namespace murmur {
namespace {

void requireRoom(const Backend& backend, const Scene& scene) {
    const std::uint32_t most = backend.capacity(scene.dimensions());
    if (scene.count() <= most) return;
    throw InputError("flock.count {} is more than the {} boids that this device holds in {}D",
                     withCommas(scene.count()), withCommas(most), scene.dimensions())
        .about(Trouble::BeyondDevice, "flock.count");
}

std::string placeOf(const Event& event) {
    return fmt::format("the event at step {}", event.step);
}

}  // namespace

Simulation::Simulation(const Scene& scene, std::unique_ptr<Backend> backend, RunContext context)
    : backend_(std::move(backend)), context_(std::move(context)), threads_(context_.threads) {
    scene.validate();
    threads_.run([&] { restart(scene); });
}

Simulation::Simulation(const Snapshot& snapshot, std::unique_ptr<Backend> backend, RunContext context)
    : backend_(std::move(backend)), context_(std::move(context)), threads_(context_.threads) {
    restore(snapshot);
}

template <class Work>
auto Simulation::onThreads(const Work& work) {
    std::optional<decltype(work())> result;
    threads_.run([&] { result.emplace(work()); });
    return std::move(*result);
}

Simulation::Prepared Simulation::prepare(Scene scene) const {
    requireRoom(*backend_, scene);
    const TerrainRecipe terrainRecipe = TerrainRecipe::of(scene);
    auto terrain =
        prepared_.terrain && prepared_.terrain->recipe == terrainRecipe ? prepared_.terrain : nullptr;
    if (!terrain && usesTerrain(scene))
        terrain = std::make_shared<const Terrain>(terrainRecipe, context_.progress);

    std::shared_ptr<const ObstacleField> obstacles;
    if (scene.uses(FEATURE_FIELD)) {
        FieldRecipe recipe = FieldRecipe::of(scene, terrain);
        const bool same = field() && field()->recipe == recipe;
        obstacles =
            same ? field()
                 : std::make_shared<const ObstacleField>(std::move(recipe), field().get(), context_.progress);
    }
    const StepInputs inputs = makeStepInputs(scene, usesTerrain(scene) ? terrain : nullptr, obstacles);
    backend_->prepare(scene, inputs);
    return {std::move(scene), terrain, inputs};
}

void Simulation::adopt(Prepared prepared) {
    prepared_ = std::move(prepared);
    ++sceneVersion_;
}

void Simulation::load(const Flock& flock) {
    backend_->load(flock);
    fastest_ = flock.fastest();
    fastestIsExact_ = true;
    ++flockVersion_;
}

void Simulation::restart(Scene scene) {
    const auto firstStep = static_cast<std::uint64_t>(scene[key::flock_start_step]);
    const Events events = scene.events;
    for (const Event& event : events.between(0, firstStep))
        scene = at(placeOf(event), [&] { return sceneAfter(scene, SetValues{event.changes}); });
    takeCountsFromStartFile(scene);
    Prepared next = prepare(std::move(scene));
    load(Population(next.scene, next.inputs, 0).start());
    adopt(std::move(next));
    step_ = firstStep;
    stepsWereExact_ = true;
    ++runVersion_;
}

void Simulation::restore(const Snapshot& snapshot) {
    Prepared next = onThreads([&] { return prepare(snapshot.scene); });
    load(snapshot.flock);
    adopt(std::move(next));
    step_ = snapshot.step;
    stepsWereExact_ = true;
    ++runVersion_;
}

void Simulation::switchBackend(std::unique_ptr<Backend> backend) {
    requireRoom(*backend, scene());
    backend->prepare(scene(), prepared_.inputs);
    backend->load(flock());
    hadSampled_ = hasSampled();
    backend_ = std::move(backend);
    ++flockVersion_;
}

void Simulation::spawn(const Spawn& spawn, const Prepared& next) {
    const Flock newcomers = Population(next.scene, next.inputs, step_).spawn(spawn, scene().count());
    if (backend_->append(newcomers)) {
        fastest_ = std::max(fastest_, newcomers.fastest());
        ++flockVersion_;
        return;
    }
    Flock all = flock();
    for (std::uint32_t i = 0; i < newcomers.count(); ++i) all.append(newcomers[i]);
    load(all);
}

void Simulation::apply(const Command& command) {
    threads_.run([&] { carryOut(command); });
    observer_.applied(command);
}

void Simulation::carryOut(const Command& command) {
    Scene after = sceneAfter(scene(), command);
    const auto* loading = std::get_if<LoadScene>(&command);
    if (std::holds_alternative<Restart>(command) || (loading != nullptr && loading->restart) ||
        after.dimensions() != scene().dimensions()) {
        restart(std::move(after));
        return;
    }
    Prepared next = prepare(std::move(after));
    const Population population(next.scene, next.inputs, step_);
    if (const auto* spawning = std::get_if<Spawn>(&command)) {
        spawn(*spawning, next);
    } else if (const auto* replacing = std::get_if<ReplaceBoid>(&command)) {
        Flock changed = flock();
        changed.set(replacing->id, population.fresh(replacing->id, changed[replacing->id].species));
        load(changed);
    } else if (needsCarryingOver(scene(), next.scene) || headcountOf(scene()) != headcountOf(next.scene)) {
        Flock changed = flock();
        carryOver(changed, scene(), next.scene);
        load(population.resized(changed));
    }
    adopt(std::move(next));
}

void Simulation::applyDueEvents() {
    // Applying one replaces the scene that holds them.
    const Events events = scene().events;
    for (const Event& event : events.between(step_, step_ + 1))
        at(placeOf(event), [&] { carryOut(SetValues{event.changes}); });
}

const StepInputs& Simulation::inputs() {
    // The scale of the velocity sums must follow from the state, or a restored run would differ.
    if (!fastestIsExact_ && fastest_ > speedCeilingOf(scene())) {
        fastest_ = flock().fastest();
        fastestIsExact_ = true;
    }
    setStep(prepared_.inputs, scene(), step_, fastest_);
    return prepared_.inputs;
}

void Simulation::step() {
    threads_.run([&] {
        applyDueEvents();
        observer_.stepping();
        backend_->step(inputs());
    });
    stepsWereExact_ = exact();
    const double ceiling = speedCeilingOf(scene());
    fastest_ = scene().model().mayKeepItsVelocity ? std::max(fastest_, ceiling) : ceiling;
    fastestIsExact_ = false;
    ++step_;
    ++flockVersion_;
}

const std::shared_ptr<const Terrain>& Simulation::terrain() {
    if (!prepared_.terrain)
        threads_.run([&] {
            prepared_.terrain =
                std::make_shared<const Terrain>(TerrainRecipe::of(scene()), context_.progress);
        });
    return prepared_.terrain;
}

const Flock& Simulation::flock() {
    if (copyVersion_ != flockVersion_) {
        threads_.run([&] { backend_->read(copy_); });
        copyVersion_ = flockVersion_;
    }
    return copy_;
}

bool Simulation::isAtStart() {
    if (std::cmp_not_equal(step_, scene()[key::flock_start_step])) return false;
    const auto* table = scene().attached<StartTable>(key::flock_start_file);
    if (table != nullptr && table->rows() != scene().count()) return false;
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

Later<Statistics> Simulation::laterStatistics() {
    const Later<Totals> totals = onThreads([&] { return backend_->survey(inputs()); });
    return totals.then([inputs = prepared_.inputs, world = World(scene())](const Totals& sums) {
        return statisticsFrom(sums, inputs, world);
    });
}

Later<std::uint64_t> Simulation::laterHash() {
    return onThreads([&] { return backend_->hash(prepared_.inputs); });
}

Later<Snapshot> Simulation::laterSnapshot() {
    return onThreads([&] { return backend_->copy(); }).then([scene = scene(), step = step_](Flock flock) {
        return Snapshot{scene, step, std::move(flock)};
    });
}

Later<Probe> Simulation::probe(std::uint32_t id, std::optional<double> reach) {
    if (id >= scene().count()) throw InputError("there is no boid {}", id);
    return onThreads([&] { return backend_->probe(inputs().looking(), id, reach); });
}

}  // namespace murmur
