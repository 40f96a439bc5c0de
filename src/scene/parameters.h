#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "scene/value.h"

namespace murmur {

namespace rule {
struct Uniform;
}

constexpr std::int64_t kMaxBoids = 1 << 24;
/// Every id is below this, so that a rule can hold one in an int.
constexpr std::int64_t kMaxIds = INT32_MAX;
constexpr int kMaxSpecies = 8;
constexpr int kMaxObstacles = 10'000;
constexpr int kMaxMovingObstacles = 64;
constexpr int kMaxColors = 32;

/// Text is a name, a List holds names, and Words are free text that is rendered in a font. Numbers are a
/// rule's vector, matrix or array.
enum class Kind {
    Number,
    Integer,
    Flag,
    Choice,
    Color,
    Colors,
    File,
    Text,
    Words,
    Vector,
    List,
    Rule,
    Numbers,
    AnyUniform
};

struct Range {
    double low = 0;
    double high = 0;
};

/// Marks are flags on a key in the parameter table. A row combines them with `|`.
namespace mark {
enum Mark : std::uint64_t {
    Plain = 0,
    Place = 1ULL << 0,   ///< It is a position or size that scales with the world.
    Costly = 1ULL << 1,  ///< It may rebuild the flock, a map or a kernel, so guests are rate-limited.
    Camera = 1ULL << 2,
    ForStart = 1ULL << 31,   ///< It decides how a run starts, so it cannot have a track.
    Drawn = 1ULL << 32,      ///< It is a species' key that changes only the picture.
    Light = 1ULL << 33,      ///< Any value but its default makes the scene render in linear light.
    Lead = 1ULL << 41,       ///< It is one of the few keys that the panel shows first.
    Typeset = 1ULL << 44,    ///< It is a number that the shape's text must be rendered again for.
    OrSpecies = 1ULL << 45,  ///< It is an integer that may hold a species' name instead.

    // Unless the scene meets these conditions, the key does not apply and the panel hides it.
    In2D = 1ULL << 3,
    In3D = 1ULL << 4,
    WithNeighbors = 1ULL << 5,   ///< The model has neighbours.
    WithSpecies = 1ULL << 6,     ///< The scene has [[species]].
    WithFood = 1ULL << 7,        ///< The model can seek food.
    WithFoodWeight = 1ULL << 8,  ///< The model seeks food by food.weight, and not by a key of its own.
    WithSlope = 1ULL << 9,       ///< The model responds to slopes.
    WithCells = 1ULL << 42,      ///< The rule has cells.
    WithLife = 1ULL << 43,       ///< The rule has births or deaths.

    // With these, the key has no effect until another key is set. key_needs.cpp defines each condition.
    IfStartBox = 1ULL << 10,
    IfNoStartFile = 1ULL << 11,
    IfFleeing = 1ULL << 12,
    IfChasing = 1ULL << 13,
    IfPerching = 1ULL << 14,
    IfHeightmap = 1ULL << 15,
    IfNoHeightmap = 1ULL << 16,
    IfTerrain = 1ULL << 17,
    IfFood = 1ULL << 18,
    IfStillFood = 1ULL << 19,
    IfSoftEdges = 1ULL << 20,
    IfCurl = 1ULL << 21,
    IfWallImage = 1ULL << 22,
    IfAvoiding = 1ULL << 23,
    IfPointer = 1ULL << 24,
    IfTint = 1ULL << 25,
    IfTrails = 1ULL << 26,
    IfFadingTrails = 1ULL << 27,
    IfFreeCamera = 1ULL << 29,
    IfStartSheet = 1ULL << 30,
    IfShape = 1ULL << 34,
    IfShapeText = 1ULL << 35,
    IfShapeImage = 1ULL << 36,
    IfShapeMesh = 1ULL << 37,
    IfNoOwnColors = 1ULL << 38,
    IfGlow = 1ULL << 39,
    IfShutter = 1ULL << 40,
    IfLinks = 1ULL << 46,
};
}  // namespace mark

/// Describes one row of parameters.inl, or a uniform of a user's rule.
struct Parameter {
    /// A uniform has no row, so it has this index.
    static constexpr int kUniform = -1;

