#pragma once

// What a table's other columns say against the way in which it has been read.

#include <unordered_map>

#include "tables/table.h"

namespace murmur {

/// Numbers each text in the order in which it first comes.
struct DistinctTexts {
    Names texts;
    std::unordered_map<std::string, std::uint32_t> indices;

    std::uint32_t indexOf(const std::string& text) {
        const auto [entry, isNew] = indices.try_emplace(text, texts.size());
        if (isNew) texts.push_back(text);
        return entry->second;
    }
};

/// Notices columns such as "species", by which the rows may have to be measured apart.
class KindsOfRows {
public:
    KindsOfRows(const TableLayout& layout, const std::vector<RowChoice>& only);
    void note(const CsvRecords& row);
    void tell(const Notify& notify) const;

private:
    const TableLayout& layout_;
    std::map<std::size_t, DistinctTexts> kinds_;
};

/// How a table has been read.
struct TableFindings {
    const TableLayout& layout;
    const TableRequest& request;
    std::size_t rows;
    std::size_t names;
    std::size_t rowsSharingAName;  ///< With another in their frame.
    std::size_t frames;
    bool framesStartAgain;
};

/// Throws InputError, and names the choice, if a column that was not used repeats as frames or animals would.
void refuseDoubts(const TableFindings& found);

}  // namespace murmur
