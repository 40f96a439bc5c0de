// These checks cover a scene's starting state and its world.
#include <fmt/ranges.h>

#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "notices/checks.h"
#include "sim/population.h"
#include "tables/start_csv.h"
#include "world/noise.h"
#include "world/obstacle_field.h"

namespace murmur {
namespace {

std::string nameOf(const Scene& scene, key::FileKey file) {
    return fmt::format("{} {}", parameterOf(file).key, printable(Path(scene[file]).filename().string()));
}

/// Counts the positions that lie outside the world, and suggests a world that would hold them all.
class OutsidePoints {
public:
    explicit OutsidePoints(const Scene& scene) : world_(scene) {}

    void add(const double* place) {
        bool fits = true;
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            const double fraction = (place[axis] - world_.origin[axis]) / world_.size[axis];
            fits = fits && std::abs(fraction - 0.5) <= 0.5 + world_.margin() + 1e-8;
            low_[axis] = std::min(low_[axis], place[axis]);
            high_[axis] = std::max(high_[axis], place[axis]);
        }
        if (!fits) ++count_;
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] std::string describeEffectAndFix() const {
        Point origin = world_.origin;
        Point size = world_.size;
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            // Suggest round numbers, with a little room to spare.
            const double grain =
                std::pow(10, std::floor(std::log10(std::max(high_[axis] - low_[axis], size[axis]) / 10)));
            const bool keepsOrigin = low_[axis] >= origin[axis] && low_[axis] <= origin[axis] + size[axis];
            if (!keepsOrigin) origin[axis] = (std::ceil(low_[axis] / grain) - 1) * grain;
            size[axis] = std::max(size[axis], (std::floor((high_[axis] - origin[axis]) / grain) + 1) * grain);
        }
        return fmt::format("{}; world.size = [{:.12g}] and world.origin = [{:.12g}] would hold them",
                           world_.wraps() ? "wrapped round" : "moved to its edge",
                           fmt::join(std::span(size).first(world_.dimensions), ", "),
                           fmt::join(std::span(origin).first(world_.dimensions), ", "));
    }

private:
    World world_;
    Point low_{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Point high_{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    std::size_t count_ = 0;
};

}  // namespace

std::string checkStartFile(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return "";
    if (table->rows() == 0) return nameOf(scene, key::flock_start_file) + " holds no boids";
    OutsidePoints outside(scene);
    for (std::size_t row = 0; row < table->rows(); ++row) outside.add(table->row(row));
    if (outside.count() == 0) return "";
    return fmt::format("{}: {} of the {} outside the world, and so {}", nameOf(scene, key::flock_start_file),
                       withCommas(outside.count()),
                       counted(table->rows(), "boid") + (outside.count() == 1 ? " is" : " are"),
                       outside.describeEffectAndFix());
}

std::string checkStartHeights(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    for (std::size_t row = 0;
         table != nullptr && table->dimensions() > scene.dimensions() && row < table->rows(); ++row) {
        if (table->row(row)[2] != 0)
            return nameOf(scene, key::flock_start_file) +
                   " has a z that barely varies, so its boids start in the plane";
    }
    return "";
}

std::string checkStartVelocities(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return "";
    std::size_t lacking = 0;
    bool givesAny = false;
    for (std::size_t row = 0; row < table->rows(); ++row) {
        const std::span velocity(table->row(row) + table->dimensions(), scene.dimensions());
        const auto gaps = std::ranges::count_if(velocity, [](double part) { return std::isnan(part); });
        if (gaps > 0) ++lacking;
        givesAny = givesAny || gaps < std::ssize(velocity);
    }
    if (!givesAny || lacking == 0) return "";
    return fmt::format(
        "{} gives no whole velocity for {} of its {}; what is missing starts as it would without a file",
        nameOf(scene, key::flock_start_file), withCommas(lacking), counted(table->rows(), "boid"));
}

std::string checkStartMemory(const Scene& scene) {
    const std::optional<std::string> column = findUnreadMemory(scene);
    if (!column) return "";
    return fmt::format(
        "{} was read before the boids had the memory '{}'; give the file again to use that column",
        nameOf(scene, key::flock_start_file), *column);
}

std::string checkMeshesOfSpecies(const Scene& scene) {
    for (std::size_t index = 0; index < scene.species.size(); ++index) {
        const Settings& own = scene.species[index];
        const bool isShown =
            scene.dimensions() == 3 && own[key::species_shape] != "disc" && own[key::species_shape] != "none";
        if (own[key::species_mesh].empty() || isShown) continue;
        return fmt::format("species.{}.mesh has no effect: it needs a 3D world, and a shape that is a bird",
                           index);
    }
    return "";
}

std::string checkStartBoxIsInside(const Scene& scene) {
    if (!scene[key::flock_start_file].empty()) return "";
    OutsidePoints outside(scene);
    const StartBox box = startBoxOf(scene);
    for (const Point& corner : {box.low, box.high}) outside.add(corner.data());
    if (outside.count() == 0) return "";
    return fmt::format("the start {} reaches outside the world, so boids there are {}",
                       scene[key::flock_start], outside.describeEffectAndFix());
}

std::string checkWalls(const Scene& scene) {
    const auto* image = scene.attached<GreyImage>(key::avoid_image);
    if (image == nullptr) return "";
    const auto isWall = [&](std::uint16_t level) {
        return GreyImage::isDark(level) != scene[key::avoid_invert];
    };
    if (std::ranges::none_of(image->asWalls(), isWall)) {
        return fmt::format("{} gives no walls: no part of it is {} than mid grey",
                           nameOf(scene, key::avoid_image), scene[key::avoid_invert] ? "lighter" : "darker");
    }
    if (!image->isLightAndDarkLogo) return "";
    return nameOf(scene, key::avoid_image) +
           " is a logo on transparency, so all of it is a wall, light and dark; on a white ground, only its "
           "dark parts would be";
}

std::string checkHeights(const Scene& scene) {
    constexpr double kNarrowRange = 0.25;
    const auto* image = scene.attached<GreyImage>(key::terrain_image);
    if (image == nullptr) return "";
    const std::string name = nameOf(scene, key::terrain_image);
    const bool coded = scene[key::terrain_encoding] != "grey";
    const auto [lowest, highest] = std::ranges::minmax(image->asHeights(coded));
    if (lowest == highest && !(image->isVivid && !coded)) return name + " is flat, so it gives no slope";
    if (coded)
        return image->elevations.empty() ? name +
                                               " is grey, so it holds no colour code for terrain.encoding; "
                                               "its greys are the heights"
                                         : "";
    if (image->isVivid) {
        return name +
               R"( is strongly coloured, and is read by its brightness; for an elevation tile, set terrain.encoding = "terrarium" or "mapbox")";
    }
    const double range = (highest - lowest) / 65535.0;
    if (range >= kNarrowRange || scene[key::terrain_stretch]) return "";
    return fmt::format(
        "{} spans only {:.2g}% of the range from black to white, and so of terrain.height; terrain.stretch = "
        "true spans the picture's own range",
        name, 100 * range);
}

std::string checkNoise(const Scene& scene) {
    if (!usesTerrain(scene) || !scene[key::terrain_image].empty()) return "";
    const double longest = std::max(scene.size()[0], scene.size()[scene.dimensions() - 1]);
    const double finest =
        longest * scene[key::terrain_noise_scale] * (1 << (scene[key::terrain_octaves] - 1));
    if (finest <= kMaxNoiseCycles) return "";
    return fmt::format(
        "the terrain holds {} hills across the world at most, so it is coarser than terrain.noise_scale and "
        "terrain.octaves ask",
        kMaxNoiseCycles);
}

std::string checkSpeed(const Scene& scene) {
    // Rounding can change a move of fewer quanta than this by a tenth or more.
    constexpr double kMinQuanta = 5;
    const World world(scene);
    const Point size = scene.size();
    const auto [shortest, longest] = std::ranges::minmax(std::span(size).first(world.dimensions));
    const double least = longest / world.quantaPerBox() * (world.wraps() ? 2 : 1);
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        const double speed =
            scene.model().guessSpeed != nullptr ? typicalSpeedOf(scene) : topSpeedOf(scene, species);
        if (speed > 0 && speed < kMinQuanta * least) {
            return fmt::format(
                "in a world this large, moves are rounded to {:.3g} units, so at {:.3g} a step boids {}; use "
                "a smaller world.size or a higher speed",
                least, speed, speed < least / 2 ? "do not move" : "move unevenly");
        }
        if (speed > shortest && !world.wraps())
            return fmt::format(
                "a move between walls is cut to the world's size, {:.3g}, which is less than a speed of "
                "{:.3g} a step",
                shortest, speed);
    }
    return "";
}