    int index = 0;
    Kind kind = Kind::Number;
    std::string_view group;
    std::string name;
    std::string key;  ///< This is the full name, such as "flock.count". The group "scene" has no prefix.
    std::uint64_t marks = 0;
    bool isOfModel = false;  ///< The key belongs to a model, so a species may have its own value.
    Value initial;
    Range allowed;
    Range slider;
    Names choices;
    const char* unit = "";
    const char* help = "";
    const rule::Uniform* uniform = nullptr;  ///< This is set for a uniform of a known rule.

    [[nodiscard]] bool is(mark::Mark mark) const { return (marks & mark) != 0; }
    [[nodiscard]] bool isUniform() const { return index == kUniform; }
    /// Returns whether it is a file, a rule or text to render, which no species, guest or sweep may set.
    [[nodiscard]] bool bringsContent() const {
        return kind == Kind::File || kind == Kind::Rule || kind == Kind::Words || is(mark::Typeset);
    }
    /// Returns true for the keys of a [[species]] or an [[obstacle]].
    [[nodiscard]] bool belongsToItem() const { return group == "species" || group == "obstacle"; }
    /// Returns whether the key is allowed in `item`: "species", "obstacle", or empty for the scene itself.
    [[nodiscard]] bool fitsIn(std::string_view item) const {
        return item.empty() ? !belongsToItem()
                            : group == item || (item == "species" && isOfModel && !bringsContent());
    }
    /// Returns a copy for one species or obstacle, with a key such as "species.0.mesh".
    [[nodiscard]] Parameter placedAt(std::string_view path) const {
        Parameter placed = *this;
        placed.key = path;
        return placed;
    }
    /// Describes the allowed values, as in "a number from 0 to 360".
    [[nodiscard]] std::string accepted() const;
    /// Converts `value` to this parameter's type and spelling. Throws InputError if it is not allowed.
    [[nodiscard]] Value checked(const Value& value) const;
    /// Converts `value` as checked() does, but returns nothing if it is not allowed.
    [[nodiscard]] std::optional<Value> conformed(const Value& value) const;
};

std::span<const Parameter> parameters();
/// Looks up a key. Any "rule.NAME" is found, as the untyped parameter that anyUniform() returns.
std::optional<Parameter> findParameter(std::string_view key);

/// Parses "#rrggbb" into red, green and blue in [0, 1].
std::optional<std::array<float, 3>> parseColor(std::string_view text);
/// Returns the nearest "#rrggbb".
std::string colorText(const std::array<float, 3>& color);

/// Refers to a row of the table, and carries the type of its value.
template <class Type>
struct Key {
    int index;
};

namespace key {

enum class Row {
#define PARAMETER(kind, group, name, ...) group##_##name,
#include "scene/parameters.inl"
#undef PARAMETER
    count
};

using NumberKey = Key<double>;
using IntegerKey = Key<std::int64_t>;
using FlagKey = Key<bool>;
using ChoiceKey = Key<std::string>;
using ColorKey = Key<std::string>;
using FileKey = Key<std::string>;
using TextKey = Key<std::string>;
using VectorKey = Key<Vector>;
using WordsKey = Key<std::string>;
using ColorsKey = Key<Names>;
using ListKey = Key<Names>;
using RuleKey = Key<SharedRule>;

#define PARAMETER(kind, group, name, ...) \
    inline constexpr kind##Key group##_##name{static_cast<int>(Row::group##_##name)};
#include "scene/parameters.inl"
#undef PARAMETER

}  // namespace key

constexpr int kParameterCount = static_cast<int>(key::Row::count);

template <class Type>
const Parameter& parameterOf(Key<Type> key) {
    return parameters()[key.index];
}

}  // namespace murmur
