#include "tables/csv_records.h"

#include <algorithm>

#include "base/text.h"

namespace murmur {
namespace {

bool isDigits(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

/// Returns whether `mark` splits the digits into thousands, as in "12,345,678".
bool isGrouped(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t lead = text.find(mark);
    if (lead < 1 || lead > 3 || text[0] == '0' || !isDigits(text.substr(0, lead))) return false;
    for (text.remove_prefix(lead); text.size() >= 4 && text[0] == mark && isDigits(text.substr(1, 3));)
        text.remove_prefix(4);
    return text.empty();
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// Converts Unicode digits, signs and spaces to ASCII, and the accountants' "(5)" and "5-" to "-5".
std::string withPlainCharacters(std::string text) {
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; })) {
        replaceAll(text, "\u2212", "-");
        for (const std::string_view space : {"\u00A0", "\u202F"}) replaceAll(text, space, " ");
        for (const char plain : std::string_view("+,-.0123456789"))
            replaceAll(text, std::string{'\xEF', '\xBC', static_cast<char>(plain + 0x60)}, {&plain, 1});
    }
    if (text.starts_with('(') && text.ends_with(')')) return "-" + text.substr(1, text.size() - 2);
    return text.ends_with('-') ? "-" + text.substr(0, text.size() - 1) : text;
}

}  // namespace

void CsvRecords::takeQuoted(std::string& field) {
    // A quote that never closes is just a character, or it would swallow the rest of the file.
    std::size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\""))
        close = rest_.find('"', close + 2);
    if (close == std::string_view::npos) return;
    field = rest_.substr(1, close - 1);
    nextLine_ += std::ranges::count(field, '\n');
    rest_.remove_prefix(close + 1);
}

bool CsvRecords::next() {
    if (rest_.empty()) return false;
    line_ = nextLine_++;
    fields_.clear();
    const bool isSpaced = separator_ == ' ';
    const auto separates = [&](char letter) { return letter == separator_ || (isSpaced && letter == '\t'); };
    const auto ends = [&](char letter) { return separates(letter) || letter == '\n' || letter == '\r'; };
    for (char ender = separator_; separates(ender);) {
        std::string field;
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (rest_.starts_with('"')) takeQuoted(field);
        const auto length = static_cast<std::size_t>(std::ranges::find_if(rest_, ends) - rest_.begin());
        field += rest_.substr(0, length);
        if (!isSpaced || !field.empty()) fields_.emplace_back(trimmed(field));
        ender = length < rest_.size() ? rest_[length] : '\n';
        rest_.remove_prefix(std::min(length + 1, rest_.size()));
        if (ender == '\r' && rest_.starts_with('\n')) rest_.remove_prefix(1);
    }
    return true;
}

const std::string& CsvRecords::field(std::optional<std::size_t> column) const {
    static const std::string kNothing;
    return column && *column < fields_.size() ? fields_[*column] : kNothing;
}

std::optional<double> CsvNumbers::parse(const std::string& field, std::size_t line) {
    if (field.size() > 100) return std::nullopt;
    std::string text = withPlainCharacters(field);
    const std::size_t last = text.find_last_of(".,");
    const bool allGroups = last != std::string::npos && isGrouped(text, text[last]);
    const bool hasDecimals = last != std::string::npos && (!allGroups || text.find(text[last]) == last);
    std::string whole = text.substr(0, hasDecimals ? last : text.size());
    for (const char mark : {',', '.', ' ', '\''}) {
        if (isGrouped(whole, mark) && (!hasDecimals || mark != text[last])) std::erase(whole, mark);
    }
    const std::optional<double> number =
        parseNumber(hasDecimals ? whole + "." + text.substr(last + 1) : whole);
    if (number && hasDecimals) {
        Mark& mark = text[last] == ',' ? comma_ : point_;
        mark.surelyDecimal = mark.surelyDecimal || !allGroups;
        if (allGroups && !mark.first) mark.first = Ambiguity{field, line};
    }
    return number;
}

std::optional<CsvNumbers::Ambiguity> CsvNumbers::ambiguity() const {
    if (comma_.first && (point_.surelyDecimal || !(comma_.surelyDecimal || commaIsDefault_)))
        return comma_.first;
    if (comma_.surelyDecimal || comma_.first) return point_.first;
    return std::nullopt;
}

std::optional<double> parseCsvNumber(const std::string& field) {
    return CsvNumbers(';').parse(field, 0);
}

std::string csvField(std::string_view text) {
    std::string field(text);
    if (field.find_first_of("=+-@") == 0 && !parseNumber(text)) field.insert(0, "'");
    if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
    replaceAll(field, "\"", "\"\"");
    return '"' + field + '"';
}

}  // namespace murmur
