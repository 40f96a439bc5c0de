#include "scene/value.h"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "base/overloaded.h"
#include "base/text.h"

namespace murmur {
namespace {

std::string numberToToml(double number) {
    return fmt::format("{}", number + 0.0);
}

std::string quoted(const std::string& text) {
    std::string out = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
            out += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            if (letter == '"' || letter == '\\') out += '\\';
            out += letter;
        }
    }
    return out + '"';
}

/// Quotes text as a multi-line literal string, which keeps it as written, wherever TOML allows that.
std::string quotedLines(std::string_view text) {
    const auto isControl = [](unsigned char letter) {
        return (letter < ' ' && letter != '\n' && letter != '\t') || letter == '\x7F';
    };
    if (!text.ends_with('\n') || text.find("'''") != std::string_view::npos ||
        std::ranges::any_of(text, isControl))
        return quoted(std::string(text));
    return fmt::format("'''\n{}'''", text);
}

std::string listToToml(std::span<const double> numbers, std::span<const std::size_t> shape) {
    const std::size_t each = shape.size() > 1 ? numbers.size() / shape[0] : 1;
    Names items;
    for (std::size_t first = 0; first < numbers.size(); first += each) {
        items.push_back(shape.size() > 1 ? listToToml(numbers.subspan(first, each), shape.subspan(1))
                                         : numberToToml(numbers[first]));
    }
    return "[" + joined(items) + "]";
}

}  // namespace

std::vector<double> numbersIn(const Value& value) {
    if (const auto* list = std::get_if<NumberList>(&value)) return list->numbers;
    if (const auto* vector = std::get_if<Vector>(&value))
        return {vector->numbers.begin(), vector->numbers.begin() + vector->size};
    if (const auto* flag = std::get_if<bool>(&value)) return {*flag ? 1.0 : 0.0};
    if (const std::optional<double> number = asNumber(value)) return {*number};
    return {};
}

std::string toToml(const Value& value) {
    return std::visit(Overloaded{[](double number) { return numberToToml(number); },
                                 [](std::int64_t number) { return std::to_string(number); },
                                 [](bool flag) { return std::string(flag ? "true" : "false"); },
                                 [](const std::string& text) { return quoted(text); },
                                 [](const SharedRule& rule) { return quotedLines(rule.text()); },
                                 [&](const Vector& /*vector*/) { return listToToml(numbersIn(value), {}); },
                                 [](const NumberList& list) { return listToToml(list.numbers, list.shape); },
                                 [](Names names) {
                                     for (std::string& name : names) name = quoted(std::as_const(name));
                                     return "[" + joined(names) + "]";
                                 }},
                      value);
}

}  // namespace murmur
