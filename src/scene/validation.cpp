#include "base/text.h"
#include "scene/directing.h"

namespace murmur {
namespace {

template <class... Args>
[[noreturn]] void conflict(std::string_view path, fmt::format_string<Args...> text, Args&&... args) {
    throw InputError(text, std::forward<Args>(args)...).about(Cause::Other, path);
}

void checkVectorSizes(const Settings& settings, int dimensions, std::optional<std::size_t> obstacle) {
    for (const auto& [row, value] : settings.given()) {
        const auto* vector = std::get_if<Vector>(&value);
        if (vector == nullptr || vector->size == 0 || vector->size == dimensions) continue;
        const Parameter& parameter = parameters()[row];
        const std::string path =
            obstacle ? fmt::format("obstacle.{}.{}", *obstacle, parameter.name) : parameter.key;
        conflict(path, "{} has {} numbers, but world.size makes the world {}D; give it {}", path,
                 vector->size, dimensions, dimensions);
    }
}

void checkStartBox(const Scene& scene) {
    const Vector& low = scene[key::flock_start_min];
    const Vector& high = scene[key::flock_start_max];
    for (int axis = 0; axis < std::min(low.size, high.size); ++axis) {
        if (low.numbers[axis] > high.numbers[axis]) {
            conflict("flock.start_min", "flock.start_min {} must not be above flock.start_max {} on any axis",
                     toToml(low), toToml(high));
        }
    }
}

[[noreturn]] void refuseSpecies(const Scene& scene, std::string_view path, const std::string& name) {
    Names known;
    for (std::size_t index = 0; index < scene.species.size(); ++index)
        known.push_back(scene.speciesName(index));
    if (known.empty()) conflict(path, "{} names '{}', but the scene has no [[species]]", path, name);
    conflict(path, "{} names '{}', but the species are {}", path, name, joined(known));
}

void checkRelations(const Scene& scene, std::size_t index) {
    std::array<bool, kMaxSpecies> named{};
    for (const key::ListKey list :
         {key::species_flocks, key::species_ignores, key::species_flees, key::species_chases}) {
        const std::string path = fmt::format("species.{}.{}", index, parameterOf(list).name);
        for (const std::string& name : scene.species[index][list]) {
            const std::optional<std::size_t> other = scene.findSpecies(name);
            if (!other) refuseSpecies(scene, path, name);
            if (named[*other]) {
                conflict(path, "species '{}' names '{}' twice; keep it in one list", scene.speciesName(index),
                         name);
            }
            named[*other] = true;
        }
    }
}

void checkSpecies(const Scene& scene) {
    const Parameter& follow = parameterOf(key::view_follow);
    if (const auto* name = std::get_if<std::string>(&scene.value(follow));
        name != nullptr && !scene.findSpecies(*name))
        refuseSpecies(scene, follow.key, *name);
    if (scene.species.empty()) return;
    if (!scene.model().hasSpecies) conflict("model", "the {} model has no [[species]]", scene.model().name);
    for (std::size_t index = 0; index < scene.species.size(); ++index) {
        if (scene.findSpecies(scene.speciesName(index)) != index) {
            conflict(fmt::format("species.{}.name", index),
                     "two species are named '{}'; give each its own name", scene.speciesName(index));
        }
        checkRelations(scene, index);
    }
}

/// Only a wall's nearest wrapped copy is measured, and for a long slanting wall that may be the wrong one.
bool slantsRoundWorld(const Scene& scene, const Settings& obstacle) {
    const Point line = obstacle[key::obstacle_size].numbers;
    const int depth = scene.dimensions() - 1;
    if (scene.edges() != Edges::Wrap || obstacle[key::obstacle_shape] != "wall" || line[0] == 0 ||
        line[depth] == 0)
        return false;
    const auto isLong = [&](int axis) {
        return std::abs(line[axis]) + 2 * obstacle[key::obstacle_radius] > scene.size()[axis];
    };
    return isLong(0) || isLong(depth);
}

void checkMovingObstacles(const Scene& scene) {
    int moving = 0;
    for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
        if (!isMoving(scene.obstacles[index])) continue;
        ++moving;
        const std::string path = fmt::format("obstacle.{}.moving", index);
        if (moving > kMaxMovingObstacles)
            conflict(path, "{} is one too many: at most {} obstacles may be moving", path,
                     kMaxMovingObstacles);
        if (slantsRoundWorld(scene, scene.obstacles[index]))
            conflict(path, "{} is set on a slanting wall that is longer than the wrapped world; shorten it",
                     path);
    }
}

template <class Content>
void checkAttached(const Scene& scene, const std::string& path, const std::string& name) {
    if (name.empty() || scene.attachedAs<Content>(name) != nullptr) return;
    conflict(path, "{} names '{}', which did not come with the scene", path, printable(name));
}

template <class Content>
void checkAttached(const Scene& scene, key::FileKey file) {
    checkAttached<Content>(scene, parameterOf(file).key, scene[file]);
}

void checkShape(const Scene& scene) {
    checkAttached<GreyImage>(scene, key::shape_image);
    checkAttached<Mesh>(scene, key::shape_mesh);
    checkAttached<Typeface>(scene, key::shape_font);
    if (!scene[key::shape_text].empty() && !scene.lettering())
        conflict("shape.text", "shape.text '{}' did not come set in type", printable(scene[key::shape_text]));
}

void checkMeshObstacle(const Scene& scene, std::size_t index) {
    const Settings& keys = scene.obstacles[index];
    const std::string& shape = keys[key::obstacle_shape];
    if (!isMesh(keys) && shape != "mesh") return;
    const auto pathOf = [&](const char* name) { return fmt::format("obstacle.{}.{}", index, name); };
    if (!isMesh(keys))
        conflict(pathOf("shape"), "{} is \"mesh\"; set {} to a mesh file", pathOf("shape"), pathOf("mesh"));
    if (shape == "box" || shape == "wall")
        conflict(pathOf("shape"), "{} is \"{}\", but the obstacle has a mesh; give it one of the two",
                 pathOf("shape"), shape);
    if (isMoving(keys))
        conflict(pathOf("moving"), "{} is set, but a mesh cannot be moving", pathOf("moving"));
    checkAttached<Mesh>(scene, pathOf("mesh"), keys[key::obstacle_mesh]);
}

}  // namespace

