#include "measure/structure.h"

#include <Eigen/Eigenvalues>
#include <numbers>

#include "base/parallel.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "measure/point_tree.h"

namespace murmur {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

/// Animals are linked into a group within this multiple of the mean nearest-neighbour distance.
constexpr double kLink = 4;
constexpr std::size_t kMaxPairedAnimals = 2000;
constexpr int kDistanceBins = 20;
/// Relative differences below this are treated as rounding error.
constexpr double kRounding = 1e-9;

Vector3d toEigen(const Point& point) {
    return {point[0], point[1], point[2]};
}

Vector3d meanOf(const std::vector<Point>& points) {
    Vector3d sum = Vector3d::Zero();
    for (const Point& point : points) sum += toEigen(point);
    return sum / static_cast<double>(points.size());
}

/// In a world that wraps, the centroid is the circular mean along each axis.
Point centroidOf(const Animals& animals) {
    const Vector3d mean = meanOf(animals.positions);
    Point centroid{mean[0], mean[1], mean[2]};
    for (int axis = 0; animals.space.wraps() && axis < animals.space.dimensions; ++axis) {
        const double period = animals.space.period[axis];
        double cosines = 0;
        double sines = 0;
        for (const Point& position : animals.positions) {
            cosines += sineOfTurns(position[axis] / period + 0.25);
            sines += sineOfTurns(position[axis] / period);
        }
        centroid[axis] = std::atan2(sines, cosines) / (2 * std::numbers::pi) * period;
    }
    return centroid;
}

/// Returns the eigenvectors as columns, in order of increasing eigenvalue. In 2D, z comes last.
Matrix3d axesOf(Matrix3d moments, int dimensions) {
    if (dimensions == 2) moments(2, 2) = 2 * moments.trace();
    return Eigen::SelfAdjointEigenSolver<Matrix3d>(moments).eigenvectors();
}

void measureOrder(const Animals& animals, const std::vector<Point>& fromCentroid, Structure& structure) {
    Vector3d headings = Vector3d::Zero();
    Vector3d spins = Vector3d::Zero();
    double speeds = 0;
    for (std::size_t index = 0; index < animals.count(); ++index) {
        const Vector3d velocity = toEigen(animals.velocities[index]);
        headings += velocity.normalized();
        spins += toEigen(fromCentroid[index]).normalized().cross(velocity.normalized());
        speeds += velocity.norm();
    }
    const auto count = static_cast<double>(animals.count());
    structure.polarization = std::min(headings.norm() / count, 1.0);
    structure.milling = std::min(spins.norm() / count, 1.0);
    structure.meanSpeed = speeds / count;
}

double elongationOf(const std::vector<Point>& fromCentroid, int dimensions) {
    const Vector3d mean = meanOf(fromCentroid);
    Matrix3d moments = Matrix3d::Zero();
    for (const Point& point : fromCentroid)
        moments += (toEigen(point) - mean) * (toEigen(point) - mean).transpose();
    const Matrix3d toAxes = axesOf(moments, dimensions).transpose();
    Vector3d low = Vector3d::Constant(HUGE_VAL);
    Vector3d high = -low;
    for (const Point& point : fromCentroid) {
        low = low.cwiseMin(toAxes * toEigen(point));
        high = high.cwiseMax(toAxes * toEigen(point));
    }
    const Vector3d ranges = high - low;
    const auto [shortest, longest] = std::minmax_element(ranges.data(), ranges.data() + dimensions);
    return *shortest > kRounding * *longest ? *longest / *shortest : NAN;
}

double anisotropyOf(const Animals& animals, const std::vector<Point>& toNearest) {
    Matrix3d moments = Matrix3d::Zero();
    for (const Point& offset : toNearest)
        moments += toEigen(offset).normalized() * toEigen(offset).normalized().transpose();
    const Vector3d way = meanOf(animals.velocities).normalized();
    if (moments.isZero() || way.isZero(0)) return NAN;
    const double cosine = axesOf(moments, animals.space.dimensions).col(0).dot(way);
    return cosine * cosine;
}

Animals evenSampleOf(const Animals& animals) {
    const std::size_t size = std::min(animals.count(), kMaxPairedAnimals);
    std::vector<std::uint32_t> indices(size);
    for (std::size_t place = 0; place < size; ++place)
        indices[place] = static_cast<std::uint32_t>(place * animals.count() / size);
    return animals.only(indices);
}

/// Calls `visit(first, second, squaredDistance)` for each pair. Pairs with the same `first` share a thread.
template <class Visit>
void forPairs(const Animals& animals, const Visit& visit) {
    parallelFor(animals.count(), 128, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin; first < end; ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                const Point offset =
                    animals.space.offset(animals.positions[first], animals.positions[second]);
                visit(first, second, dotOf(offset, offset));
            }
        }
    });
}

double extentOf(const Animals& animals) {
    std::vector<double> farthest(animals.count());
    forPairs(animals, [&](std::size_t first, std::size_t /*second*/, double squared) {
        farthest[first] = std::max(farthest[first], squared);
    });
    return std::sqrt(std::ranges::max(farthest));
}

