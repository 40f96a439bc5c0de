#pragma once

// Checks whether a table's unused columns suggest that it has been misread.

#include <unordered_map>

#include "tables/table.h"

namespace murmur {

/// Numbers distinct texts in order of first appearance.
struct DistinctTexts {
    Names texts;
    std::unordered_map<std::string, std::uint32_t> indices;

    std::uint32_t indexOf(const std::string& text) {
        const auto [entry, isNew] = indices.try_emplace(text, texts.size());
        if (isNew) texts.push_back(text);
        return entry->second;
    }
};

/// Detects columns such as "species" that divide the rows into groups which may need measuring separately.
class GroupingColumns {
public:
    GroupingColumns(const TableLayout& layout, const std::vector<RowChoice>& only);
    void note(const CsvRecords& row);
    void report(const Notify& notify) const;

private:
    const TableLayout& layout_;
    std::map<std::size_t, DistinctTexts> kinds_;
};

/// A summary of how a table was read.
struct TableFindings {
    const TableLayout& layout;
    const TableRequest& request;
    const Table& table;
    std::size_t rows;
    std::size_t names;
    std::size_t rowsSharingAName;  ///< Rows with the same name as another in their frame.
};

/// Throws InputError, with advice on what to choose, if an unused column repeats as frames or ids would.
void refuseAmbiguousTable(const TableFindings& found);

}  // namespace murmur
