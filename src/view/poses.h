#pragma once

#include <glm/gtc/quaternion.hpp>

#include "sim/simulation.h"
#include "view/camera.h"

namespace murmur {

/// A boid as it is drawn. shaders/draw/look.glsl works out the same on the GPU.
struct Pose {
    glm::dvec3 place;
    glm::dvec3 velocity;  ///< In units a step, including what the wind or a shape adds.
    /// Turns +x to its heading. In 3D it also turns +y to its back, and in 2D it turns about z.
    glm::dquat turn;
    double length;
    double opacity;
    double wingPhase;  ///< How far its wings or tail are through their beat, from 0 to 1.
};

/// Returns the direction that a boid faces when its velocity gives none.
glm::dvec3 restingWayOf(std::uint32_t id, int dimensions);

/// Returns each boid's pose, by index. `blend` goes from 0 at the previous state to 1 at the current one.
std::vector<Pose> posesOf(Simulation& simulation, double blend);

}  // namespace murmur
