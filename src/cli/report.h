#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/options.h"
#include "sim/simulation.h"

namespace murmur::cli {

/// Holds a subcommand's result as an ordered list of named fields.
struct Report {
    using Content = std::variant<std::string, std::uint64_t, double, bool, std::vector<Report>>;
    struct Field;
    std::vector<Field> fields;

    Report& add(std::string name, Content content);
    /// Adds a field for each column, and returns them as text with a line break before each. A NaN becomes
    /// null in JSON.
    std::string addStructure(const Structure& structure, std::span<const StructureColumn> columns);
    /// Prints one JSON object with --json. Otherwise it prints `summary`, unless --quiet is given.
    void print(const Options& options, std::string_view summary) const;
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
    void print(const Options& options) const;
};

}  // namespace murmur::cli
