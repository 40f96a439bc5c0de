#pragma once

#include "rule/rule.h"
#include "scene/value.h"
#include "tables/column_choices.h"
#include "tables/csv_records.h"

namespace murmur {

/// What an export calls each number of a rule's memory: "spin.x" is "spin_x". One that would be taken for
/// another column starts with "memory_".
Names memoryColumnNames(std::span<const rule::NamedNumber> memory);

/// "VX (m/s)" and "v_x" are both "vx".
std::string headingOf(std::string_view name);

/// Which field of a row holds what, in a table of murmur's, a spreadsheet's or a tracker's.
struct TableLayout {
    using Place = std::optional<std::size_t>;
    using Places = std::vector<std::size_t>;
    struct Animal {
        std::array<Place, 3> position;
        std::array<Place, 3> velocity;
        Place likelihood;
    };

    CsvRecords records;  ///< Just before the first row.
    Names header;
    std::vector<Animal> animals{};  ///< With several, a row is a whole frame.
    Places frame{};
    Places id{};
    Place species{};
    Place rest{};
    Place drawStep{};
    Places unused{};         ///< The columns whose names mean nothing to murmur.
    bool isTime = false;     ///< The frames are times, and not a count.
    bool isDegrees = false;  ///< x and y are a longitude and a latitude.
    bool isExport = false;   ///< It has the columns that murmur writes.
    bool isPose = false;     ///< It is DeepLabCut's.
    std::string reading{};   ///< Which column is what, as ColumnChoices; empty if all names are murmur's own.

    /// By its name, or its number from 1. Throws InputError.
    [[nodiscard]] std::size_t columnNamed(const std::string& name) const;
};

/// Both take a layout that has only its records and its header. The second throws InputError.
bool namesPositions(TableLayout layout, const ColumnChoices& choices);
TableLayout withRoles(TableLayout layout, const ColumnChoices& choices);

}  // namespace murmur
