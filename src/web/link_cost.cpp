#include "web/link_cost.h"

#include <cmath>

#include "base/text.h"
#include "scene/directing.h"
#include "search/search_plan.h"
#include "search/species_group.h"
#include "sim/population.h"
#include "view/links.h"
#include "world/obstacle_field.h"

namespace murmur::web {
namespace {

constexpr std::size_t kMostObstacles = 500;
constexpr std::size_t kMostTracks = 64;
constexpr std::size_t kMostEventChanges = 500;
constexpr std::size_t kMostTexts = 16;
constexpr std::size_t kMostTextBytes = 2000;

/// Work is counted in pairs of the default model, each of which takes about this many of a rule's
/// instructions.
constexpr double kInstructionsPerPair = 10;
/// Rebuilds that are this near each other stall the page as one.
constexpr std::uint64_t kStepsOfBurst = 60;

/// Each is the most that a scene ever reaches.
struct Cost {
    double boids = 0;
    double cells = 0;
    double pairs = 0;         ///< In a step, with the boids as dense as they start.
    double bunchedPairs = 0;  ///< In a step, if all boids come together.
    double obstacleCells = 0;
    double meshes = 0;
    double triangles = 0;
    double layers = 0;  ///< How many times the boids would cover the picture.
    double rebuilds = 0;
    double slowTracks = 0;
};

struct Limit {
    double Cost::*measure;
    double asksAbove;
    double refusedAbove;
    const char* phrase;
};

constexpr std::array kLimits = {
    Limit{&Cost::boids, 100'000, 1 << 21, "it has up to {} boids"},
    Limit{&Cost::cells, 1 << 20, 1 << 23, "it has {} cells"},
    Limit{&Cost::pairs, 1e8, 5e9, "a step is as much work as {} pairs of boids"},
    Limit{&Cost::bunchedPairs, 2.5e9, HUGE_VAL, "if its boids bunch up, a step is as much work as {} pairs"},
    Limit{&Cost::obstacleCells, 3e7, 1e9, "its obstacles take {} distances to measure"},
    Limit{&Cost::meshes, 2, 16, "it has {} mesh obstacles"},
    Limit{&Cost::triangles, 2e7, 1e9, "it draws {} triangles"},
    Limit{&Cost::layers, 500, 50'000, "its boids are large enough to cover the picture {} times"},
    Limit{&Cost::rebuilds, 2, 16, "its events rebuild the world or the flock {} times in a second"},
    Limit{&Cost::slowTracks, 0, HUGE_VAL, "{} of its tracks can rebuild the world at every step"},
};

void requireAtMost(std::size_t count, std::size_t limit, const char* things) {
    if (count > limit)
        throw InputError("it has {} {}, and a link may have {}", withCommas(count), things,
                         withCommas(limit));
}

/// Returns whether changing this key builds the terrain, the obstacles' field, the shape or the rule again.
bool rebuildsWorld(const Scene& scene, const std::string& path) {
    const Parameter parameter = Scene::parameterAt(path);
    if (!parameter.is(mark::Costly) || parameter.index == key::terrain_weight.index ||
        parameter.index == key::world_rate.index)
        return false;
    if (parameter.index == key::flock_capacity.index) return true;
    if (parameter.group != "obstacle") return parameter.group != "flock" && parameter.group != "species";
    return parameter.index == key::obstacle_moving.index ||
           scene.valueAt(path.substr(0, path.rfind('.')) + ".moving") != Value(true);
}

/// Returns the share of the boids that lie within `reach` of one along every axis, as they start.
double shareWithin(const Scene& scene, double reach) {
    const StartBox box = startBoxOf(scene);
    double share = 1;
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        // Boids that start beyond the world are moved to its edge.
        const double low = scene.origin()[axis];
        const auto inside = [&](double place) { return std::clamp(place, low, low + scene.size()[axis]); };
        const double side = inside(box.high[axis]) - inside(box.low[axis]);
        if (side > 2 * reach) share *= 2 * reach / side;
    }
    return share;
}

void addSteps(const Scene& scene, Cost& cost) {
    const double boids = scene.capacity();
    const auto cells = static_cast<double>(scene.cellLayout().count());
    const SearchPlan plan = SearchPlan::of(scene, capacityOf(scene));
    double mostMet = std::min(plan.mostPairs, boids);
    double met = std::min(mostMet, boids * shareWithin(scene, reachOf(scene)));
    if (scene[key::flock_nearest] > 0 && scene.hasNeighbors()) {
        // This search meets few boids at any density, until its finest grid cannot tell them apart.
        constexpr double kUsuallyMet = 400;
        const double finest = plan.gridsIn(plan.layout.tiers - 1)[0].range;
        met = std::max(std::min(met, kUsuallyMet),
                       std::min<double>(boids * shareWithin(scene, finest), kLargestExactCrowd));
        mostMet = std::max(mostMet, met);
    }
    double pairWork = 1;
    double cellWork = 0;
    double ownWork = static_cast<double>(std::ranges::count_if(scene.obstacles, isMoving));
    if (const rule::Program* program = scene.program()) {
        const rule::Program::Costs& costs = program->costs;
        pairWork += costs.pair / kInstructionsPerPair;
        ownWork +=
            (costs.boid + costs.pair + costs.start + costs.paint + 2 * costs.tally) / kInstructionsPerPair;
        cellWork = cells * (costs.startCell + costs.update + costs.paintCell) / kInstructionsPerPair;
    }
    cost.boids = std::max(cost.boids, boids);
    cost.cells = std::max(cost.cells, cells);
    cost.pairs = std::max(cost.pairs, boids * (met * pairWork + ownWork) + cellWork);
    cost.bunchedPairs = std::max(cost.bunchedPairs, boids * (mostMet * pairWork + ownWork) + cellWork);
}

void addObstacles(const Scene& scene, Cost& cost) {
    const FieldLayout layout{World(scene), scene.program() != nullptr && scene.program()->readsWalls};
    double cells = 0;
    for (const Settings& obstacle : scene.obstacles) {
        if (isMoving(obstacle)) continue;
        // An obstacle is measured from every cell within the field's band of it.
        const bool isWall = obstacle[key::obstacle_shape] == "wall";
        // In a wrapped world, a slanting wall is measured from up to nine copies of each cell.
        double share = isWall && scene.edges() == Edges::Wrap ? 9 : 1;
        for (int axis = 0; axis < scene.dimensions(); ++axis) {
            const bool isUpright = isWall && scene.dimensions() == 3 && axis == 1;
            const double side =
                std::abs(obstacle[key::obstacle_size].numbers[axis]) + 2 * obstacle[key::obstacle_radius];
            if (!isUpright) share *= std::min((side + 2 * layout.band) / scene.size()[axis], 1.0);
        }
        cells += share * static_cast<double>(layout.cells());
    }
    cost.obstacleCells = std::max(cost.obstacleCells, cells);
    cost.meshes = std::max(cost.meshes, static_cast<double>(std::ranges::count_if(scene.obstacles, isMesh)));
}

void addDrawing(const Scene& scene, Cost& cost) {
    const Headcount counts = scene.headcount();
    double layers = 0;
    double triangles = 0;
    for (std::size_t index = 0; index < scene.speciesCount(); ++index) {
        const Settings& own = scene.keysOf(index).own;
        double size = own[key::species_size] > 0 ? own[key::species_size] : scene[key::view_size];
        const std::string& shape = own[key::species_shape];
        if ((shape == "auto" ? scene[key::view_shape] : shape) == "none") size = 0;
        if (scene[key::view_trails] != "off") size = std::max(size, scene[key::view_trail_width]);
        // A boid covers a share of what is in view, which is at least the start and at most the world.
        const double ofStart = shareWithin(scene, size / 2);
        const double ofWorld = size * scene[key::view_zoom] / std::ranges::max(scene.size());
        const bool fitsWorld = scene[key::view_fit] == "world";
        // With births, any one species could fill the flock.
        const double boids = scene.hasLife() ? scene.capacity() : counts[index];
        layers += boids * std::min(scene.dimensions() == 2 ? ofStart : std::pow(ofStart, 2.0 / 3),
                                   fitsWorld ? ofWorld * ofWorld : 1);
        const std::string& name =
            own[key::species_mesh].empty() ? scene[key::view_mesh] : own[key::species_mesh];
        if (const auto* mesh = scene.attachedAs<Mesh>(name); mesh != nullptr && scene.dimensions() == 3)
            triangles += boids * static_cast<double>(mesh->corners.size()) / 9;
    }
    if (const double reach = scene[key::view_links]; reach > 0) {
        const double boids = scene.capacity();
        const double links = std::min<double>(boids * boids / 2, kMaxLinks);
        const double perUnit = scene[key::view_fit] == "world"
                                   ? scene[key::view_zoom] / std::ranges::max(scene.size())
                                   : HUGE_VAL;
        const double width = scene[key::view_link_width] > 0 ? scene[key::view_link_width] * perUnit : 1e-3;
        layers += links * std::min(reach * perUnit, 1.0) * std::min(width, 1.0);
    }
    cost.layers = std::max(cost.layers, layers);
    cost.triangles = std::max(cost.triangles, triangles);
}

/// Adds the scene as it is, and with its tracks where they cost most.
void addScene(const Scene& scene, Cost& cost) {
    const auto add = [&](const Scene& state) {
        addSteps(state, cost);
        addObstacles(state, cost);
        addDrawing(state, cost);
    };
    add(scene);
    if (scene.tracks.all().empty()) return;
    const auto isSlow = [&](const Track& track) { return rebuildsWorld(scene, track.path); };
    cost.slowTracks =
        std::max(cost.slowTracks, static_cast<double>(std::ranges::count_if(scene.tracks.all(), isSlow)));
    Scene largest = withTracksAtLargest(scene);
    // These two save work, and a track may pass through the value that turns them off.
    for (const auto saving : {key::flock_crowd_limit, key::flock_nearest}) {
        if (trackOf(scene, parameterOf(saving).key) != nullptr) largest.set(saving, std::int64_t{0});
    }
    add(largest);
}

Cost costOf(Scene scene) {
    Cost cost;
    addScene(scene, cost);
    std::vector<std::uint64_t> rebuildSteps;
    const Events events = scene.events;
    for (const Event& event : events.all()) {
        const Headcount before = scene.headcount();
        scene.assignAll(event.changes);
        addScene(scene, cost);
        const auto rebuilds = [&](const Assignment& change) { return rebuildsWorld(scene, change.path); };
        // Resizing a flock is slow only if it is large.
        constexpr std::uint32_t kQuickToResize = 20'000;
        const bool resizes =
            before != scene.headcount() && std::max(totalOf(before), scene.count()) > kQuickToResize;
        if (!resizes && std::ranges::none_of(event.changes, rebuilds)) continue;
        std::erase_if(rebuildSteps, [&](std::uint64_t step) { return step + kStepsOfBurst <= event.step; });
        rebuildSteps.push_back(event.step);
        cost.rebuilds = std::max(cost.rebuilds, static_cast<double>(rebuildSteps.size()));
    }
    return cost;
}

}  // namespace

void requireQuickToLoad(const Scene& scene) {
    requireAtMost(scene.obstacles.size(), kMostObstacles, "obstacles");
    requireAtMost(scene.tracks.all().size(), kMostTracks, "tracks");
    std::size_t changes = 0;
    std::set<std::string> texts = {scene[key::shape_text]};
    for (const Event& event : scene.events.all()) {
        changes += std::max<std::size_t>(event.changes.size(), 1);
        for (const Assignment& change : event.changes) {
            if (Scene::parameterAt(change.path).index == key::shape_text.index)
                texts.insert(std::get<std::string>(change.value));
        }
    }
    texts.erase("");
    std::size_t textBytes = 0;
    for (const std::string& text : texts) textBytes += text.size();
    requireAtMost(changes, kMostEventChanges, "changes in its events");
    requireAtMost(texts.size(), kMostTexts, "texts for its shape");
    requireAtMost(textBytes, kMostTextBytes, "bytes of text for its shape");
}

Names concernsAbout(const Scene& scene, const Scene& trusted) {
    const Cost cost = costOf(scene);
    const Cost allowed = costOf(trusted);
    Names concerns;
    for (const Limit& limit : kLimits) {
        const double amount = cost.*limit.measure;
        if (amount <= std::max(limit.asksAbove, allowed.*limit.measure)) continue;
        const std::string phrase = fmt::format(fmt::runtime(limit.phrase), withCommas(std::llround(amount)));
        if (amount > limit.refusedAbove)
            throw InputError("{}, and a link's limit is {}", phrase,
                             withCommas(std::llround(limit.refusedAbove)));
        concerns.push_back(phrase);
    }
    return concerns;
}

}  // namespace murmur::web
