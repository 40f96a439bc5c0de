#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/options.h"
#include "sim/simulation.h"

namespace murmur::cli {

/// A result as named fields, in order.
struct Report {
    using Content = std::variant<std::string, std::uint64_t, double, bool, std::vector<Report>>;
    struct Field;
    std::vector<Field> fields;

    Report& add(std::string name, Content content);
    /// Also gives a line of text for each, with its line break in front. JSON has null for a NaN.
    std::string addStructure(const Structure& structure, std::span<const StructureColumn> columns);
    /// As one JSON object with --json, or else `summary` unless --quiet.
    void print(const Options& options, std::string_view summary) const;
};

struct Report::Field {
    std::string name;
    Content content;
};

/// The fields that every command that steps a flock gives, and the same in a line.
struct RunReport : Report {
    std::string summary;
    Names samplings;  ///< A notice for each thing that was sampled.

    RunReport(Simulation& simulation, double millisecondsPerStep, std::optional<Scope> scope = std::nullopt);
    void print(const Options& options) const;
};

}  // namespace murmur::cli
