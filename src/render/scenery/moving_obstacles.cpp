#include "render/scenery/backdrop.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "world/obstacle_field.h"

namespace murmur {
namespace {

constexpr int kQuadsAlongFace = 15;

/// Returns the obstacle's center and, in a wrapped world, a copy for each face or corner that it crosses.
std::vector<Point> copiesOf(const Obstacle& obstacle, const Point& center, const World& world) {
    if (!world.wraps()) return {center};
    std::vector<Point> copies = {world.decode(world.encode(center))};
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double extent = obstacle.halfExtent()[axis];
        const double fromLow = copies[0][axis] - world.origin[axis];
        if (2 * extent >= world.size[axis] || (fromLow > extent && fromLow + extent < world.size[axis]))
            continue;
        for (Point copy : std::vector(copies)) {
            copy[axis] += fromLow <= extent ? world.size[axis] : -world.size[axis];
            copies.push_back(copy);
        }
    }
    return copies;
}

}  // namespace

void drawMovingObstacles(DrawPrograms& programs, const Scene& scene, const Camera& camera) {
    if (!scene.uses(FEATURE_MOVING_OBSTACLES)) return;
    const World world(scene);
    const bool isFlat = world.dimensions == 2;
    const device::Program& program = programs.use(isFlat ? Drawing::MovingFlat : Drawing::MovingSolid);
    program.set("margin", static_cast<float>(world.margin()));
    program.set("side", kQuadsAlongFace);
    // The surface is drawn slightly outside the shape, where boids cannot go, so that a thin one still shows.
    const double swelling = 0.5 * FieldLayout(world).skin();
    for (const Obstacle& obstacle : obstaclesOf(scene, true)) {
        if (obstacle.isHidden()) continue;
        const RoundedBox box = obstacle.asRoundedBox(world);
        program.set("halves", glm::vec4(toGlm(box.half), box.radius + swelling));
        program.set("turn", glm::vec2(box.cosine, box.sine));
        for (const Point& middle : copiesOf(obstacle, box.center, world)) {
            program.set("middle", glm::vec3(toGlm(middle) - camera.center));
            drawTriangles({.vertices = isFlat ? 6 : 6 * 6 * kQuadsAlongFace * kQuadsAlongFace,
                           .blend = kOver,
                           .depth = isFlat ? device::Depth::Ignored : device::Depth::TestedAndWritten});
        }
    }
}

}  // namespace murmur
