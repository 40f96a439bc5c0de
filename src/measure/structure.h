#pragma once

// Computes the statistics of docs/measuring.md, for both real and simulated animals.

#include <span>

#include "measure/animals.h"
#include "step/flock.h"

namespace murmur {

/// A statistic is NaN where it is undefined, such as the nearest distance of a lone animal.
struct Structure {
    double count = 0;
    double polarization = NAN;
    double milling = NAN;
    double meanSpeed = NAN;

    double nearestDistance = NAN;
    double groups = NAN;
    double largestGroup = NAN;
    double extent = NAN;
    double correlationLength = NAN;
    double anisotropy = NAN;
    double elongation = NAN;
};

struct StructureColumn {
    const char* name;
    double Structure::*value;
};

constexpr std::array<StructureColumn, 11> kMeasuredColumns = {
    {{"count", &Structure::count},
     {"polarization", &Structure::polarization},
     {"milling", &Structure::milling},
     {"mean_speed", &Structure::meanSpeed},
     {"nearest_distance", &Structure::nearestDistance},
     {"groups", &Structure::groups},
     {"largest_group", &Structure::largestGroup},
     {"extent", &Structure::extent},
     {"correlation_length", &Structure::correlationLength},
     {"anisotropy", &Structure::anisotropy},
     {"elongation", &Structure::elongation}}};
/// These are the columns that a run reports only with --structure.
constexpr std::span<const StructureColumn> kStructureColumns = std::span(kMeasuredColumns).subspan(4);

/// With LargestGroup, every statistic but count, groups and largestGroup describes only that group.
enum class Scope { All, LargestGroup };

Structure structureOf(const Animals& animals, Scope scope = Scope::All);
/// Returns a notice naming the statistics that are sampled for this many animals, or "" if none is.
std::string pairSamplingNotice(double animals);
Animals animalsOf(const Flock& flock, const World& world);

/// Averages each statistic over the frames in which it is defined.
class MeanStructure {
public:
    void add(const Structure& frame);
    [[nodiscard]] Structure value() const;

private:
    std::array<double, kMeasuredColumns.size()> sums_{};
    std::array<double, kMeasuredColumns.size()> frames_{};
};

/// These return CSV values such as ",0.5,nan,2" and the matching headers, each with a leading comma.
std::string csvFieldsOf(const Structure& structure, std::span<const StructureColumn> columns);
std::string csvNamesOf(std::span<const StructureColumn> columns);

}  // namespace murmur
