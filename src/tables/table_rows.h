#pragma once

#include <cmath>

#include "tables/table_layout.h"

namespace murmur {

/// A row filter, such as "kind=sheep". A row must match one of the values given for each filtered column.
struct RowChoice {
    std::string column;
    std::string value;

    /// Throws InputError if the text has no equals sign.
    static RowChoice of(std::string_view text);
    [[nodiscard]] bool isOfBodyPart() const { return headingOf(column).starts_with("bodypart"); }
};

/// Iterates over a table's chosen data rows, skipping blank rows, comments, notes, units and totals.
class TableRows {
public:
    /// The layout must outlive this object. Any of its functions may throw InputError.
    TableRows(const TableLayout& layout, const std::vector<RowChoice>& only);

    /// Moves to the next row, or returns false at the end.
    bool next();
    [[nodiscard]] const CsvRecords& records() const { return records_; }
    /// Returns these fields of the row, joined by tabs.
    [[nodiscard]] std::string label(const TableLayout::Columns& columns) const;
    /// Returns NaN for a gap, and throws for any other text that is not a number.
    double number(TableLayout::Column column);
    /// Returns NaN for any text that is not a number.
    double parseOrNan(const std::string& text) { return numbers_.parse(text, records_.line()).value_or(NAN); }
    [[nodiscard]] const CsvNumbers& numbers() const { return numbers_; }
    /// Returns the line numbers of the totals and notes skipped so far.
    [[nodiscard]] const std::vector<std::size_t>& skipped() const { return skipped_; }

    /// Returns whether a field is empty, or is a word for a missing value, such as "NaN".
    static bool isGap(const std::string& field);

private:
    /// Statistics of the first animal's x and y, which are used to recognise summary rows.
    struct Sums {
        double rows = 0;
        Point total{};
        Point least{HUGE_VAL, HUGE_VAL};
        Point most{-HUGE_VAL, -HUGE_VAL};
    };

    [[nodiscard]] const std::string& coordinateField(int axis) const {
        return records_.field(layout_.animals[0].position[axis]);
    }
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
    std::array<Sums, 2> sums_;  ///< Over all rows, and over those since the last summary.
    std::map<std::string, bool> recurs_;
    std::vector<std::size_t> skipped_;
};

/// Above this magnitude, squares and their sums could overflow.
constexpr double kLargestMeasured = 1e100;

}  // namespace murmur
