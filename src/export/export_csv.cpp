#include <fmt/compile.h>

#include <cmath>

#include "base/text.h"
#include "export/exporter.h"
#include "tables/table_layout.h"

namespace murmur {
namespace {

/// Returns the number with the fewest decimals that reads back as the same fixed-point coordinate.
double shortestPlace(const World& world, std::uint32_t coordinate, int axis) {
    const double exact = world.decode(coordinate, axis);
    double scale = 1;
    for (int decimals = 0; decimals < 15; ++decimals, scale *= 10) {
        const double rounded = std::nearbyint(exact * scale) / scale + 0.0;
        if (std::abs(rounded - exact) < 0.45 * world.quantum(axis)) return rounded;
    }
    return exact;
}

constexpr std::string_view kDrawStepColumn = ",draw_step";

/// Returns the header row, without a line ending.
std::string headerOf(int dimensions, bool hasSpecies, bool hasRest,
                     std::span<const rule::NamedNumber> memory = {}) {
    Names columns = {fmt::format("step,id,{}{}{}", dimensions == 2 ? "x,y,vx,vy" : "x,y,z,vx,vy,vz",
                                 hasSpecies ? ",species" : "", hasRest ? ",rest" : "")};
    std::ranges::copy(memoryColumnNames(memory), std::back_inserter(columns));
    return joined(columns, ",");
}

class CsvExporter final : public Exporter {
public:
    CsvExporter(const OutputPath& path, const Scene& scene)
        : file_(path),
          dimensions_(scene.dimensions()),
          hasSpecies_(!scene.species.empty()),
          hasRest_(scene.model().perching.has_value()),
          hasDrawStep_(scene.stepOfDraws(0) != 0) {}

    void add(Simulation& simulation) override {
        requireDimensions(simulation, dimensions_);
        begin(simulation.scene().memory());
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        const std::vector<std::optional<std::size_t>> words = wordsOfColumns(simulation);
        const std::uint64_t drawStep = simulation.scene().stepOfDraws(simulation.stepCount());
        fmt::memory_buffer row;
        for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
            const BoidState boid = flock[index];
            row.clear();
            fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{}"), simulation.stepCount(),
                           flock.ids[index]);
            const auto put = [&](auto number) {
                fmt::format_to(fmt::appender(row), FMT_COMPILE(",{}"), number);
            };
            for (int axis = 0; axis < dimensions_; ++axis)
                put(shortestPlace(world, boid.position[axis], axis));
            for (int axis = 0; axis < dimensions_; ++axis) put(boid.velocity[axis]);
            if (hasSpecies_) put(boid.species);
            if (hasRest_) put(boid.rest);
            for (std::size_t column = 0; column < words.size(); ++column) {
                const std::optional<std::size_t> word = words[column];
                if (!word) {
                    put("");
                } else if (memory_[column].type == rule::Scalar::Real) {
                    put(std::bit_cast<float>(boid.state[*word]));
                } else {
                    put(static_cast<std::int64_t>(rule::numberIn(memory_[column].type, boid.state[*word])));
                }
            }
            if (hasDrawStep_) put(drawStep);
            row.push_back('\n');
            file_.write({row.data(), row.size()});
        }
    }

    void commit(const Closing& closing) override {
        begin({});
        file_.commit(closing);
    }

private:
    /// Writes the header. That waits for the first frame, as an event or a recording may change the rule.
    void begin(std::span<const rule::NamedNumber> memory) {
        if (hasBegun_) return;
        hasBegun_ = true;
        memory_.assign(memory.begin(), memory.end());
        file_.write(fmt::format("{}{}\n", headerOf(dimensions_, hasSpecies_, hasRest_, memory_),
                                hasDrawStep_ ? kDrawStepColumn : ""));
    }

    /// Returns the state word that now holds each memory column. A rule edit may have moved or dropped it.
    std::vector<std::optional<std::size_t>> wordsOfColumns(const Simulation& simulation) {
        const std::span<const rule::NamedNumber> present = simulation.scene().memory();
        if (!hasNoticedEdit_ && !std::ranges::is_permutation(present, memory_)) {
            simulation.context().notify(fmt::format(
                "the boids' memory changed by step {}; the CSV keeps the columns that it began with",
                simulation.stepCount()));
            hasNoticedEdit_ = true;
        }
        std::vector<std::optional<std::size_t>> words;
        for (const rule::NamedNumber& number : memory_) {
            const auto found = std::ranges::find(present, number);
            words.push_back(found == present.end() ? std::nullopt
                                                   : std::optional<std::size_t>(found - present.begin()));
        }
        return words;
    }

    OutputFile file_;
    int dimensions_;
    bool hasSpecies_;
    bool hasRest_;
    bool hasDrawStep_;  ///< The run began from an export, so its random draws are ahead of its step.
    std::vector<rule::NamedNumber> memory_;
    bool hasBegun_ = false;
    bool hasNoticedEdit_ = false;
};

class StatisticsExporter final : public Exporter {
public:
    StatisticsExporter(const OutputPath& path, const Scene& scene, std::optional<Scope> structure)
        : file_(path), structure_(structure), totals_(namesOfTotalsIn(scene)) {
        std::string header = "step,count";
        for (const StatisticColumn& column : kStatisticColumns) header.append(",").append(column.name);
        if (structure_) header += csvNamesOf(kStructureColumns);
        for (const std::string& name : totals_) header.append(",").append(name);
        file_.write(header + "\n");
    }

    void add(Simulation& simulation) override {
        const auto [statistics, structure] = simulation.survey(structure_);
        std::string row = fmt::format("{},{}", simulation.stepCount(), simulation.count());
        for (const StatisticColumn& column : kStatisticColumns)
            row += fmt::format(",{:.7g}", statistics.*column.value);
        if (structure_) row += csvFieldsOf(structure, kStructureColumns);
        for (const std::string& name : totals_) {
            const std::optional<double> total = statistics.total(name);
            row += total ? fmt::format(",{:.10g}", *total) : ",";
        }
        file_.write(row + "\n");
    }

    void commit(const Closing& closing) override { file_.commit(closing); }

private:
    OutputFile file_;
    std::optional<Scope> structure_;
    Names totals_;
};

}  // namespace

bool isCsvExport(const Path& path, const Scene& scene) {
    std::string start = readStartOf(path, 1000);
    start.resize(std::min(start.find('\n'), start.size()));
    if (start.ends_with(kDrawStepColumn)) start.resize(start.size() - kDrawStepColumn.size());
    for (const int dimensions : {2, 3}) {
        for (const bool hasSpecies : {false, true}) {
            if (start == headerOf(dimensions, hasSpecies, false) ||
                start == headerOf(dimensions, hasSpecies, true) ||
                start == headerOf(dimensions, hasSpecies, false, scene.memory()))
                return true;
        }
    }
    return false;
}

std::unique_ptr<Exporter> makeCsvExporter(const OutputPath& path, const Scene& scene) {
    return std::make_unique<CsvExporter>(path, scene);
}

std::unique_ptr<Exporter> makeStatisticsExporter(const OutputPath& path, const Scene& scene,
                                                 std::optional<Scope> structure) {
    return std::make_unique<StatisticsExporter>(path, scene, structure);
}

}  // namespace murmur
