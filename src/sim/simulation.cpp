#include "sim/simulation.h"

#include "base/text.h"
#include "sim/obstacle_field.h"
#include "sim/population.h"
#include "sim/terrain.h"

namespace murmur {
namespace {

void requireRoom(const Backend& backend, const Scene& scene) {
    const std::uint32_t most = backend.capacity(scene.dimensions());
    if (scene.count() <= most) return;
    throw InputError(
        "flock.count {} is more than the {} boids that this device holds in {}D; --backend cpu holds {}",
        withCommas(scene.count()), withCommas(most), scene.dimensions(), withCommas(kMostBoids));
}

std::string placeOf(const Event& event) {
    return fmt::format("the event at step {}", event.step);
}

}  // namespace

Simulation::Simulation(const Scene& scene, std::unique_ptr<Backend> backend, Progress progress)
    : backend_(std::move(backend)), progress_(std::move(progress)) {
    scene.validate();
    restart(scene);
}

Simulation::Simulation(const Snapshot& snapshot, std::unique_ptr<Backend> backend, Progress progress)
    : backend_(std::move(backend)), progress_(std::move(progress)) {
    restore(snapshot);
}

Simulation::Setting Simulation::prepare(Scene scene) const {
    requireRoom(*backend_, scene);
    const TerrainRecipe terrainRecipe = TerrainRecipe::of(scene);
    auto terrain = setting_.terrain && setting_.terrain->recipe == terrainRecipe ? setting_.terrain : nullptr;
    if (!terrain && usesTerrain(scene)) terrain = std::make_shared<const Terrain>(terrainRecipe, progress_);

    std::shared_ptr<const ObstacleField> obstacles;
    if (hasObstacles(scene)) {
        FieldRecipe recipe = FieldRecipe::of(scene, terrain);
        const bool same = field() && field()->recipe == recipe;
        obstacles = same ? field()
                         : std::make_shared<const ObstacleField>(std::move(recipe), field().get(), progress_);
    }
    const StepInputs inputs = makeStepInputs(scene, usesTerrain(scene) ? terrain : nullptr, obstacles);
    backend_->prepare(scene, inputs);
    return {std::move(scene), terrain, inputs};
}

void Simulation::adopt(Setting setting) {
    setting_ = std::move(setting);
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
    Setting next = prepare(std::move(scene));
    load(Population(next.scene, next.inputs, 0).start());
    adopt(std::move(next));
    step_ = firstStep;
    stepsWereExact_ = true;
    ++runVersion_;
}

void Simulation::restore(const Snapshot& snapshot) {
    Setting next = prepare(snapshot.scene);
    load(snapshot.flock);
    adopt(std::move(next));
    step_ = snapshot.step;
    stepsWereExact_ = true;
    ++runVersion_;
}

void Simulation::switchBackend(std::unique_ptr<Backend> backend) {
    requireRoom(*backend, scene());
    backend->prepare(scene(), setting_.inputs);
    backend->load(flock());
    backend_ = std::move(backend);
    survey_.reset();
    ++flockVersion_;
}

void Simulation::spawn(const Spawn& spawn, const Setting& next) {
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
    carryOut(command);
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
    Setting next = prepare(std::move(after));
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
    setStep(setting_.inputs, scene(), step_, fastest_);
    return setting_.inputs;
}

void Simulation::step() {
    applyDueEvents();
    observer_.stepping();
    backend_->step(inputs());
    stepsWereExact_ = exact();
    const double ceiling = speedCeilingOf(scene());
    fastest_ = scene().model() == Model::Forage ? std::max(fastest_, ceiling) : ceiling;
    fastestIsExact_ = false;
    ++step_;
    ++flockVersion_;
}

const std::shared_ptr<const Terrain>& Simulation::terrain() {
    if (!setting_.terrain)
        setting_.terrain = std::make_shared<const Terrain>(TerrainRecipe::of(scene()), progress_);
    return setting_.terrain;
}

const Flock& Simulation::flock() {
    if (copyVersion_ != flockVersion_) {
        backend_->read(copy_);
        copyVersion_ = flockVersion_;
    }
    return copy_;
}

Statistics Simulation::statistics() {
    survey_.reset();
    backend_->beginSurvey(inputs());
    return statisticsFrom(backend_->endSurvey(true).value(), setting_.inputs, World(scene()));
}

std::optional<Statistics> Simulation::pollStatistics() {
    std::optional<Statistics> result;
    if (survey_) {
        const std::optional<Totals> totals = backend_->endSurvey(false);
        if (!totals) return std::nullopt;
        result = statisticsFrom(*totals, survey_->inputs, survey_->world);
    }
    survey_ = Survey{inputs(), World(scene())};
    backend_->beginSurvey(survey_->inputs);
    return result;
}

}  // namespace murmur
