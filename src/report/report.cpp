#include "report/report.h"

#include <nlohmann/json.hpp>

#include "base/overloaded.h"
#include "base/text.h"
#include "notices/notices.h"

namespace murmur {
namespace {

nlohmann::ordered_json toJson(const Report& report) {
    auto object = nlohmann::ordered_json::object();
    for (const Report::Field& field : report.fields) {
        nlohmann::ordered_json& slot = object[field.name];
        std::visit(Overloaded{[&](const auto& plain) { slot = plain; },
                              [&](const std::vector<Report>& rows) {
                                  slot = nlohmann::ordered_json::array();
                                  for (const Report& row : rows) slot.push_back(toJson(row));
                              }},
                   field.content);
    }
    return object;
}

}  // namespace

Report& Report::add(std::string name, Content content) {
    fields.push_back({std::move(name), std::move(content)});
    return *this;
}

std::string Report::addStructure(const Structure& structure, std::span<const StructureColumn> columns) {
    std::string lines;
    for (const StructureColumn& column : columns) {
        const double value = structure.*column.value;
        add(column.name, value);
        lines += fmt::format("\n{:<20}{}", column.name,
                             std::isnan(value) ? "undefined" : fmt::format("{:.4g}", value));
    }
    return lines;
}

std::string Report::json() const {
    return toJson(*this).dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

RunReport::RunReport(Simulation& simulation, double millisecondsPerStep, std::optional<Scope> scope) {
    const auto [statistics, structure] = simulation.survey(scope);
    const std::string hash = hashText(simulation.hash());
    const std::string backend(simulation.backend().name());
    const std::uint64_t count = simulation.count();
    add("step", simulation.stepCount()).add("count", count).add("backend", backend).add("hash", hash);
    const bool sampled = simulation.hasSampled();
    add("exact", simulation.exact()).add("sampled", sampled).add("full", simulation.wasFull());
    if (sampled) samplings.push_back(samplingNotice("some steps", simulation.scene()));
    if (const std::string text = pairSamplingNotice(structure.count); !text.empty())
        samplings.push_back(text);
    for (const StatisticColumn& column : kStatisticColumns) add(column.name, statistics.*column.value);
    for (const auto& [name, value] : statistics.totals) add(name, value);
    add("ms_per_step", millisecondsPerStep);
    summary =
        fmt::format("step {}, {} boids, hash {}, polarization {:.3f}, milling {:.3f}, {:.2f} ms a step on {}",
                    simulation.stepCount(), withCommas(count), hash, statistics.polarization,
                    statistics.milling, millisecondsPerStep, backend);
    for (const auto& [name, value] : statistics.totals) {
        summary += fmt::format("{}{} {:.{}g}", name == statistics.totals[0].first ? "\n" : ", ", name, value,
                               value == std::trunc(value) ? 10 : 7);
    }
    if (statistics.crowded > 0)
        summary += fmt::format("\n{:.3g}% of the boids were in sampled cells in the last step",
                               100 * statistics.crowded);
    if (scope) summary += addStructure(structure, kStructureColumns);
}

RunReport::RunReport(const Job& job, std::optional<Scope> scope)
    : RunReport(job.simulation(), job.millisecondsPerStep(), scope) {
    add("hashes_checked", job.playback().hashesChecked());
}

}  // namespace murmur
