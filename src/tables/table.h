#pragma once

// The one reader of tables of animals, for start files and for measuring.

#include "base/messages.h"
#include "tables/table_rows.h"

namespace murmur {

/// One animal in one frame.
struct Fix {
    std::uint32_t animal = 0;
    Point position{};
    Point velocity{NAN, NAN, NAN};
};

struct Table {
    static constexpr std::uint32_t kNone = ~0U;

    /// A fix, and what else its row says. The position of an animal that the tracker lost is NaN.
    struct Entry : Fix {
        std::uint32_t line = 0;
        std::uint32_t species = kNone;  ///< Among speciesNames.
        double rest = NAN;

        [[nodiscard]] bool isLost() const { return std::isnan(position[0] + position[1] + position[2]); }
    };
    struct Frame {
        std::string label;
        double time = 0;
        bool restarts = false;       ///< The run starts again here.
        std::vector<Entry> entries;  ///< In the order of their rows.
        double drawStep = NAN;       ///< In an export of murmur's.
    };

    int dimensions = 2;
    std::vector<Frame> frames;  ///< In order of time. A table without any has one.
    std::size_t animals = 0;
    bool hasFrames = false;
    bool countsFrames = false;   ///< Its times are frames' numbers.
    bool followsAnimals = true;  ///< It says which animal in one frame is which in the next.
    bool isExport = false;
    Names header;
    Names speciesNames;
    /// By TableRequest::extraColumns and then by line, the numbers there. It is empty for a column that is missing.
    std::vector<std::vector<double>> extras;
    Names animalNames;  ///< By Fix::animal, for those that have one.
    std::string reading;  ///< How a table that is not murmur's own was read; otherwise empty.
};

struct NamedText {
    std::string name;
    std::string text;
};

/// Letter case, spaces and a unit in brackets do not matter, unless two columns differ only so.
std::optional<std::size_t> findColumn(const Names& header, const std::string& name);

/// "a.csv", or "a.csv and 3 more".
std::string nameOf(const std::vector<NamedText>& files);

struct TableRequest {
    ColumnChoices columns;
    std::vector<RowChoice> only{};
    bool needsIds = true;  ///< Without it, a doubt about which animal is which stops nothing.
    Names extraColumns{};  ///< Other columns to read numbers from, where the table has them.
};

/// One table, or several that hold an animal each. `notify` hears of all that is left out. Where a table may
/// mean two things it throws InputError, which names the choice.
Table readTable(const std::vector<NamedText>& files, const TableRequest& request, const Notify& notify);

}  // namespace murmur
