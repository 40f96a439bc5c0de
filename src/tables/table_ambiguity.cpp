#include "tables/table_ambiguity.h"

#include <unordered_set>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr std::size_t kMaxColumnsChecked = 64;

/// The values of a column, or of several together.
struct ColumnValues {
    std::string name;
    DistinctTexts values;
    std::vector<std::uint32_t> byRow;

    [[nodiscard]] std::size_t distinct() const { return values.texts.size(); }
    [[nodiscard]] bool repeats() const { return distinct() >= 2 && 2 * distinct() <= byRow.size(); }
    /// Returns whether it looks like one animal's clock. Only the name distinguishes that from a row number.
    [[nodiscard]] bool risesAsTime() const {
        const auto isInName = [&](const char* word) {
            return lowercase(name).find(word) != std::string::npos;
        };
        return std::ranges::any_of(std::array{"time", "frame", "slice"}, isInName) && distinct() > 4 &&
               distinct() == byRow.size() && hasNumbers() &&
               std::ranges::is_sorted(values.texts, {}, parseCsvNumber);
    }
    [[nodiscard]] bool hasNumbers() const { return std::ranges::all_of(values.texts, hasDigit); }
};

/// Returns whether the two columns together identify at least 95% of the rows uniquely.
bool identifyRows(const ColumnValues& first, const ColumnValues& second) {
    const std::size_t rows = first.byRow.size();
    if (20 * first.distinct() * second.distinct() < 19 * rows) return false;
    std::unordered_set<std::uint64_t> pairs;
    for (std::size_t row = 0; row < rows; ++row)
        pairs.insert(std::uint64_t{first.byRow[row]} << 32 | second.byRow[row]);
    return 20 * pairs.size() >= 19 * rows;
}

/// Returns whether the rows with one value lie much nearer to the rows with the next value than to each
/// other. That is true of frames, because animals move little from one to the next.
bool movesAsFrames(const ColumnValues& column, const std::vector<Point>& positions) {
    constexpr std::size_t kMaxFrames = 8;
    constexpr std::size_t kMaxCompared = 50;
    std::map<double, std::vector<Point>> frames;
    for (std::size_t row = 0; row < positions.size(); ++row) {
        const std::uint32_t value = column.byRow[row];
        if (!std::isnan(positions[row][0] + positions[row][1]))
            frames[parseNumber(column.values.texts[value]).value_or(value)].push_back(positions[row]);
    }
    const auto nearest = [](const Point& place, const std::vector<Point>& others) {
        double least = HUGE_VAL;
        for (const Point& other : others) {
            if (&other != &place)
                least = std::min(least, std::hypot(other[0] - place[0], other[1] - place[1]));
        }
        return least;
    };
    double moves = 0;
    double spacings = 0;
    const std::vector<Point>* before = nullptr;
    for (std::size_t compared = 0; const auto& [value, now] : frames) {
        for (std::size_t index = 0;
             before != nullptr && now.size() > 1 && index < std::min(now.size(), kMaxCompared); ++index) {
            moves += nearest(now[index], *before);
            spacings += nearest(now[index], now);
        }
        before = &now;
        if (++compared == kMaxFrames) break;
    }
    return 3 * moves < spacings;
}

/// Reads the table a second time, to compare its unused columns with the frames and ids.
class AmbiguityChecker {
public:
    explicit AmbiguityChecker(const TableFindings& found) : found_(found), choices_(found.request.columns) {
        const TableLayout& layout = found.layout;
        unused_.resize(std::min(layout.unused.size(), kMaxColumnsChecked));
        for (TableRows rows(layout, found.request.only); rows.next();) {
            const auto add = [](ColumnValues& column, const std::string& text) {
                column.byRow.push_back(column.values.indexOf(text));
            };
            add(frames_, rows.label(layout.frame));
            add(known_, rows.label(layout.frame) + "\n" + rows.label(layout.id));
            for (std::size_t index = 0; index < unused_.size(); ++index)
                add(unused_[index], rows.records().field(layout.unused[index]));
            positions_.push_back(
                {rows.number(layout.animals[0].position[0]), rows.number(layout.animals[0].position[1])});
        }
        for (std::size_t index = 0; index < unused_.size(); ++index)
            unused_[index].name = printable(layout.header[layout.unused[index]]);
    }

    void refuseSharedNames() const {
        const TableLayout& layout = found_.layout;
        const ColumnValues* best = nullptr;
        for (const ColumnValues& column : unused_) {
            if (identifyRows(known_, column) && (best == nullptr || column.distinct() < best->distinct()))
                best = &column;
        }
        const bool isRare = 2 * found_.rowsSharingAName <= found_.rows;
        if (isRare && (best == nullptr || 4 * best->distinct() > found_.rowsSharingAName)) return;
        if (layout.id.empty())
            throw InputError(
                "frames repeat, so a row's points may be the corners of boxes or the parts of one animal. "
                "Choose one point, as {}",
                choices_.advice("x=NAME,y=NAME"));
        const std::string id = printable(layout.header[layout.id[0]]);
        if (layout.frame.empty())
            throw InputError(
                "{} repeats, but no column is known to number the frames. Name it, as {}; or if each row is "
                "an animal, give {}",
                id, choices_.advice("frame=" + (best != nullptr ? best->name : "NAME")),
                choices_.advice("id="));
        if (best == nullptr || !best->repeats())
            throw InputError(
                "{} repeats within frames, so it does not tell the animals apart. Name the column that does, "
                "as {}, or give {}",
                id, choices_.advice("id=NAME"), choices_.advice("id="));
        throw InputError(
            "{} repeats within frames, in rows that differ in {}. If those are different animals, give {}; "
            "if that is part of the time, {}{}",
            id, best->name, choices_.advice(fmt::format("id={}+{}", id, best->name)),
            choices_.advice(fmt::format("time={}+{}", printable(layout.header[layout.frame[0]]), best->name)),
            found_.request.needsIds ? fmt::format("; or choose some, as --only \"{}={}\"", best->name,
                                                  printable(best->values.texts[0]))
                                    : "");
    }

