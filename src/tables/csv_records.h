#pragma once

#include <optional>
#include <string>
#include <vector>

namespace murmur {

/// Splits CSV text into records, and strips quotes and padding from fields. Any line ending is accepted. A
/// space as the separator stands for any run of spaces and tabs.
class CsvRecords {
public:
    CsvRecords(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Moves to the next record, or returns false at the end.
    bool next();
    [[nodiscard]] const std::vector<std::string>& fields() const { return fields_; }
    /// Returns the line on which the current record starts, counted from 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] char separator() const { return separator_; }
    /// Returns an empty string if there is no column, or the record is too short.
    [[nodiscard]] const std::string& field(std::optional<std::size_t> column) const;

private:
    void takeQuoted(std::string& field);

    std::string_view rest_;
    char separator_;
    std::vector<std::string> fields_;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 1;
};

/// Reads numbers as spreadsheets write them, with either decimal mark, and remembers any that could
/// also be a whole number with a thousands mark.
class CsvNumbers {
public:
    explicit CsvNumbers(char separator) : commaIsDefault_(separator == ';') {}

    std::optional<double> parse(const std::string& field, std::size_t line);

    struct Ambiguity {
        std::string field;
        std::size_t line;
    };
    /// Returns the first such number whose meaning the rest of the file does not settle.
    [[nodiscard]] std::optional<Ambiguity> ambiguity() const;

private:
    struct Mark {
        bool surelyDecimal = false;
        std::optional<Ambiguity> first;
    };

    bool commaIsDefault_;
    Mark point_;
    Mark comma_;
};

/// Parses a single number as CsvNumbers does, without checking for ambiguity.
std::optional<double> parseCsvNumber(const std::string& field);

/// Quotes a field if necessary, and prefixes an apostrophe if a spreadsheet would run it as a formula.
std::string csvField(std::string_view text);

}  // namespace murmur
