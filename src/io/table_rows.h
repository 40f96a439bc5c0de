#pragma once

#include <functional>

#include "io/table_layout.h"

namespace murmur {

/// A frame's number or time. Times that are text, such as dates, can only be told apart.
using FrameLabel = std::variant<std::monostate, std::string, double>;

/// Walks the rows of a table that hold animals, past blank rows, comments, repeated headers and totals.
class TableRows {
public:
    explicit TableRows(TableStart start);

    /// False at the end.
    bool next();
    /// Moves to the rows of the table's last frame; next() then passes over the others. Call it first.
    void chooseLastFrame();

    [[nodiscard]] const TableLayout& layout() const { return layout_; }
    [[nodiscard]] const CsvRecords& records() const { return records_; }
    [[nodiscard]] const FrameLabel& frame() const { return frame_; }
    /// Whether a row is one moment of a longer run.
    [[nodiscard]] bool hasFrames() const { return layout_.frame || layout_.isWide(); }
    /// Whether a tracker lost this animal in the present row.
    [[nodiscard]] bool isLost(const std::vector<TableLayout::Place>& animal) const;
    std::optional<double> number(const std::string& field) { return numbers_.parse(field, records_.line()); }
    /// Throws InputError if commas seem to part the present row's numbers.
    void requireFieldsFit() const;
    /// Calls `read`, and gives its errors the name and the line. Then it refuses any number that was
    /// ambiguous.
    void reportingOn(const std::string& name, const std::function<void()>& read) const;
    /// A remark on the rows of totals and means that have been passed over, if any have.
    [[nodiscard]] std::string summariesSkipped() const;

    /// Empty, or a word for that, such as "NaN".
    static bool isGap(const std::string& field);

private:
    bool nextOfAnyFrame();
    [[nodiscard]] bool isFiller() const;
    [[nodiscard]] bool isSummary() const;
    bool holdsPosition();

    CsvRecords records_;
    TableLayout layout_;
    CsvNumbers numbers_;
    FrameLabel frame_;
    std::optional<FrameLabel> chosen_;
    std::size_t rowsSeen_ = 0;
    std::vector<std::size_t> summaryLines_;
};

}  // namespace murmur
