#include "tables/table_rows.h"

#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Returns the first field that starts with a letter, in lower case.
std::string firstWordIn(const Names& fields) {
    for (const std::string& field : fields) {
        if (!field.empty() &&
            (std::isalpha(static_cast<unsigned char>(field[0])) != 0 || (field[0] & 0x80) != 0))
            return lowercase(field.substr(0, field.find_last_not_of(":.") + 1));
    }
    return "";
}

}  // namespace

RowChoice RowChoice::of(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0)
        throw InputError("write COLUMN=VALUE, such as kind=sheep, not '{}'", printable(text));
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

TableRows::TableRows(const TableLayout& layout, const std::vector<RowChoice>& only)
    : layout_(layout), records_(layout.records), numbers_(records_.separator()) {
    for (const RowChoice& choice : only) {
        if (!layout.isPose || !choice.isOfBodyPart())
            wanted_[layout.columnNamed(choice.column)].push_back(lowercase(choice.value));
    }
}

bool TableRows::isGap(const std::string& field) {
    if (!field.empty() && std::isdigit(static_cast<unsigned char>(field.back())) != 0) return false;
    return isOneOf(lowercase(field),
                   {"", "nan", "-nan", "na", "n/a", "#n/a", "inf", "-inf", "null", "none", "-"});
}

std::string TableRows::label(const TableLayout::Columns& columns) const {
    std::string text;
    for (const std::size_t column : columns)
        text.append(text.empty() ? "" : "\t").append(records_.field(column));
    return text;
}

double TableRows::number(TableLayout::Column column) {
    const std::string& field = records_.field(column);
    if (!column || isGap(field)) return NAN;
    const std::optional<double> number = numbers_.parse(field, records_.line());
    if (number && std::abs(*number) <= kLargestMeasured) return *number;
    throw InputError("{} must be a number up to {}, or a gap such as NaN, not '{}'",
                     printable(layout_.header[*column]), kLargestMeasured, printable(field));
}

bool TableRows::isBlankOrComment() const {
    const Names& fields = records_.fields();
    if (std::ranges::all_of(fields, &std::string::empty)) return true;
    // A colour or a spreadsheet's "#N/A" starts with '#' as a comment does, but its row must be kept.
    const std::string& y = coordinateField(1);
    if (fields[0] == "#" && records_.separator() == ' ') return true;
    if (fields[0].starts_with('#') && (y.empty() || (fields[0].starts_with("# ") && !parseNumber(y))))
        return true;
    return !parseNumber(y) && std::ranges::equal(fields, layout_.header, {}, headingOf, headingOf);
}

/// Detects a row of units or longer names under the header, or a line of text such as a footnote.
bool TableRows::isNote() const {
    const Names& fields = records_.fields();
    const auto isNumber = [](const std::string& field) { return parseCsvNumber(field).has_value(); };
    if (hasDigit(coordinateField(1)) || std::ranges::any_of(fields, isNumber)) return false;
    const bool isOneText = std::ranges::count(fields, "") + 1 == std::ssize(fields);
    return isOneText || (sums_[0].rows == 0 && !hasDigit(label(layout_.frame)));
}

bool TableRows::isLast() const {
    for (CsvRecords rest = records_; rest.next();) {
        if (!std::ranges::all_of(rest.fields(), &std::string::empty)) return false;
    }
    return true;
}

/// Returns whether rows that start with this word appear in several frames, as an animal's do.
bool TableRows::recurs(const std::string& word) {
    const auto [entry, isNew] = recurs_.try_emplace(word, false);
    int found = 0;
    for (CsvRecords rows = layout_.records; isNew && !layout_.frame.empty() && !entry->second && rows.next();)
        entry->second =
            firstWordIn(rows.fields()) == word && hasDigit(rows.field(layout_.frame[0])) && ++found > 2;
    return entry->second;
}

