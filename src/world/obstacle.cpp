#include "world/obstacle.h"

#include "base/portable_math.h"

namespace murmur {

Obstacle::Obstacle(const Settings& keys, const Scene& scene)
    : dimensions_(scene.dimensions()),
      center_(keys[key::obstacle_center].orElse(scene.center())),
      radius_(keys[key::obstacle_radius]),
      isHidden_(keys[key::obstacle_hidden]) {
    const Vector& size = keys[key::obstacle_size];
    if (keys[key::obstacle_shape] == "box" || isMesh(keys)) {
        shape_ = Shape::Box;
        for (int axis = 0; axis < dimensions_; ++axis)
            half_[axis] = size.size == 0 ? radius_ : std::abs(size.numbers[axis]) / 2;
        radius_ = 0;
    } else if (keys[key::obstacle_shape] == "wall") {
        shape_ = Shape::Wall;
        for (const int axis : {0, dimensions_ - 1}) half_[axis] = size.numbers[axis] / 2;
    }
    if (!isMesh(keys)) {
        if (scene.edges() == Edges::Soft && !isBall() && scene.rulesVersion >= 3) findSoftFaces(World(scene));
        return;
    }
    mesh_.emplace(
        scene.attachments.at(keys[key::obstacle_mesh]), Point{2 * half_[0], 2 * half_[1], 2 * half_[2]},
        Point{keys[key::obstacle_yaw], keys[key::obstacle_pitch], keys[key::obstacle_roll]}, dimensions_);
    half_ = mesh_->half();
}

void Obstacle::findSoftFaces(const World& world) {
    // This fraction of the world's side allows for rounding. No boid fits through such a gap.
    constexpr double kWidestGap = 1e-4;
    const Point extent = halfExtent();
    for (int axis = 0; axis < dimensions_; ++axis) {
        const auto reaches = [&](double face) {
            return std::abs(face - center_[axis]) <= extent[axis] + kWidestGap * world.size[axis];
        };
        const double high = world.origin[axis] + world.size[axis];
        if (reaches(world.origin[axis])) lowFaces_[axis] = world.origin[axis];
        if (reaches(high)) highFaces_[axis] = high;
    }
}

std::uint32_t Obstacle::softFacesReached() const {
    std::uint32_t faces = 0;
    for (int axis = 0; axis < dimensions_; ++axis) {
        if (std::isfinite(lowFaces_[axis])) faces |= 1U << 2 * axis;
        if (std::isfinite(highFaces_[axis])) faces |= 2U << 2 * axis;
    }
    return faces;
}

void Obstacle::measureMesh(double fieldCell, std::span<const Obstacle> known) {
    if (!mesh_) return;
    const auto twin = std::ranges::find(known, mesh_, &Obstacle::mesh_);
    const double maxCellsAcross = dimensions_ == 2 ? 1536 : 160;
    const double cellSide = std::max(fieldCell / 2, 2 * std::ranges::max(half_) / maxCellsAcross);
    meshDistances_ = twin != known.end() ? twin->meshDistances_
                                         : std::make_shared<MeshDistances>(*mesh_, dimensions_, cellSide);
}

Obstacle Obstacle::unmeasured() const {
    Obstacle box = *this;
    box.meshDistances_ = nullptr;
    return box;
}

double Obstacle::distanceTo(const Point& place) const {
    Point offset{};
    for (int axis = 0; axis < dimensions_; ++axis)
        offset[axis] = std::clamp(place[axis], lowFaces_[axis], highFaces_[axis]) - center_[axis];
    if (shape_ == Shape::Box) {
        const double toMesh = meshDistances_ ? meshDistances_->from(offset) : -HUGE_VAL;
        double deepest = -HUGE_VAL;
        for (int axis = 0; axis < dimensions_; ++axis) {
            const double outside = std::abs(offset[axis]) - half_[axis];
            deepest = std::max(deepest, outside);
            offset[axis] = std::max(outside, 0.0);
        }
        return std::max(deepest < 0 ? deepest : lengthOf(offset), toMesh);
    }
    if (shape_ == Shape::Wall) {
        if (dimensions_ == 3) offset[1] = 0;
        const double along =
            std::clamp(dotOf(offset, half_) / std::max(dotOf(half_, half_), 1e-30), -1.0, 1.0);
        for (int axis = 0; axis < dimensions_; ++axis) offset[axis] -= along * half_[axis];
    }
    return lengthOf(offset) - radius_;
}

Point Obstacle::halfExtent() const {
    Point extent{};
    for (int axis = 0; axis < dimensions_; ++axis) {
        const bool goesOn = std::isfinite(lowFaces_[axis]) || std::isfinite(highFaces_[axis]);
        extent[axis] = goesOn ? HUGE_VAL : std::abs(half_[axis]) + radius_;
    }
    if (shape_ == Shape::Wall && dimensions_ == 3) extent[1] = HUGE_VAL;
    return extent;
}

RoundedBox Obstacle::asRoundedBox(const World& world) const {
    RoundedBox box{center_, half_, radius_};
    if (shape_ != Shape::Wall) return box;
    const double length = lengthOf(half_);
    box.half = {length, 0, 0};
    if (length > 0) {
        box.cosine = half_[0] / length;
        box.sine = half_[dimensions_ - 1] / length;
    }
    if (dimensions_ == 3) {
        // Make the wall so tall that the nearest way out is never over the top.
        box.center[1] = world.origin[1] + world.size[1] / 2;
        box.half[1] = (0.5 + world.margin()) * world.size[1] * 1.001;
    }
    return box;
}

std::vector<Obstacle> obstaclesOf(const Scene& scene, bool moving) {
    std::vector<Obstacle> obstacles;
    for (const Settings& keys : scene.obstacles) {
        if (isMoving(keys) == moving) obstacles.emplace_back(keys, scene);
    }
    return obstacles;
}

}  // namespace murmur
