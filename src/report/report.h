#pragma once

#include <string>
#include <variant>
#include <vector>

#include "jobs/job.h"

namespace murmur {

/// Holds the result of a subcommand, or of a run in the browser, as an ordered list of named fields.
struct Report {
    using Content = std::variant<std::string, std::uint64_t, double, bool, std::vector<Report>>;
    struct Field;
    std::vector<Field> fields;

    Report& add(std::string name, Content content);
    /// Adds a field for each column, and returns them as text with a line break before each. A NaN becomes
    /// null in JSON.
    std::string addStructure(const Structure& structure, std::span<const StructureColumn> columns);
    /// Returns the fields as one JSON object.
    [[nodiscard]] std::string json() const;
};

struct Report::Field {
    std::string name;
    Content content;
};

/// Holds the fields common to all subcommands that step a flock, and a text summary of them.
struct RunReport : Report {
    std::string summary;
    Names samplings;  ///< One notice for each result that was sampled.

    RunReport(Simulation& simulation, double millisecondsPerStep, std::optional<Scope> scope = std::nullopt);
    /// Reports on a job that is done.
    explicit RunReport(const Job& job, std::optional<Scope> scope = std::nullopt);
};

}  // namespace murmur
