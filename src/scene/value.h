#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/portable_math.h"

namespace murmur {

/// Holds two or three numbers, or none if the parameter is left automatic.
struct Vector {
    Point numbers{};
    int size = 0;

    Vector() = default;
    Vector(std::initializer_list<double> list) : size(static_cast<int>(list.size())) {
        assert(size <= 3);
        std::copy(list.begin(), list.end(), numbers.begin());
    }
    static Vector of(const Point& point, int dimensions) {
        return dimensions == 2 ? Vector{point[0], point[1]} : Vector{point[0], point[1], point[2]};
    }

    [[nodiscard]] Point orElse(const Point& automatic) const { return size == 0 ? automatic : numbers; }
    bool operator==(const Vector&) const = default;
};

/// Holds the numbers of a rule's uniform that has several: a vector, a matrix or an array.
struct NumberList {
    std::vector<double> numbers;
    std::vector<std::size_t> shape{};  ///< These are the sizes of its nested lists, if it has any.

    bool operator==(const NumberList& other) const { return numbers == other.numbers; }
};

using Names = std::vector<std::string>;

class UserRule;

/// Holds a compiled rule, or null.
struct SharedRule {
    std::shared_ptr<const UserRule> rule;

    [[nodiscard]] std::string_view text() const;
    bool operator==(const SharedRule& other) const { return rule == other.rule || text() == other.text(); }
};

using Value = std::variant<double, std::int64_t, bool, std::string, Vector, Names, SharedRule, NumberList>;

/// Returns an integer or a real as a double, and nothing for any other value. Minus zero becomes zero.
inline std::optional<double> asNumber(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* number = std::get_if<double>(&value)) return *number + 0.0;
    return std::nullopt;
}

/// Returns the numbers that a value is made of, with a flag as 0 or 1. Text has none.
std::vector<double> numbersIn(const Value& value);

/// Formats a value as TOML, with enough digits to read back the same value.
std::string toToml(const Value& value);

}  // namespace murmur
