#pragma once

// The statistics of docs/measuring.md, for real and simulated animals alike.

#include <span>

#include "measure/animals.h"
#include "step/flock.h"

namespace murmur {

/// Each is NaN where the animals do not define it, as one alone has no nearest.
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
/// Those that a run does not have without --structure.
constexpr std::span<const StructureColumn> kStructureColumns = std::span(kMeasuredColumns).subspan(4);

/// With LargestGroup, all but the count, the groups and their largest's share are of that group alone.
enum class Scope { All, LargestGroup };

Structure structureOf(const Animals& animals, Scope scope = Scope::All);
/// What to tell of the statistics that are estimated from a sample of so many animals; empty if none is.
std::string pairSamplingNotice(double animals);
Animals animalsOf(const Flock& flock, const World& world);

/// Each statistic's mean over the frames that define it.
class MeanStructure {
public:
    void add(const Structure& frame);
    [[nodiscard]] Structure value() const;

private:
    std::array<double, kMeasuredColumns.size()> sums_{};
    std::array<double, kMeasuredColumns.size()> frames_{};
};

/// ",0.5,nan,2" and so on, and the names that head them.
std::string csvFieldsOf(const Structure& structure, std::span<const StructureColumn> columns);
std::string csvNamesOf(std::span<const StructureColumn> columns);

}  // namespace murmur
