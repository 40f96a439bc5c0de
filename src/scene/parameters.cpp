#include "scene/parameters.h"

#include <charconv>
#include <cmath>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "scene/attachment.h"
#include "scene/model.h"

namespace murmur {
namespace {

constexpr std::size_t kLongestName = 40;
constexpr std::size_t kLongestPath = 4096;
constexpr std::size_t kMaxLetters = 1000;

Parameter describe(Value initial, const char* help, const char* unit = "", Range allowed = {},
                   Range slider = {}) {
    Parameter parameter;
    parameter.initial = std::move(initial);
    parameter.help = help;
    parameter.unit = unit;
    parameter.allowed = allowed;
    parameter.slider = slider;
    return parameter;
}

Parameter describeNumber(double initial, Range allowed, Range slider, const char* unit, const char* help) {
    return describe(initial, help, unit, allowed, slider);
}

Parameter describeInteger(std::int64_t initial, Range allowed, Range slider, const char* unit,
                          const char* help) {
    return describe(initial, help, unit, allowed, slider);
}

Parameter describeVector(Vector initial, Range allowed, const char* unit, const char* help) {
    return describe(initial, help, unit, allowed);
}

Parameter describeFlag(bool initial, const char* help) {
    return describe(initial, help);
}

Parameter describeColor(const char* initial, const char* help) {
    return describe(std::string(initial), help);
}

Parameter describeText(const char* help) {
    return describe(std::string(), help);
}

Parameter describeList(const char* help) {
    return describe(Names(), help);
}

Parameter describeRule(const char* help) {
    return describe(SharedRule(), help);
}

constexpr auto describeFile = describeText;
constexpr auto describeWords = describeText;
constexpr auto describeColors = describeList;

Parameter describeChoice(std::string_view choices, const char* help) {
    const std::vector<std::string_view> words = split(choices, '|');
    Parameter parameter = describe(std::string(words.front()), help);
    parameter.choices.assign(words.begin(), words.end());
    return parameter;
}

std::string modelNames() {
    Names names;
    for (const Model& model : kModels) names.emplace_back(model.name);
    return joined(names, "|");
}

void addRow(std::vector<Parameter>& table, Kind kind, std::string_view group, std::string_view name,
            std::uint64_t marks, Parameter row) {
    row.index = static_cast<int>(table.size());
    row.kind = kind;
    row.group = group;
    row.name = name;
    row.marks = marks;
    row.isOfModel = indexOfModel(group) < kModels.size();
    row.key = group == "scene" ? std::string(name) : fmt::format("{}.{}", group, name);
    table.push_back(std::move(row));
}

std::vector<Parameter> buildTable() {
    using namespace mark;
    std::vector<Parameter> table;
#define PARAMETER(kind, group, name, marks, ...) \
    addRow(table, Kind::kind, #group, #name, marks, describe##kind(__VA_ARGS__));
#include "scene/parameters.inl"
#undef PARAMETER
    return table;
}

bool within(Range range, double number) {
    return number >= range.low && number <= range.high;
}

/// Allows letters of any script, but no punctuation that would break a key such as "species.NAME.count".
bool isName(const std::string& text) {
    const auto allowed = [](unsigned char letter) {
        return letter >= 0x80 || std::isalnum(letter) != 0 ||
               std::string_view("_- '").find(letter) != std::string_view::npos;
    };
    return isUtf8(text, kLongestName) && std::ranges::all_of(text, allowed);
}

bool isControl(unsigned char letter) {
    return letter < ' ' || letter == 0x7F;
}

bool isWords(const std::string& text) {
    const auto isAllowed = [](char letter) { return letter == '\n' || !isControl(letter); };
    return isUtf8(text, kMaxLetters) && std::ranges::all_of(text, isAllowed);
}

std::optional<Value> conformColors(Names colors) {
    for (std::string& color : colors) {
        color = lowercase(trimmed(color));
        if (!parseColor(color)) return std::nullopt;
    }
    if (colors.size() > kMaxColors) return std::nullopt;
    return colors;
}

std::optional<Value> conformText(const Parameter& parameter, const std::string& text) {
    const std::string lower = lowercase(trimmed(text));
    switch (parameter.kind) {
        case Kind::Choice:
            if (std::ranges::count(parameter.choices, lower) > 0) return lower;
            break;
        case Kind::Color:
            if (parseColor(lower) || Value(lower) == parameter.initial) return lower;
            break;
        case Kind::File:
            if (text.size() <= kLongestPath && std::ranges::none_of(text, isControl)) return text;
            break;
        case Kind::Text:
            if (isName(text)) return text;
            break;
        case Kind::Integer:
            if (parameter.is(mark::OrSpecies) && !lower.empty() && !parseNumber(lower) && isName(text))
                return text;
            break;
        case Kind::Words:
            if (isWords(text)) return text;
            break;
        case Kind::Colors: {
            // Accept colours as a person types them, with commas and without brackets or quotes.
            const std::vector<std::string_view> colors = split(lower, ',');
            return conformColors(lower.empty() ? Names() : Names(colors.begin(), colors.end()));
        }
        case Kind::List:
            if (isName(text)) return Names{text};
            break;
        case Kind::Rule:
            return text.empty() ? SharedRule() : compileRule(text, parameter.key);
        default:
            break;
    }
    return std::nullopt;
}

std::optional<Value> conformVector(const Parameter& parameter, const Vector& vector) {
    const bool automatic = vector.size == 0 && Value(vector) == parameter.initial;
    const bool inRange = std::all_of(vector.numbers.begin(), vector.numbers.begin() + vector.size,
                                     [&](double number) { return within(parameter.allowed, number); });
    if (inRange && (automatic || vector.size >= 2)) return vector;
    return std::nullopt;
}

}  // namespace

std::optional<Value> Parameter::conformed(const Value& value) const {
    if (kind == Kind::Numbers || kind == Kind::AnyUniform) return conformToUniform(uniform, value);
    if (const auto* text = std::get_if<std::string>(&value)) return conformText(*this, *text);
    if (const auto number = asNumber(value); number && within(allowed, *number)) {
        if (kind == Kind::Number) return *number;
        if (kind == Kind::Integer && *number == std::floor(*number)) {
            return static_cast<std::int64_t>(*number);
        }
    }
    if (const auto* vector = std::get_if<Vector>(&value)) {
        if (kind == Kind::Vector) return conformVector(*this, *vector);
        if ((kind == Kind::List || kind == Kind::Colors) && vector->size == 0) return Names();
    }
    if (const auto* names = std::get_if<Names>(&value)) {
        if (kind == Kind::Colors) return conformColors(*names);
        if (kind == Kind::List && names->size() <= kMaxSpecies && std::ranges::all_of(*names, isName))
            return value;
    }
    if (kind == Kind::Flag && std::holds_alternative<bool>(value)) return value;
    if (kind == Kind::Rule && std::holds_alternative<SharedRule>(value)) return value;
    return std::nullopt;
}

std::span<const Parameter> parameters() {
    static const std::vector<Parameter> table = buildTable();
    return table;
}

std::optional<Parameter> findParameter(std::string_view key) {
    static const auto kByKey = [] {
        std::unordered_map<std::string_view, const Parameter*> rows;
        for (const Parameter& parameter : parameters()) rows[parameter.key] = &parameter;
        return rows;
    }();
    if (const auto found = kByKey.find(key); found != kByKey.end()) return *found->second;
    const std::vector<std::string_view> parts = split(key, '.');
    const auto isOfName = [](char letter) {
        return letter == '_' || (letter > 0 && std::isalnum(letter) != 0);
    };
    if (parts.size() == 2 && parts[0] == "rule" && !parts[1].empty() &&
        std::ranges::all_of(parts[1], isOfName))
        return anyUniform(parts[1]);
    return std::nullopt;
}

std::string Parameter::accepted() const {
    switch (kind) {
        case Kind::Number:
            return fmt::format("a number from {} to {}", allowed.low, allowed.high);
        case Kind::Integer:
            if (allowed.low == allowed.high) return fmt::format("{}", allowed.low);
            return fmt::format("a whole number from {} to {}{}", allowed.low,
                               withCommas(static_cast<std::uint64_t>(allowed.high)),
                               is(mark::OrSpecies) ? ", or a species' name" : "");
        case Kind::Flag:
            return "true or false";
        case Kind::Choice:
            return "one of " + joined(choices);
        case Kind::Color:
            return "a colour such as \"#ff8800\"";
        case Kind::Colors:
            return fmt::format(R"(a list of up to {} colours, such as ["#ff8800", "#0088ff"])", kMaxColors);
        case Kind::Words:
            return fmt::format("text of up to {} characters, in quotes", withCommas(kMaxLetters));
        case Kind::File:
            return "a file's path";
        case Kind::Text:
            return fmt::format("a name of up to {} letters, digits, spaces, apostrophes, '-' or '_'",
                               kLongestName);
        case Kind::Vector:
            return fmt::format("a list of 2 or 3 numbers from {} to {}", allowed.low, allowed.high);
        case Kind::Rule:
            return "the text of a rule";
        case Kind::Numbers:
            return describeNumbers(*uniform);
        case Kind::AnyUniform:
            return "a number, a list of numbers, a colour, true or false";
        case Kind::List:
            break;
    }
    return "a list of species' names";
}

Value Parameter::checked(const Value& value) const {
    if (std::optional<Value> fitting = conformed(value)) return std::move(*fitting);
    throw InputError("{} must be {}, not {}", key, accepted(), printable(toToml(value)))
        .about(kind == Kind::Choice ? Cause::UnknownName : Cause::Other, key);
}

std::optional<std::array<float, 3>> parseColor(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    unsigned bits = 0;
    if (std::from_chars(text.data() + 1, text.data() + 7, bits, 16).ptr != text.data() + 7)
        return std::nullopt;
    const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 0xFF) / 255; };
    return std::array{channel(16), channel(8), channel(0)};
}

std::string colorText(const std::array<float, 3>& color) {
    const auto byte = [&](int channel) { return std::lround(255 * std::clamp(color[channel], 0.0F, 1.0F)); };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2));
}

}  // namespace murmur