/// An animal or a place may be called Somme or Max, so the word alone is not enough: the numbers must agree.
bool TableRows::isSummary(const Point& place) {
    const std::string word = firstWordIn(records_.fields());
    const bool isUnlabelled =
        word.empty() && !layout_.id.empty() && (label(layout_.id) + label(layout_.frame)).empty();
    if (word.empty() && !isUnlabelled) return false;
    const bool isTotal = isOneOf(word, {"total", "totals", "subtotal"}) || word.ends_with(" total") ||
                         word.starts_with("total ");
    const bool isSum =
        isTotal || isUnlabelled ||
        isOneOf(word, {"sum", "summe", "gesamt", "gesamtergebnis", "somme", "suma", "totale", "totaal"});
    const bool isMean =
        isOneOf(word, {"mean", "average", "avg", "mittelwert", "moyenne"}) || word.ends_with(" average");
    const bool isLeast = isOneOf(word, {"min", "minimum"}) && !recurs(word);
    const bool isMost = isOneOf(word, {"max", "maximum"}) && !recurs(word);
    const bool followsSummary = sums_[0].rows > 0 && sums_[1].rows == 0;
    if (word == "median" || (followsSummary && isOneOf(word, {"sd", "std", "stdev"}))) return true;
    if (!isSum && !isMean && !isLeast && !isMost && word != "count") {
        // Whatever its label, a last row that holds the exact sums of many others is their total.
        const auto isTotalOn = [&](int axis) {
            return std::abs(place[axis] - sums_[0].total[axis]) < 1e-6 * std::abs(place[axis]);
        };
        return sums_[0].rows > 3 && isTotalOn(0) && isTotalOn(1) && isLast();
    }
    const auto agrees = [&](const Sums& sums) {
        const auto agreesOn = [&](int axis) {
            const double wanted = isSum     ? sums.total[axis]
                                  : isMean  ? sums.total[axis] / sums.rows
                                  : isLeast ? sums.least[axis]
                                  : isMost  ? sums.most[axis]
                                            : sums.rows;
            const double rounding = place[axis] == std::round(place[axis]) && isMean ? 0.5 : 0.005;
            return std::isnan(place[axis]) ||
                   std::abs(place[axis] - wanted) <= rounding + 1e-3 * std::abs(wanted);
        };
        return sums.rows >= (isTotal ? 1 : 2) && agreesOn(0) && agreesOn(1);
    };
    if (std::ranges::any_of(sums_, agrees)) return true;
    if (isTotal && !recurs(word))
        throw InputError(
            "this row is called '{}', but it is not the total of those above it; remove it, or rename it if "
            "it is an animal",
            printable(word));
    return false;
}

bool TableRows::isChosen() const {
    return std::ranges::all_of(wanted_, [&](const auto& entry) {
        const std::string field = lowercase(records_.field(entry.first));
        return std::ranges::any_of(entry.second, [&](const std::string& value) {
            return value == field || (parseNumber(value) && parseNumber(value) == parseNumber(field));
        });
    });
}

bool TableRows::next() {
    while (records_.next()) {
        if (isBlankOrComment()) continue;
        if (isNote()) {
            skipped_.push_back(records_.line());
            continue;
        }
        const std::size_t fields = records_.fields().size();
        const std::size_t columns = layout_.header.size();
        if (records_.separator() == ' ' ? fields != columns
                                        : fields > columns && parseNumber(records_.fields().back()))
            throw InputError(
                "the row has {} fields and the header {}{}", fields, columns,
                records_.separator() == ',' ? "; with decimal commas, separate fields with semicolons" : "");
        const Point place{parseCsvNumber(coordinateField(0)).value_or(NAN),
                          parseCsvNumber(coordinateField(1)).value_or(NAN)};
        if (isSummary(place)) {
            skipped_.push_back(records_.line());
            sums_[1] = {};
            continue;
        }
        for (Sums& sums : sums_) {
            if (std::isnan(place[0] + place[1])) break;
            sums.rows += 1;
            for (int axis = 0; axis < 2; ++axis) {
                sums.total[axis] += place[axis];
                sums.least[axis] = std::min(sums.least[axis], place[axis]);
                sums.most[axis] = std::max(sums.most[axis], place[axis]);
            }
        }
        if (isChosen()) return true;
    }
    return false;
}

}  // namespace murmur
