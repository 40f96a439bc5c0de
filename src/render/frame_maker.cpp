#include "render/frame_maker.h"

#include "base/text.h"
#include "cpu/kernels.h"
#include "render/view_block.h"
#include "view/links.h"
#include "world/obstacle_field.h"

namespace murmur {

Frame FrameMaker::frameOf(Simulation& simulation, double blend) {
    const bool hasTracks = !simulation.scene().tracks.all().empty();
    if (hasTracks) tracked_ = simulation.sceneToDraw(blend);
    const Scene& scene = hasTracks ? tracked_ : simulation.scene();
    const FlockBuffers& buffers = buffersOf(simulation);
    if (scene.isPaintedByRule() || scene.showsCells()) paint(simulation);
    return {scene,
            buffers,
            sceneryOf(simulation),
            simulation.stepCount(),
            blend,
            simulation.runVersion(),
            showsRelief(scene) ? simulation.terrain() : nullptr,
            coloringShapeOf(simulation),
            [this, &simulation, reach = scene[key::view_links]]() -> const LinkBuffer& {
                return linksWithin(simulation, reach);
            }};
}

const LinkBuffer& FrameMaker::linksWithin(Simulation& simulation, double reach) {
    if (linkedVersion_ == simulation.flockVersion() && linkedReach_ == reach) return links_;
    const Links links = linksOf(simulation.flock(), World(simulation.scene()), reach);
    if (!links.isWhole && !std::exchange(hasToldOfLinks_, true))
        simulation.context().notify(fmt::format(
            "view.links joins more than {} pairs, so only some are drawn; lower it", withCommas(kMaxLinks)));
    const std::span bytes = std::as_bytes(std::span(links.pairs));
    links_.count = links.pairs.size();
    if (!bytes.empty()) {
        links_.pairs.reserve(std::bit_ceil(bytes.size()), device::Texel::Uvec2);
        links_.pairs.discard();
        links_.pairs.write(0, bytes);
    }
    linkedVersion_ = simulation.flockVersion();
    linkedReach_ = reach;
    return links_;
}

const Scenery& FrameMaker::sceneryOf(const Simulation& simulation) {
    if (sceneryVersion_ == simulation.sceneVersion()) return scenery_;
    const Scene& scene = simulation.scene();
    Scenery scenery{simulation.field(), {}};
    const auto isLeftOut = [&](const Settings& keys) {
        return keys[key::obstacle_hidden] || (isMesh(keys) && scene.dimensions() == 3);
    };
    if (scenery.field && std::ranges::any_of(scene.obstacles, isLeftOut)) {
        FieldRecipe recipe = scenery.field->recipe;
        recipe.obstacles.clear();
        for (const Obstacle& obstacle : obstaclesOf(scene, false)) {
            if (obstacle.isHidden()) continue;
            if (obstacle.mesh() && scene.dimensions() == 3) {
                scenery.meshes.push_back(obstacle);
            } else {
                recipe.obstacles.push_back(obstacle);
            }
        }
        const ObstacleField* earlier = scenery_.field.get();
        if (recipe.obstacles.empty() && !recipe.image) {
            scenery.field = nullptr;
        } else if (earlier != nullptr && earlier->recipe == recipe) {
            scenery.field = scenery_.field;
        } else {
            scenery.field = std::make_shared<const ObstacleField>(std::move(recipe), earlier,
                                                                  simulation.context().progress);
        }
    }
    scenery_ = std::move(scenery);
    sceneryVersion_ = simulation.sceneVersion();
    return scenery_;
}

void FrameMaker::paint(Simulation& simulation) {
    const std::uint64_t version = simulation.flockVersion() + simulation.sceneVersion();
    if (paintedVersion_ == version) return;
    if (simulation.loadedBackend().buffers() != nullptr) {
        simulation.loadedBackend().paint(simulation.inputs());
    } else {
        static_assert(sizeof(Paint) == FlockBuffers::kPaintBytes && sizeof(CellPaint) == sizeof(Paint));
        const StepInputs& inputs = simulation.inputs();
        if (inputs.rule->paints()) {
            paintByRule(inputs, simulation.flock(), paints_);
            copy_.paints.reserve(copy_.capacity * sizeof(Paint), device::Texel::Uvec2);
            copy_.paints.write(0, std::as_bytes(std::span(paints_)));
        }
        if (inputs.rule->hasCellColor) {
            paintCells(inputs, simulation.flock(), kernels::runOnCells, cellPaints_);
            copy_.grid = inputs.cells;
            copy_.cellPaints.reserve(cellPaints_.size() * sizeof(CellPaint), device::Texel::Uvec2);
            copy_.cellPaints.write(0, std::as_bytes(std::span(cellPaints_)));
        }
    }
    paintedVersion_ = version;
}

const FlockBuffers& FrameMaker::buffersOf(Simulation& simulation) {
    if (const FlockBuffers* inPlace = simulation.loadedBackend().buffers()) {
        if (copiedVersion_) copy_ = {};
        copiedVersion_.reset();
        // This brings the bound on a changing count as close as it can be without waiting.
        std::ignore = simulation.recentCount();
        return *inPlace;
    }
    if (copiedVersion_ == simulation.flockVersion()) return copy_;
    const Flock& flock = simulation.flock();
    const int texelsEach = flock.dimensions() == 2 ? 1 : 2;
    const std::int64_t most = largestBufferTexture_ / texelsEach;
    if (flock.count() > most) throw RunError("this driver can draw at most {} boids", most);
    if (flock.shape() != copy_.shape || flock.count() >= copy_.capacity)
        copy_ = FlockBuffers(flock.shape(), flock.count() + flock.count() / 8 + 4096);
    simulation.loadedBackend().readHistory(history_);
    copy_.discard();
    copy_.append(flock, &history_);
    copiedVersion_ = simulation.flockVersion();
    return copy_;
}

}  // namespace murmur
