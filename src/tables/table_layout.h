#pragma once

#include <map>
#include <span>
#include <string>

#include "rule/rule.h"
#include "scene/value.h"
#include "tables/csv_records.h"

namespace murmur {

/// The columns that the user has assigned to roles, as in "id=tag,frame=date+time,z=".
struct ColumnChoices {
    std::map<std::string, std::string> byRole;
    std::string option;  ///< The flag or key that sets them, for use in messages.

    /// Throws InputError for an unknown role or bad syntax.
    static ColumnChoices parse(std::string_view text, std::string option);
    [[nodiscard]] bool has(const std::string& role) const { return byRole.contains(role); }
    /// Returns what the user should type to add `choices` to those that they have made already.
    [[nodiscard]] std::string advice(std::string_view choices) const;
};

/// Returns the column name of each number in a rule's memory: "spin.x" becomes "spin_x". A name that would
/// clash with another column gets the prefix "memory_".
Names memoryColumnNames(std::span<const rule::NamedNumber> memory);

/// Normalises a column name for matching: "VX (m/s)" and "v_x" both become "vx".
std::string headingOf(std::string_view name);

/// Says which column holds what, in a table from murmur, a spreadsheet or a tracker.
struct TableLayout {
    using Column = std::optional<std::size_t>;
    using Columns = std::vector<std::size_t>;
    struct Animal {
        std::array<Column, 3> position;
        std::array<Column, 3> velocity;
        Column likelihood;
    };

    CsvRecords records;  ///< Positioned just before the first data row.
    Names header;
    std::vector<Animal> animals{};  ///< With several, a row is a whole frame.
    Columns frame{};
    Columns id{};
    Column species{};
    Column rest{};
    Column drawStep{};
    Columns unused{};        ///< The columns whose names mean nothing to murmur.
    bool isTime = false;     ///< The frame column holds times, not frame numbers.
    bool isDegrees = false;  ///< x and y are a longitude and a latitude.
    bool isExport = false;   ///< It has the columns that murmur writes.
    bool isPose = false;     ///< It is a DeepLabCut pose table.
    std::string reading{};   ///< The roles, as ColumnChoices text; empty if all names are murmur's own.

    /// Finds a column by its name, or by its number counted from 1. Throws InputError.
    [[nodiscard]] std::size_t columnNamed(const std::string& name) const;
};

/// Both take a layout that has only its records and header filled in. withRoles() throws InputError.
bool namesPositions(TableLayout layout, const ColumnChoices& choices);
TableLayout withRoles(TableLayout layout, const ColumnChoices& choices);

/// Finds the first row that names position columns, trying each separator. In a DeepLabCut table, an animal's
/// position is its `bodyPart`, by default the first. Throws InputError with `name` and the line.
TableLayout findLayout(std::string_view text, const std::string& name, const ColumnChoices& choices,
                       const std::string& bodyPart);

/// Returns a time for each frame label, which orders and spaces the frames. Labels may be dates and times, or
/// names that contain a number, such as "img_0012.png". Any others keep their order.
std::vector<double> timesOfLabels(const Names& labels);

/// Merges any `times` that lie within a tenth of the median interval between one animal's own times. Returns
/// the largest shift that it made.
double mergeNearTimes(std::vector<double>& times, std::vector<std::vector<double>> byAnimal);

}  // namespace murmur