void Scene::validate() const {
    checkVectorSizes(*this, dimensions(), std::nullopt);
    if (std::ssize(obstacles) > kMaxObstacles) {
        conflict("obstacle", "a scene holds at most {} obstacles", withCommas(kMaxObstacles));
    }
    for (std::size_t index = 0; index < obstacles.size(); ++index) {
        checkVectorSizes(obstacles[index], dimensions(), index);
        checkMeshObstacle(*this, index);
    }
    checkMovingObstacles(*this);
    if (!model().worksIn(dimensions())) {
        conflict("model", "the {0} model needs a {1}D world; give world.size {1} numbers", model().name,
                 model().onlyDimensions);
    }
    if (groundHeight() > size()[1]) {
        conflict("terrain.height", "terrain.height {} is above the world's top; the most is {}",
                 groundHeight(), size()[1]);
    }
    checkStartBox(*this);
    checkSpecies(*this);
    checkAttached<SharedRule>(*this, key::rule_file);
    validateRule();
    checkShape(*this);
    checkTracks(*this);
    checkAttached<GreyImage>(*this, key::terrain_image);
    checkAttached<GreyImage>(*this, key::avoid_image);
    checkAttached<StartTable>(*this, key::flock_start_file);
    checkAttached<Mesh>(*this, key::view_mesh);
    for (std::size_t index = 0; index < species.size(); ++index) {
        const std::string& mesh = species[index][key::species_mesh];
        if (!mesh.empty()) checkAttached<Mesh>(*this, fmt::format("species.{}.mesh", index), mesh);
    }
    if (const auto* start = attached<StartTable>(key::flock_start_file);
        start != nullptr && !start->suits(dimensions())) {
        conflict("flock.start_file", "flock.start_file holds {}D boids, but world.size makes the world {}D{}",
                 start->dimensions(), dimensions(),
                 dimensions() == 2 ? "; flock.start_columns = \"z=\" drops their z" : "");
    }
}

}  // namespace murmur
