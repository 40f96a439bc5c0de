#include "api/boid_arrays.h"

#include <cfloat>
#include <cmath>

#include "api/boundary.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

constexpr std::string_view kAxes = "xyz";
constexpr double kFarthestPoint = 1e8;

/// Returns the range of places that boids can reach on one axis.
Range reachOf(const World& world, int axis) {
    const double margin = world.margin() * world.size[axis];
    return {world.origin[axis] - margin, world.origin[axis] + world.size[axis] + margin};
}

bool isWithinReach(const World& world, double place, int axis) {
    const auto [low, high] = reachOf(world, axis);
    // A boid at a wall may be just past it once it is rounded to a float.
    const double slack = FLT_EPSILON * std::max(std::abs(low), std::abs(high));
    return place >= low - slack && place <= high + slack;
}

bool comesRound(const World& world, double place) {
    return world.wraps() && std::abs(place) <= kFarthestPoint;
}

InputError outOfReach(const World& world, double place, int axis, std::string_view what) {
    const Range reach = reachOf(world, axis);
    return InputError("{} has {} = {}, but boids can be from {} to {}", what, kAxes[axis], place, reach.low,
                      reach.high);
}

constexpr const char* kCameRound = "a position outside the world was wrapped round";

}  // namespace

void requireRoomFor(std::size_t needed, std::size_t room, const char* things) {
    if (room < needed) throw TooShort("there are {} {}, and the array has room for {}", needed, things, room);
}

Point pointOf(const double* numbers, const char* name, int dimensions) {
    Point point{};
    std::copy_n(nonNull(numbers, name), dimensions, point.begin());
    for (const double number : point) {
        if (std::isnan(number) || std::abs(number) > kFarthestPoint)
            throw InputError("{} must be numbers within 100,000,000 of zero, not {}", name, number);
    }
    return point;
}

template <class Number>
void readMotion(const Flock& flock, const World& world, BoidArray<Number> positions,
                BoidArray<Number> velocities) {
    // Copy one axis at a time, so that the inner loops have no branches.
    const std::uint32_t count = flock.count();
    for (int axis = 0; positions && axis < world.dimensions; ++axis) {
        const auto words = flock.column(axis);
        const World::Decoder decode = world.decoder(axis);
        for (std::uint32_t index = 0; index < count; ++index)
            positions.set(index, axis, static_cast<Number>(decode(words[index])));
    }
    for (int axis = 0; velocities && axis < world.dimensions; ++axis) {
        const auto words = flock.column(flock.velocityWord() + axis);
        for (std::uint32_t index = 0; index < count; ++index)
            velocities.set(index, axis, std::bit_cast<float>(words[index]));
    }
}

template void readMotion(const Flock&, const World&, BoidArray<float>, BoidArray<float>);
template void readMotion(const Flock&, const World&, BoidArray<double>, BoidArray<double>);

void readIntegers(const Flock& flock, BoidArray<std::uint32_t> species, BoidArray<std::uint32_t> rests) {
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
        const BoidState boid = flock[index];
        if (species) species.set(index, 0, boid.species);
        if (rests) rests.set(index, 0, boid.rest);
    }
}

template <class Number>
void writeMotion(Flock& flock, const World& world, BoidArray<const Number> positions,
                 BoidArray<const Number> velocities, const Notify& notify) {
    bool cameRound = false;
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
        BoidState boid = flock[index];
        for (int axis = 0; positions && axis < world.dimensions; ++axis) {
            const Number place = positions.at(index, axis);
            if (place == static_cast<Number>(world.decode(boid.position[axis], axis))) continue;
            if (!isWithinReach(world, place, axis)) {
                if (!comesRound(world, place))
                    throw outOfReach(world, place, axis, fmt::format("boid {}", index));
                cameRound = true;
            }
            boid.position[axis] = world.encode(place, axis);
        }
        for (int axis = 0; velocities && axis < world.dimensions; ++axis) {
            const Number speed = velocities.at(index, axis);
            if (speed == boid.velocity[axis]) continue;
            if (std::isnan(speed) || std::abs(speed) > kFastest)
                throw InputError("boid {0} has v{1} = {2}; it must be a number from -{3} to {3}", index,
                                 kAxes[axis], speed, kFastest);
            boid.velocity[axis] = flushedToZero(speed);
        }
        flock.set(index, boid);
    }
    if (cameRound) notify(kCameRound);
}

template void writeMotion(Flock&, const World&, BoidArray<const float>, BoidArray<const float>,
                          const Notify&);
template void writeMotion(Flock&, const World&, BoidArray<const double>, BoidArray<const double>,
                          const Notify&);

void writeSpecies(Flock& flock, const Scene& scene, const std::uint32_t* species) {
    for (std::uint32_t index = 0; species != nullptr && index < flock.count(); ++index) {
        if (species[index] >= scene.speciesCount())
            throw InputError("boid {} has the species {}, but the scene has {}, numbered from 0", index,
                             species[index], scene.speciesCount());
        BoidState boid = flock[index];
        boid.species = species[index];
        flock.set(index, boid);
    }
}

void writeMemory(Flock& flock, const Scene& scene, const double* const* columns) {
    const std::span<const rule::NamedNumber> memory = scene.memory();
    for (std::size_t word = 0; columns != nullptr && word < memory.size(); ++word) {
        const auto words = flock.column(flock.kindWord() + 1 + word);
        for (std::uint32_t index = 0; columns[word] != nullptr && index < flock.count(); ++index) {
            if (columns[word][index] == rule::numberIn(memory[word].type, words[index])) continue;
            try {
                words[index] = wordInMemory(memory[word], columns[word][index]);
            } catch (const InputError& error) {
                throw InputError("boid {}: {}", index, error.what());
            }
        }
    }
}

void requirePlace(const World& world, const Point& place, std::string_view what, const Notify& notify) {
    for (int axis = 0; axis < world.dimensions; ++axis) {
        if (isWithinReach(world, place[axis], axis)) continue;
        if (!comesRound(world, place[axis])) throw outOfReach(world, place[axis], axis, what);
        notify(kCameRound);
    }
}

void findNeighbors(const Flock& flock, const World& world, const Point& point, double radius,
                   std::vector<std::uint32_t>& indices) {
    Point middle = point;
    for (int axis = 0; world.wraps() && axis < world.dimensions; ++axis) {
        const double turns = std::floor((point[axis] - world.origin[axis]) / world.size[axis]);
        middle[axis] -= turns * world.size[axis];
    }
    const std::array decode{world.decoder(0), world.decoder(1), world.decoder(2)};
    indices.clear();
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
        double squared = 0;
        for (int axis = 0; axis < world.dimensions && squared <= radius * radius; ++axis) {
            const double direct = std::abs(decode[axis](flock.column(axis)[index]) - middle[axis]);
            const double way = world.wraps() ? std::min(direct, world.size[axis] - direct) : direct;
            squared += way * way;
        }
        if (squared <= radius * radius) indices.push_back(index);
    }
}

}  // namespace murmur
