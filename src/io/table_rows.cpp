#include "io/table_rows.h"

#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isOneOf(std::string_view word, Words words) {
    return std::ranges::count(words, word) > 0;
}

/// The cell in lower case, if it starts with a letter.
std::string wordIn(const std::string& field) {
    if (field.empty() || std::isalpha(static_cast<unsigned char>(field[0])) == 0) return "";
    return lowercase(field.substr(0, field.find_last_not_of(":.") + 1));
}

bool namesTotal(const std::string& field) {
    const std::string word = wordIn(field);
    return isOneOf(word, {"total", "totals", "subtotal", "totale", "totaal", "sum", "summe", "gesamt",
                          "gesamtergebnis", "somme", "suma"}) ||
           word.ends_with(" total") || word.starts_with("total ");
}

bool namesStatistic(const std::string& field) {
    return isOneOf(wordIn(field), {"mean", "average", "avg", "median", "count", "sd", "std", "stdev",
                                   "minimum", "maximum", "mittelwert", "moyenne"});
}

/// Follows the order of a table's rows, to tell a run that was restarted from one that was sorted by animal.
class RowOrder {
public:
    /// Returns whether the row begins a stretch of one frame.
    bool add(const FrameLabel& frame, std::optional<double> id) {
        const bool idFallsBack = id && id_ && *id <= *id_;
        const bool begins = rows_ == 0 || idFallsBack || (frame != frame_ && frame_ != FrameLabel());
        if (rows_ == 0) firstId_ = id;
        if (begins && rows_ > 0) {
            isByFrame_ = isByFrame_ && (id ? id == firstId_ : rows_ > 1);
            if (frame < frame_) ++falls_;
            if (frame_ < frame) ++rises_;
            if (frame == frame_) ++repeats_;
        }
        rows_ = begins ? 1 : rows_ + 1;
        frame_ = frame;
        id_ = id;
        return begins;
    }

    /// Whole frames follow one another, and their numbers do not just run up or down.
    [[nodiscard]] bool showsRestart(bool countsSteps) const {
        const bool isReversed = rises_ == 0 && repeats_ == 0 && falls_ > 1;
        return isByFrame_ && !isReversed && (falls_ > 0 || (countsSteps && repeats_ > 0));
    }

private:
    FrameLabel frame_;
    std::optional<double> id_;
    std::optional<double> firstId_;
    std::size_t rows_ = 0;  ///< In the present stretch.
    bool isByFrame_ = true;
    std::size_t rises_ = 0;
    std::size_t repeats_ = 0;
    std::size_t falls_ = 0;
};

}  // namespace

TableRows::TableRows(TableStart start)
    : records_(std::move(start.records)), layout_(std::move(start.layout)), numbers_(records_.separator()) {}

bool TableRows::isGap(const std::string& field) {
    if (!field.empty() && std::isdigit(static_cast<unsigned char>(field.back())) != 0) return false;
    return isOneOf(lowercase(field),
                   {"", "nan", "-nan", "na", "n/a", "#n/a", "inf", "-inf", "null", "none", "-"});
}

bool TableRows::isLost(const std::vector<TableLayout::Place>& animal) const {
    const auto isMissing = [&](TableLayout::Place place) { return isGap(records_.field(place)); };
    return hasFrames() && std::any_of(animal.begin(), animal.begin() + layout_.dimensions, isMissing);
}

void TableRows::requireFieldsFit() const {
    const Names& fields = records_.fields();
    if (records_.separator() != ',' || fields.size() <= layout_.header.size() || !parseNumber(fields.back()))
        return;
    throw InputError(
        "the row has {} fields and the header {}; with decimal commas, separate fields with semicolons",
        fields.size(), layout_.header.size());
}

void TableRows::reportingOn(const std::string& name, const std::function<void()>& read) const {
    try {
        read();
    } catch (const InputError& error) {
        throw InputError("{}:{}: {}", name, records_.line(), error.what());
    }
    if (const auto doubt = numbers_.doubt()) {
        throw InputError(
            "{}:{}: '{}' is ambiguous: its mark may be a decimal one or a thousands one. Save the file with "
            "one kind of decimal mark and no thousands marks",
            name, doubt->line, doubt->field);
    }
}

std::string TableRows::summariesSkipped() const {
    if (summaryLines_.empty()) return "";
    return fmt::format("skipped {} of totals or means, from line {}", counted(summaryLines_.size(), "row"),
                       summaryLines_[0]);
}

