#include "base/portable_math.h"
#include "world/world.h"

namespace murmur {
namespace {

constexpr double kMaxWindCycles = 1 << 20;

void describeWave(const Scene& scene, std::uint64_t step, int wave, uvec4& phases, vec4& amplitudes) {
    const World world(scene);
    RandomStream random(scene.seed(), RandomStream::Use::Wind, wave);
    const double frequency = scene[key::wind_scale] * random.between(0.6, 1.6);
    // Spreading the waves' bearings evenly keeps the wind from favouring one.
    const double bearing = (wave + random.fraction()) / (2 * WIND_WAVES);
    Point way{sineOfTurns(bearing + 0.25), world.dimensions == 3 ? random.between(-0.8, 0.8) : 0, 0};
    way[world.dimensions - 1] = sineOfTurns(bearing);

    Point cycles{};
    for (int axis = 0; axis < world.dimensions; ++axis) {
        cycles[axis] =
            std::clamp(std::round(way[axis] * frequency * world.size[axis]), -kMaxWindCycles, kMaxWindCycles);
    }
    if (cycles == Point{}) cycles[wave % world.dimensions] = 1;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        way[axis] = cycles[axis] / world.size[axis];
        phases[axis] = static_cast<std::uint32_t>(std::llround(cycles[axis] * 0x1p32 / world.quantaPerBox()));
    }
    const auto turnsPerStep =
        static_cast<std::uint64_t>(scene[key::wind_change] * random.between(0.5, 1.5) * 0x1p32);
    phases[3] = static_cast<std::uint32_t>(static_cast<std::uint64_t>(random.fraction() * 0x1p32) +
                                           turnsPerStep * step);

    Point blow = random.direction(world.dimensions);
    const double lengthwise = dotOf(blow, way) / dotOf(way, way);
    for (int axis = 0; axis < world.dimensions; ++axis) blow[axis] -= lengthwise * way[axis];
    const double scale = scene[key::wind_curl] * std::sqrt(2.0 / WIND_WAVES) / std::max(lengthOf(blow), 1e-9);
    for (int axis = 0; axis < world.dimensions; ++axis) amplitudes[axis] = flushedToZero(blow[axis] * scale);
}

}  // namespace

void describeWind(const Scene& scene, std::uint64_t step, StepConstants& constants) {
    for (int axis = 0; axis < 3; ++axis)
        constants.windVelocity[axis] = flushedToZero(scene[key::wind_velocity].numbers[axis]);
    if (scene[key::wind_curl] == 0) return;
    for (int wave = 0; wave < WIND_WAVES; ++wave) {
        describeWave(scene, step, wave, constants.windPhases[wave], constants.windAmplitudes[wave]);
    }
}

}  // namespace murmur
