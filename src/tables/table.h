#pragma once

// Reads tables of animal positions, both for start files and for measuring.

#include "base/messages.h"
#include "tables/table_rows.h"

namespace murmur {

/// One animal's position and velocity in one frame.
struct Fix {
    std::uint32_t animal = 0;
    Point position{};
    Point velocity{NAN, NAN, NAN};
};

struct Table {
    static constexpr std::uint32_t kNone = ~0U;

    /// A fix and the rest of its row. The position is NaN if the tracker lost the animal.
    struct Entry : Fix {
        std::uint32_t line = 0;
        std::uint32_t species = kNone;  ///< An index into speciesNames.
        double rest = NAN;

        [[nodiscard]] bool isLost() const { return std::isnan(position[0] + position[1] + position[2]); }
    };
    struct Frame {
        std::string label;
        double time = 0;
        bool restarts = false;       ///< The run starts again here.
        std::vector<Entry> entries;  ///< In the order of their rows.
        double drawStep = NAN;       ///< The step of the random draws, in a murmur export.
    };

    int dimensions = 2;
    std::vector<Frame> frames;  ///< In order of time. A table with no frame column has one.
    std::size_t animals = 0;
    bool hasFrames = false;
    bool countsFrames = false;   ///< The times are frame numbers.
    bool followsAnimals = true;  ///< Animals can be matched from one frame to the next.
    bool isExport = false;
    Names header;
    Names speciesNames;
    /// The numbers in each of TableRequest::extraColumns, by line. A missing column's list is empty.
    std::vector<std::vector<double>> extras;
    Names animalNames;    ///< Indexed by Fix::animal; unnamed animals have no entry.
    std::string reading;  ///< Describes how a foreign table was read; empty for murmur's own.
};

struct NamedText {
    std::string name;
    std::string text;
};

/// Finds a column by name, ignoring case, spaces and a unit in brackets. An exact match is preferred.
std::optional<std::size_t> findColumn(const Names& header, const std::string& name);

/// Names the files for a message, as "a.csv" or "a.csv and 3 more".
std::string nameOf(const std::vector<NamedText>& files);

struct TableRequest {
    ColumnChoices columns;
    std::vector<RowChoice> only{};
    bool needsIds = true;  ///< If false, it is no error that the animals' identities are ambiguous.
    Names extraColumns{};  ///< Other columns to read numbers from, where the table has them.
};

/// Reads one table, or several that hold one animal each. Anything left out is reported to `notify`. If a
/// table is ambiguous, this throws an InputError that tells the user what to choose.
Table readTable(const std::vector<NamedText>& files, const TableRequest& request, const Notify& notify);

}  // namespace murmur
