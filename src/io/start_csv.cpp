#include "io/start_csv.h"

#include <cmath>
#include <unordered_set>

#include "base/text.h"
#include "io/table_rows.h"
#include "sim/flock.h"

namespace murmur {
namespace {

constexpr double kFarthest = 1e9;

Range rangeOf(std::size_t column, int dimensions) {
    const auto part = static_cast<int>(column) / dimensions;
    if (part < 2) return part == 0 ? Range{-kFarthest, kFarthest} : Range{-kFastest, kFastest};
    return {0, static_cast<int>(column) == 2 * dimensions ? kMostSpecies - 1.0 : ID_MASK};
}

class BoidReader {
public:
    explicit BoidReader(TableRows& rows)
        : rows_(rows), layout_(rows.layout()), names_(startColumnNames(layout_.dimensions)) {}

    StartTable read() {
        rows_.chooseLastFrame();
        while (rows_.next()) readRow();
        if (boids_ == 0 && lost_ > 0) throw InputError("no row has a whole position");
        StartTable table(layout_.dimensions, std::move(numbers_));
        table.header = layout_.header;
        return table;
    }

    /// What a reader of the table might not expect. Call it after read().
    [[nodiscard]] Names remarks() const {
        Names all;
        if (rows_.hasFrames() &&
            (layout_.isWide() || layout_.headings[layout_.frame.value_or(0)] != "step")) {
            const std::string which =
                layout_.frame ? fmt::format("the last {}, {},", printable(layout_.header[*layout_.frame]),
                                            printable(frameText_))
                              : "the last row";
            all.push_back(fmt::format("the table follows animals through time, so {} is the start: {}", which,
                                      counted(boids_, "boid")));
        }
        if (lost_ > 0)
            all.push_back(
                fmt::format("left out {} with no position in that frame", counted(lost_, "animal")));
        if (const std::string skipped = rows_.summariesSkipped(); !skipped.empty()) all.push_back(skipped);
        if (repeatedIds_ > 0) {
            all.push_back(
                fmt::format("{} repeats in {}, and each row is a boid; if the rows are moments, name the "
                            "column that numbers them 'frame'",
                            printable(layout_.header[layout_.id.value_or(0)]), counted(repeatedIds_, "row")));
        }
        if (hasSpeciesWords_)
            all.emplace_back("the species column holds words, which are not read; number the species from 0");
        const TableLayout::Place velocity = layout_.animals[0][layout_.dimensions];
        if (velocity && layout_.header[*velocity].find("/s)") != std::string::npos) {
            all.push_back(fmt::format("'{}' is read as units a step", printable(layout_.header[*velocity])));
        }
        return all;
    }

private:
    void readRow() {
        const CsvRecords& records = rows_.records();
        rows_.requireFieldsFit();
        if (layout_.animals.size() == 2 && (boids_ > 0 || std::ranges::count(layout_.headings, "id") > 0))
            throw tableOfBoxes();
        if (frameText_.empty()) frameText_ = records.field(layout_.frame);
        noteId(records.field(layout_.id));
        for (const std::vector<TableLayout::Place>& animal : layout_.animals) {
            if (rows_.isLost(animal)) {
                ++lost_;
                continue;
            }
            if (boids_ == kMostBoids) throw InputError("the limit is {} boids", withCommas(kMostBoids));
            ++boids_;
            for (std::size_t column = 0; column < animal.size(); ++column)
                numbers_.push_back(cell(records.field(animal[column]), column));
        }
    }

    void noteId(const std::string& id) {
        // Enough to recognise a trajectory by.
        constexpr std::size_t kMostIdsKept = 100'000;
        if (ids_.contains(id)) ++repeatedIds_;
        if (!id.empty() && ids_.size() < kMostIdsKept) ids_.insert(id);
    }

    double cell(const std::string& field, std::size_t column) {
        const bool isExtra = column + 2 >= names_.size();
        if (isExtra && !parseNumber(field)) {
            hasSpeciesWords_ = hasSpeciesWords_ || (names_[column] == "species" && !TableRows::isGap(field));
            return NAN;
        }
        const bool isLeftOut = field.empty() || (rows_.hasFrames() && TableRows::isGap(field));
        const std::optional<double> number = isLeftOut ? NAN : rows_.number(field);
        if (!number)
            throw InputError("{} must be a finite number, not '{}'", names_[column], printable(field));
        if (fitsStartColumn(*number, column, layout_.dimensions)) return *number;
        if (isLeftOut) throw InputError("{} is missing; every boid needs a position", names_[column]);
        const Range range = rangeOf(column, layout_.dimensions);
        throw InputError("{} must be from {} to {}, not {}", names_[column], range.low, range.high, *number);
    }

    TableRows& rows_;
    const TableLayout& layout_;
    Names names_;
    std::vector<double> numbers_;
    std::int64_t boids_ = 0;
    std::size_t lost_ = 0;
    std::string frameText_;
    std::unordered_set<std::string> ids_;
    std::size_t repeatedIds_ = 0;
    bool hasSpeciesWords_ = false;
};

}  // namespace

bool fitsStartColumn(double number, std::size_t column, int dimensions) {
    const Range range = rangeOf(column, dimensions);
    return std::isnan(number) ? static_cast<int>(column) >= dimensions
                              : number >= range.low && number <= range.high;
}

StartTable decodeStartTable(std::string bytes, const std::string& name, const Notify& notify) {
    const std::string text = decodeText(std::move(bytes));
    TableRows rows(findHeader(text, name));
    BoidReader reader(rows);
    std::optional<StartTable> table;
    rows.reportingOn(name, [&] { table = reader.read(); });
    for (const std::string& remark : reader.remarks()) notify(fmt::format("{}: {}", name, remark));
    return std::move(table).value();
}

std::string encodeStartTable(const StartTable& table) {
    std::string text = joined(startColumnNames(table.dimensions()), ",") + "\n";
    for (std::size_t i = 0; i < table.numbers().size(); ++i) {
        if (!std::isnan(table.numbers()[i])) text += fmt::format("{}", table.numbers()[i]);
        text += (i + 1) % table.columns() == 0 ? '\n' : ',';
    }
    return text;
}

}  // namespace murmur
