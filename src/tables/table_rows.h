#pragma once

#include <cmath>

#include "tables/table_layout.h"

namespace murmur {

/// A choice of rows, such as "kind=sheep". Values of one column add up, and columns narrow each other.
struct RowChoice {
    std::string column;
    std::string value;

    /// Throws InputError without an equals sign.
    static RowChoice of(std::string_view text);
    [[nodiscard]] bool isOfBodyPart() const { return headingOf(column).starts_with("bodypart"); }
};

/// Walks the chosen rows of a table that hold animals, past blank rows, comments, notes, units and totals.
class TableRows {
public:
    /// The layout must outlive it. Throws InputError, as all its functions may.
    TableRows(const TableLayout& layout, const std::vector<RowChoice>& only);

    /// False at the end.
    bool next();
    [[nodiscard]] const CsvRecords& records() const { return records_; }
    /// These fields of the row, with a tab between them.
    [[nodiscard]] std::string label(const TableLayout::Places& places) const;
    /// NaN for a gap.
    double number(TableLayout::Place place);
    CsvNumbers& numbers() { return numbers_; }
    /// The lines of the totals and notes that it has passed over.
    [[nodiscard]] const std::vector<std::size_t>& skipped() const { return skipped_; }

    /// Empty, or a word for that, such as "NaN".
    static bool isGap(const std::string& field);

private:
    /// Of the first animal's x and y, in some rows.
    struct Sums {
        double rows = 0;
        Point total{};
        Point least{HUGE_VAL, HUGE_VAL};
        Point most{-HUGE_VAL, -HUGE_VAL};
    };

    [[nodiscard]] bool isBlankOrComment() const;
    [[nodiscard]] bool isNote() const;
    [[nodiscard]] bool isLast() const;
    bool recurs(const std::string& word);
    bool isSummary(const Point& place);
    [[nodiscard]] bool isChosen() const;

    const TableLayout& layout_;
    CsvRecords records_;
    CsvNumbers numbers_;
    std::map<std::size_t, Names> wanted_;
    std::array<Sums, 2> sums_;  ///< Of all rows, and of those since the last summary.
    std::map<std::string, bool> recurs_;
    std::vector<std::size_t> skipped_;
};

/// Farther from zero, squares and their sums could overflow.
constexpr double kLargestMeasured = 1e100;

}  // namespace murmur
