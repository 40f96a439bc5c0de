#include "view/poses.h"

#include "dialect/rule_inputs.h"
#include "view/appearance.h"

namespace murmur {
namespace {

glm::dvec3 velocityOf(const BoidState& boid) {
    return {boid.velocity[0], boid.velocity[1], boid.velocity[2]};
}

/// Poses the boids of one frame. It follows lookAt(), bearingOf() and flapOf() in the shader.
class Poser {
public:
    Poser(const Scene& scene, std::uint64_t step, double blend)
        : world_(scene),
          blend_(blend),
          rate_(scene[key::world_rate]),
          seconds_((static_cast<double>(step) + blend) / rate_),
          usualSpeed_(std::max(typicalSpeedOf(scene), 1e-9)),
          steadies_(!scene.model().turnsAtRandom),
          jumps_(scene.program() != nullptr && scene.program()->setsPosition),
          storesBank_(scene.uses(FEATURE_FLIGHT)),
          isCarried_(scene.uses(FEATURE_WIND | FEATURE_SHAPE)) {
        for (std::size_t species = 0; species < scene.speciesCount(); ++species)
            appearances_.push_back(Appearance::of(scene, species));
    }

    [[nodiscard]] Pose poseOf(std::uint32_t id, const BoidState& now, const BoidState& before,
                              const Paint& paint) const {
        const glm::dvec3 velocity = velocityOf(now);
        glm::dvec3 earlier = velocityOf(before);
        glm::dvec3 moved = toGlm(world_.offset(before.position, now.position));
        if (jumps_ && glm::distance(moved, velocity) > LONGEST_HOP * world_.size[0])
            moved = earlier = velocity;
        const glm::dvec3 rest = restingWayOf(id, world_.dimensions);
        const glm::dvec3 blended = glm::mix(earlier, velocity, blend_);
        glm::dvec3 facing = blended;
        glm::dvec3 turn = velocity - earlier;
        if (steadies_ && glm::dot(velocity, earlier) < -0.7 * glm::length(velocity) * glm::length(earlier)) {
            facing = turn * (glm::dot(turn, rest) < 0 ? -0.5 : 0.5);
            turn = {};
        }
        const Appearance& appearance = appearances_[now.species];
        const double own = fractionOfId(id);
        const double beats = appearance.outline->beatsPerSecond + std::floor(own * 4) / 4;
        return {toGlm(world_.decode(now.position)) - moved * (1 - blend_),
                isCarried_ && moved != glm::dvec3(0) ? moved : blended,
                turnToward(facing, turn, rest, now),
                appearance.length * paint.size,
                paint.channel(3),
                now.rest > 0 ? 0 : glm::fract(beats * seconds_ + 13 * own)};
    }

private:
    [[nodiscard]] glm::dquat turnToward(const glm::dvec3& facing, const glm::dvec3& turn,
                                        const glm::dvec3& rest, const BoidState& boid) const {
        const glm::dvec3 heading = glm::dot(facing, facing) > 1e-20 ? glm::normalize(facing) : rest;
        if (world_.dimensions == 2)
            return glm::angleAxis(std::atan2(heading.y, heading.x), glm::dvec3(0, 0, 1));
        const bool isVertical = heading.x * heading.x + heading.z * heading.z <= 1e-12;
        const glm::dvec3 left = glm::normalize(glm::cross({0, 1, 0}, isVertical ? rest : heading));
        const double turnRate =
            glm::dot(turn, left) / std::max(glm::length(facing), 0.2 * usualSpeed_) * rate_;
        double bank = boid.rest > 0 ? 0 : std::atan(0.7 * turnRate) * 0.85;
        if (storesBank_) bank = -std::bit_cast<float>(boid.state[0]);
        const glm::dvec3 back = glm::cross(heading, left) * std::cos(bank) + left * std::sin(bank);
        return glm::quat_cast(glm::dmat3(heading, back, glm::cross(heading, back)));
    }

    World world_;
    double blend_;
    double rate_;
    double seconds_;
    double usualSpeed_;
    bool steadies_;
    bool jumps_;
    bool storesBank_;
    bool isCarried_;
    std::vector<Appearance> appearances_;
};

}  // namespace

glm::dvec3 restingWayOf(std::uint32_t id, int dimensions) {
    const glm::dvec2 own = glm::normalize(glm::dvec2(fractionOfId(id), fractionOfId(id * 77 + 5)) - 0.5);
    return dimensions == 2 ? glm::dvec3(own, 0) : glm::dvec3(own.x, 0, own.y);
}

std::vector<Pose> posesOf(Simulation& simulation, double blend) {
    const Scene scene = simulation.sceneToDraw(blend);
    const Flock& flock = simulation.flock();
    History history;
    simulation.loadedBackend().readHistory(history);
    std::vector<Paint> paints(flock.count());
    if (scene.isPaintedByRule()) paintByRule(simulation.inputs(), flock, paints);
    const bool hasOpacity = scene.isColoredByRule();
    const Poser poser(scene, simulation.stepCount(), blend);
    std::vector<Pose> poses(flock.count());
    parallelFor(poses.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
            const Paint paint{hasOpacity ? paints[index].color : UINT32_MAX, paints[index].size};
            poses[index] = poser.poseOf(flock.ids[index], flock[index], history.previous[index], paint);
        }
    });
    return poses;
}

}  // namespace murmur
