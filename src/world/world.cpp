#include "world/world.h"

#include <cmath>

namespace murmur {

std::uint32_t World::encode(double place, int axis) const {
    const double fraction = (place - origin[axis]) / size[axis];
    const double inside =
        wraps() ? fraction - std::floor(fraction) : std::clamp(fraction, -margin(), 1 + margin());
    return static_cast<std::uint32_t>(std::llround(inside * quantaPerBox()));
}

Coordinates World::encode(const Point& place) const {
    Coordinates position{};
    for (int axis = 0; axis < dimensions; ++axis) position[axis] = encode(place[axis], axis);
    return position;
}

Point World::decode(const Coordinates& position) const {
    Point place{};
    for (int axis = 0; axis < dimensions; ++axis) place[axis] = decode(position[axis], axis);
    return place;
}

bool World::holds(std::uint32_t coordinate) const {
    const double fraction = static_cast<std::int32_t>(coordinate) / quantaPerBox();
    return wraps() || (fraction >= -margin() && fraction <= 1 + margin());
}

Point World::offset(const Coordinates& from, const Coordinates& to) const {
    Point way{};
    for (int axis = 0; axis < dimensions; ++axis) {
        way[axis] = static_cast<std::int32_t>(to[axis] - from[axis]) * quantum(axis);
    }
    return way;
}

}  // namespace murmur