double correlationLengthOf(const Animals& animals, double extent) {
    const Vector3d mean = meanOf(animals.velocities);
    std::vector<Vector3d> deviations;
    for (const Point& velocity : animals.velocities) deviations.emplace_back(toEigen(velocity) - mean);
    const auto isRounding = [&](const Vector3d& deviation) {
        return deviation.norm() <= kRounding * mean.norm();
    };
    if (extent == 0 || std::ranges::all_of(deviations, isRounding)) return NAN;

    struct Bin {
        double pairs = 0;
        double distances = 0;
        double products = 0;
    };
    // Each animal has bins of its own, so that the sums do not depend on the threads.
    std::vector<std::array<Bin, kDistanceBins>> binsOfEach(animals.count());
    const double binsPerUnit = kDistanceBins / extent;
    forPairs(animals, [&](std::size_t first, std::size_t second, double squared) {
        const double distance = std::sqrt(squared);
        Bin& bin = binsOfEach[first][std::min(static_cast<int>(distance * binsPerUnit), kDistanceBins - 1)];
        bin.pairs += 1;
        bin.distances += distance;
        bin.products += deviations[first].dot(deviations[second]);
    });
    double lastDistance = 0;
    double lastCorrelation = 0;
    for (int index = 0; index < kDistanceBins; ++index) {
        Bin bin;
        for (const auto& bins : binsOfEach) {
            bin.pairs += bins[index].pairs;
            bin.distances += bins[index].distances;
            bin.products += bins[index].products;
        }
        if (bin.pairs == 0) continue;
        const double distance = bin.distances / bin.pairs;
        const double correlation = bin.products / bin.pairs;
        if (lastCorrelation > 0 && correlation <= 0)
            return std::lerp(lastDistance, distance, lastCorrelation / (lastCorrelation - correlation));
        lastDistance = distance;
        lastCorrelation = correlation;
    }
    return NAN;
}

/// Counts the groups, and returns the members of the largest. The first group wins a tie.
std::vector<std::uint32_t> measureGroups(const PointTree& tree, Structure& structure) {
    const std::vector<std::uint32_t> roots = tree.groups(kLink * structure.nearestDistance);
    std::vector<std::uint32_t> sizes(roots.size());
    for (const std::uint32_t root : roots) ++sizes[root];
    const auto largest = std::ranges::max_element(sizes);
    structure.groups = static_cast<double>(std::ssize(sizes) - std::ranges::count(sizes, 0));
    structure.largestGroup = *largest / structure.count;
    std::vector<std::uint32_t> members;
    for (std::uint32_t index = 0; index < roots.size(); ++index) {
        if (std::cmp_equal(roots[index], largest - sizes.begin())) members.push_back(index);
    }
    return members;
}

}  // namespace

Structure structureOf(const Animals& animals, Scope scope) {
    Structure structure;
    structure.count = static_cast<double>(animals.count());
    if (animals.count() == 0) return structure;
    structure.groups = 1;
    structure.largestGroup = 1;
    std::vector<Point> toNearest;
    if (animals.count() > 1) {
        const PointTree tree(animals.space, animals.positions);
        toNearest = tree.offsetsToNearest();
        double distances = 0;
        for (const Point& offset : toNearest) distances += lengthOf(offset);
        structure.nearestDistance = distances / structure.count;
        const std::vector<std::uint32_t> members = measureGroups(tree, structure);
        if (scope == Scope::LargestGroup && members.size() < animals.count()) {
            Structure ofGroup = structureOf(animals.only(members));
            ofGroup.count = structure.count;
            ofGroup.groups = structure.groups;
            ofGroup.largestGroup = structure.largestGroup;
            return ofGroup;
        }
    }

    const Point centroid = centroidOf(animals);
    std::vector<Point> fromCentroid;
    for (const Point& position : animals.positions)
        fromCentroid.push_back(animals.space.offset(centroid, position));
    const Animals sample = evenSampleOf(animals);
    structure.extent = extentOf(sample);
    structure.elongation = elongationOf(fromCentroid, animals.space.dimensions);
    if (animals.velocities.empty()) return structure;
    measureOrder(animals, fromCentroid, structure);
    structure.correlationLength = correlationLengthOf(sample, structure.extent);
    structure.anisotropy = anisotropyOf(animals, toNearest);
    return structure;
}

std::string pairSamplingNotice(double animals) {
    if (animals <= kMaxPairedAnimals) return "";
    return fmt::format("extent and correlation_length are estimates from {} of the animals",
                       withCommas(kMaxPairedAnimals));
}

Animals animalsOf(const Flock& flock, const World& world) {
    Animals animals{{world.dimensions, world.wraps() ? world.size : Point{}}, {}, {}};
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        const BoidState boid = flock[index];
        animals.positions.push_back(world.decode(boid.position));
        animals.velocities.push_back({boid.velocity[0], boid.velocity[1], boid.velocity[2]});
    }
    return animals;
}

void MeanStructure::add(const Structure& frame) {
    for (std::size_t column = 0; column < sums_.size(); ++column) {
        const double value = frame.*kMeasuredColumns[column].value;
        if (std::isnan(value)) continue;
        sums_[column] += value;
        frames_[column] += 1;
    }
}

Structure MeanStructure::value() const {
    Structure mean;
    for (std::size_t column = 0; column < sums_.size(); ++column) {
        if (frames_[column] > 0) mean.*kMeasuredColumns[column].value = sums_[column] / frames_[column];
    }
    return mean;
}

std::string csvFieldsOf(const Structure& structure, std::span<const StructureColumn> columns) {
    std::string fields;
    for (const StructureColumn& column : columns) fields += fmt::format(",{:.8g}", structure.*column.value);
    return fields;
}

std::string csvNamesOf(std::span<const StructureColumn> columns) {
    std::string names;
    for (const StructureColumn& column : columns) names.append(",").append(column.name);
    return names;
}

}  // namespace murmur
