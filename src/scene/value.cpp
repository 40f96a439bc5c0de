#include "scene/value.h"

#include <fmt/format.h>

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

}  // namespace

std::string toToml(const Value& value) {
    Names items;
    const auto list = [&] { return "[" + joined(items) + "]"; };
    return std::visit(Overloaded{[](double number) { return numberToToml(number); },
                                 [](std::int64_t number) { return std::to_string(number); },
                                 [](bool flag) { return std::string(flag ? "true" : "false"); },
                                 [](const std::string& text) { return quoted(text); },
                                 [](const SharedRule& rule) { return quotedLines(rule.text()); },
                                 [&](const Vector& vector) {
                                     for (int i = 0; i < vector.size; ++i) {
                                         items.push_back(numberToToml(vector.numbers[i]));
                                     }
                                     return list();
                                 },
                                 [&](const Names& names) {
                                     for (const std::string& name : names) items.push_back(quoted(name));
                                     return list();
                                 }},
                      value);
}

}  // namespace murmur
