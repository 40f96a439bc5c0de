#pragma once

#include "base/error.h"
#include "io/csv_records.h"
#include "scene/value.h"

namespace murmur {

/// "x", "y", "vx" and so on, in the order of a StartTable's columns.
Names startColumnNames(int dimensions);

/// What an export calls one number of a rule's memory: "spin.x" is "spin_x". One that would be taken for
/// another column starts with "memory_".
std::string memoryColumnName(std::string name);

/// "VX (m/s)" and "v_x" are both "vx".
Names headingsOf(const Names& fields);

/// Which field of a row holds what, in a table of murmur's, a spreadsheet's or a tracker's.
struct TableLayout {
    using Place = std::optional<std::size_t>;

    Names header;
    Names headings;
    int dimensions = 2;
    /// For each animal that a row holds, the place of each of a StartTable's columns.
    std::vector<std::vector<Place>> animals;
    Place frame;
    Place id;
    Place track;  ///< What names an animal through time, where the id may only number a frame's rows.

    /// As in x1,y1,x2,y2: a row is then a whole frame.
    [[nodiscard]] bool isWide() const { return animals.size() > 1; }
};

InputError tableOfBoxes();

struct TableStart {
    CsvRecords records;  ///< At the header.
    TableLayout layout;
};

/// Finds the first row that names positions, with whichever separator makes it so. Throws InputError with
/// `name`, the line, and what the table seems to be instead.
TableStart findHeader(std::string_view text, const std::string& name);

}  // namespace murmur