    void refuseHiddenFrames() const {
        const ColumnValues* frames = nullptr;
        for (const ColumnValues& column : unused_) {
            if (frames == nullptr && column.repeats() && column.hasNumbers() &&
                movesAsFrames(column, positions_))
                frames = &column;
        }
        for (const ColumnValues& first : unused_) {
            for (const ColumnValues& second : unused_) {
                if (&first == &second || !first.repeats() || !second.repeats() ||
                    (frames != nullptr && frames != &first))
                    continue;
                // Two columns that fill a grid are frames and animals, however far the animals move.
                const bool fillsGrid = first.hasNumbers() && first.distinct() >= second.distinct() &&
                                       found_.rows >= 12 &&
                                       4 * found_.rows >= 3 * first.distinct() * second.distinct();
                if ((frames != nullptr || fillsGrid) && identifyRows(first, second))
                    refuseFrames(first, ",id=" + second.name);
            }
        }
        if (frames != nullptr) refuseFrames(*frames, "");
        for (const ColumnValues& column : unused_) {
            if (!column.risesAsTime()) continue;
            throw InputError(
                "{} rises from row to row. If the rows follow one animal through time, give {}; if each is "
                "an animal of its own, {}",
                column.name, choices_.advice("time=" + column.name), choices_.advice("frame="));
        }
    }

    void refuseHiddenIds() const {
        for (const ColumnValues& column : unused_) {
            if (!column.repeats() || !identifyRows(frames_, column)) continue;
            throw InputError(
                "{} repeats from frame to frame as animals would. If it names them, give {}; if they go by "
                "the order of each frame's rows, {}",
                column.name, choices_.advice("id=" + column.name), choices_.advice("id="));
        }
    }

private:
    [[noreturn]] void refuseFrames(const ColumnValues& frames, const std::string& more) const {
        throw InputError(
            "{} repeats as frames would. If it numbers them, give {}; if each row is an animal of its own, "
            "{}",
            frames.name, choices_.advice("frame=" + frames.name + more), choices_.advice("frame="));
    }

    const TableFindings& found_;
    const ColumnChoices& choices_;
    ColumnValues frames_;
    ColumnValues known_;  ///< The frame and the id together.
    std::vector<ColumnValues> unused_;
    std::vector<Point> positions_;
};

}  // namespace

GroupingColumns::GroupingColumns(const TableLayout& layout, const std::vector<RowChoice>& only)
    : layout_(layout) {
    for (const char* kind : {"species", "kind", "type", "breed", "trial", "ignore", "bodypart", "keypoint"}) {
        const auto found = std::ranges::find(layout.header, kind, headingOf);
        const auto isChosen = [&](const RowChoice& choice) { return headingOf(choice.column) == kind; };
        if (found != layout.header.end() && std::ranges::none_of(only, isChosen))
            kinds_[found - layout.header.begin()];
    }
}

void GroupingColumns::note(const CsvRecords& row) {
    for (auto& [place, values] : kinds_) {
        if (values.texts.size() < 2) values.indexOf(row.field(place));
    }
}

void GroupingColumns::report(const Notify& notify) const {
    for (const auto& [place, values] : kinds_) {
        if (values.texts.size() < 2) continue;
        notify(fmt::format("the rows differ in {0}, and all are measured together; choose some as {0}={1}",
                           printable(layout_.header[place]), printable(values.texts[0])));
    }
}

void refuseAmbiguousTable(const TableFindings& found) {
    const TableLayout& layout = found.layout;
    const ColumnChoices& choices = found.request.columns;
    const Table& table = found.table;
    const bool sharesNames = found.rowsSharingAName > 0 && (table.hasFrames || !choices.has("frame"));
    const bool hasCandidates = !layout.unused.empty() && layout.animals.size() <= 1;
    const bool mayHideFrames = hasCandidates && !table.hasFrames && !choices.has("frame");
    // A column of ids that never repeat only numbers the rows.
    const bool lacksIds = found.names == 0 || found.names == found.rows;
    // One animal's rows after another's look like runs that start again.
    const bool mayBeInBlocks =
        layout.id.empty() && std::ranges::any_of(table.frames, &Table::Frame::restarts);
    const bool mayHideIds = hasCandidates && table.frames.size() > 1 && !choices.has("id") &&
                            (mayBeInBlocks || (lacksIds && found.request.needsIds));
    if (!sharesNames && !mayHideFrames && !mayHideIds) return;

    const AmbiguityChecker checker(found);
    if (sharesNames) checker.refuseSharedNames();
    if (mayHideFrames) checker.refuseHiddenFrames();
    if (mayHideIds) checker.refuseHiddenIds();
}

}  // namespace murmur
