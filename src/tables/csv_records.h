#pragma once

#include <optional>
#include <string>
#include <vector>

namespace murmur {

/// Splits CSV text into records. Fields lose their quotes and padding; lines may end in any way.
/// A space as the separator stands for any run of spaces and tabs.
class CsvRecords {
public:
    CsvRecords(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// False at the end.
    bool next();
    [[nodiscard]] const std::vector<std::string>& fields() const { return fields_; }
    /// Where the present record starts, from 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] char separator() const { return separator_; }
    /// Empty if the record is too short.
    [[nodiscard]] const std::string& field(std::optional<std::size_t> place) const;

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
    explicit CsvNumbers(char separator) : commaIsUsual_(separator == ';') {}

    std::optional<double> parse(const std::string& field, std::size_t line);

    struct Doubt {
        std::string field;
        std::size_t line;
    };
    /// The first such number that the rest of the file does not settle.
    [[nodiscard]] std::optional<Doubt> doubt() const;

private:
    struct Mark {
        bool surelyDecimal = false;
        std::optional<Doubt> first;
    };

    bool commaIsUsual_;
    Mark point_;
    Mark comma_;
};

/// Quoted if need be, and with an apostrophe in front of what a spreadsheet would run as a formula.
std::string csvField(std::string_view text);

}  // namespace murmur