bool TableRows::isFiller() const {
    const Names& fields = records_.fields();
    const std::string& x = records_.field(layout_.animals[0][0]);
    const std::string& y = records_.field(layout_.animals[0][1]);
    // A colour or a spreadsheet's "#N/A" starts with the same mark as a comment, and its row must not vanish.
    const bool isComment =
        fields[0].starts_with('#') && (y.empty() || (fields[0].starts_with("# ") && !parseNumber(y)));
    // Trackers put longer names and units under the header.
    const bool hasDigit = (x + y).find_first_of("0123456789") != std::string::npos;
    const bool isSubheading = rowsSeen_ == 0 && !hasDigit && !isGap(x) && !isGap(y) && hasFrames();
    return isComment || isSubheading || std::ranges::all_of(fields, &std::string::empty) ||
           (!wordIn(x).empty() && headingsOf(fields) == layout_.headings);
}

bool TableRows::isSummary() const {
    constexpr int kMostRowsOfStatistics = 8;
    if (rowsSeen_ == 0) return false;
    if (std::ranges::any_of(records_.fields(), namesTotal)) return true;
    if (!namesStatistic(records_.fields()[0])) return false;
    // A boid may be called "average", but a row of means comes after all the boids.
    CsvRecords later = records_;
    for (int rows = 0; later.next(); ++rows) {
        const std::string& label = later.fields()[0];
        const bool belongs = label.empty() || namesTotal(label) || namesStatistic(label) ||
                             isOneOf(wordIn(label), {"min", "max"});
        if (!belongs || rows == kMostRowsOfStatistics) return false;
    }
    return true;
}

bool TableRows::nextOfAnyFrame() {
    for (bool followsSummary = false; records_.next();) {
        if (isFiller()) continue;
        followsSummary =
            isSummary() || (followsSummary && isOneOf(wordIn(records_.fields()[0]), {"min", "max"}));
        if (followsSummary) {
            if (summaryLines_.empty() || summaryLines_.back() < records_.line())
                summaryLines_.push_back(records_.line());
            continue;
        }
        ++rowsSeen_;
        // A blank cell, as under a merged one, goes with the row above.
        if (const std::string& label = records_.field(layout_.frame); !label.empty()) {
            const std::optional<double> value = number(label);
            frame_ = value ? FrameLabel(*value) : FrameLabel(label);
        } else if (!layout_.frame && layout_.isWide()) {
            frame_ = static_cast<double>(records_.line());
        }
        return true;
    }
    return false;
}

bool TableRows::next() {
    while (nextOfAnyFrame()) {
        if (!chosen_ || frame_ == *chosen_) return true;
    }
    return false;
}

bool TableRows::holdsPosition() {
    bool holds = false;
    for (const std::vector<TableLayout::Place>& animal : layout_.animals) {
        holds = holds || !isLost(animal);
        // Any frame can settle which mark is the decimal one.
        for (int axis = 0; axis < 2; ++axis) number(records_.field(animal[axis]));
    }
    return holds;
}

void TableRows::chooseLastFrame() {
    if (!hasFrames()) return;
    struct Stretch {
        FrameLabel frame;
        CsvRecords::Bookmark start;
    };
    Stretch last;
    Stretch highest;
    CsvRecords::Bookmark top;
    RowOrder order;
    bool allNumbered = true;
    while (nextOfAnyFrame()) {
        if (top.line == 0) top = last.start = highest.start = records_.bookmark();
        if (!holdsPosition()) continue;
        if (order.add(frame_, parseNumber(records_.field(layout_.id)))) last.start = records_.bookmark();
        last.frame = frame_;
        if (highest.frame < frame_) highest = last;
        if (highest.frame.index() != frame_.index() ||
            (!allNumbered && std::holds_alternative<double>(frame_))) {
            throw InputError("the frames must all be numbers, or all be text; this one is '{}'",
                             printable(records_.field(layout_.frame)));
        }
        allNumbered = allNumbered && !std::holds_alternative<std::string>(frame_);
    }
    if (top.line == 0) return;
    Stretch chosen = {last.frame, top};
    if (allNumbered)
        chosen =
            order.showsRestart(layout_.frame && layout_.headings[*layout_.frame] == "step") ? last : highest;
    chosen_ = frame_ = chosen.frame;
    records_.returnTo(chosen.start);
}

}  // namespace murmur
