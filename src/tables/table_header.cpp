#include "tables/table_layout.h"

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr std::size_t kMaxTitleRows = 1000;

/// DeepLabCut names the body parts in one row and the axes in the next. This builds a single header, in which
/// the columns of the wanted part are "x1", "y1", "x2" and so on.
Names poseHeader(const Names& parts, const Names& axes, const std::string& wanted) {
    Names header(std::min(parts.size(), axes.size()));
    header[0] = "frame";
    int animals = 0;
    for (std::size_t column = 1; column < header.size(); ++column) {
        if (lowercase(parts[column]) != lowercase(wanted)) continue;
        if (lowercase(axes[column]) == "x") ++animals;
        header[column] = fmt::format("{}{}", axes[column], animals);
    }
    if (animals > 0) return header;
    throw InputError("there is no body part '{}'; did you mean '{}'?", printable(wanted),
                     printable(nearestWord(wanted, parts)));
}

/// Builds a header from space-separated words, dropping "#" and joining each unit to the name before it.
Names spacedHeader(const Names& words) {
    Names header;
    for (const std::string& word : words) {
        if (word.find_first_of("([") == 0 && !header.empty()) {
            header.back() += " " + word;
        } else if (word != "#") {
            header.push_back(word);
        }
    }
    return header;
}

/// If columns are chosen by number, there may be no header. The data starts where column `x` is a number.
std::optional<TableLayout> layoutByNumbers(std::string_view text, char separator, std::size_t x) {
    CsvRecords before(text, separator);
    for (CsvRecords records = before; records.next() && records.line() <= kMaxTitleRows; before = records) {
        if (records.fields().size() < 2 || !parseCsvNumber(records.field(x))) continue;
        Names header = separator == ' ' ? spacedHeader(before.fields()) : before.fields();
        if (header.size() == records.fields().size()) return TableLayout{before, header};
        header.clear();
        while (header.size() < records.fields().size())
            header.push_back(fmt::format("column {}", header.size() + 1));
        return TableLayout{before, header};
    }
    return std::nullopt;
}

bool fitsRowBelow(const Names& header, CsvRecords records) {
    while (records.next() && records.line() <= kMaxTitleRows) {
        if (!records.field(0).starts_with('#')) return records.fields().size() == header.size();
    }
    return records.separator() == ' ';
}

/// Finds the first header row, using this separator. For a pose table, `remark` names the body part read.
std::optional<TableLayout> headerWith(std::string_view text, char separator, const ColumnChoices& choices,
                                      const std::string& bodyPart, std::string& remark) {
    const auto x = choices.byRole.find(choices.has("lon") ? "lon" : "x");
    const double number = x == choices.byRole.end() ? 0 : parseNumber(x->second).value_or(0);
    if (number >= 1 && number < 1e6)
        return layoutByNumbers(text, separator, static_cast<std::size_t>(number) - 1);
    Names parts;
    for (CsvRecords records(text, separator); records.next() && records.line() <= kMaxTitleRows;) {
        Names header = records.fields();
        // A header in a comment has spaces between its names, whatever separates the fields below it.
        const bool isComment = header.size() == 1 && header[0].starts_with('#');
        if (CsvRecords words(records.field(0), ' '); isComment && words.next()) header = words.fields();
        if (isComment || separator == ' ') header = spacedHeader(header);
        if (header.size() < 2) continue;
        if (lowercase(header[0]) == "bodyparts") parts = header;
        if (lowercase(header[0]) == "coords" && !parts.empty()) {
            const std::string& part = bodyPart.empty() ? parts[1] : bodyPart;
            header = poseHeader(parts, header, part);
            remark = fmt::format(" of the body part '{}'", printable(part));
        }
        // R gives no name to the column in which it numbers the rows.
        if (CsvRecords below = records; (separator == ' ' || separator == '\t') && below.next() &&
                                        below.fields().size() == header.size() + 1 && below.field(0) == "1" &&
                                        !isComment)
            header.insert(header.begin(), "");
        // A title can contain the words x and y, but its number of fields differs from that of the row below.
        const bool isTitle = (isComment || separator == ' ') && !fitsRowBelow(header, records);
        if (!isTitle && namesPositions({records, header}, choices)) return TableLayout{records, header};
    }
    return std::nullopt;
}

[[noreturn]] void refuseMissingHeader(std::string_view text, const std::string& name,
                                      const ColumnChoices& choices) {
    if (text.find('\0') != std::string_view::npos)
        throw InputError(
            "{}: this seems to be binary, as a workbook, an array or an archive is; save it as CSV", name);
    CsvRecords widest(text, ',');
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        if (separator == ' ' && widest.fields().size() > 1) break;
        for (CsvRecords records(text, separator); records.next() && records.line() <= kMaxTitleRows;) {
            if (records.fields().size() > widest.fields().size()) widest = records;
        }
    }
    if (widest.fields().empty())
        throw InputError("{}:1: the file is empty; start with a header row such as x,y,vx,vy", name);
    const bool isChosen = choices.has("x") || choices.has("lon");
    throw InputError(
        "{}:{}: no header row names the {} x and y; this row is '{}'. Choose them by name, or by number from "
        "1, as {}",
        name, widest.line(), isChosen ? "columns that were chosen for" : "columns",
        printable(joined(widest.fields()), 200), choices.advice("x=NAME,y=NAME"));
}

}  // namespace

TableLayout findLayout(std::string_view text, const std::string& name, const ColumnChoices& choices,
                       const std::string& bodyPart) {
    std::optional<TableLayout> best;
    std::string remark;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        if (separator == ' ' && best) break;
        auto found = at(name, [&] { return headerWith(text, separator, choices, bodyPart, remark); });
        if (found && (!best || found->records.line() < best->records.line())) best = std::move(found);
    }
    if (!best) refuseMissingHeader(text, name, choices);
    TableLayout layout = at(fmt::format("{}:{}", name, std::max<std::size_t>(best->records.line(), 1)),
                            [&] { return withRoles(*best, choices); });
    layout.isPose = !remark.empty();
    layout.reading += remark;
    return layout;
}

}  // namespace murmur