std::string checkObstacleKeys(const Scene& scene) {
    for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
        const Settings& keys = scene.obstacles[index];
        const std::string& shape = keys[key::obstacle_shape];
        if (isMesh(keys)) continue;
        if (keys[key::obstacle_size].size != 0 && shape != "box" && shape != "wall")
            return fmt::format(R"(obstacle.{}.size has no effect: it needs shape = "box" or "wall")", index);
        for (const key::NumberKey angle : {key::obstacle_yaw, key::obstacle_pitch, key::obstacle_roll}) {
            if (keys[angle] != 0)
                return fmt::format("obstacle.{}.{} has no effect: it needs a mesh", index,
                                   parameterOf(angle).name);
        }
    }
    return "";
}

std::string checkSmallObstacles(const Scene& scene) {
    const double cell = lengthOf(FieldLayout(World(scene)).cell);
    const auto isSmall = [&](const Settings& keys) {
        return !isMoving(keys) && std::ranges::max(Obstacle(keys, scene).halfExtent()) < 2 * cell;
    };
    if (std::ranges::none_of(scene.obstacles, isSmall)) return "";
    return fmt::format(
        "obstacles in a world this large are resolved to {:.3g} units, so small ones act larger than they "
        "are",
        cell);
}

}  // namespace murmur
