#pragma once

#include <functional>

#include "scene/glsl_types.h"
#include "scene/settings.h"
#include "scene/user_rule.h"

namespace murmur {

class Scene;

constexpr int kMostStateWords = 8;
/// In a cell. However they lie in it, some boid then has about half of them in range.
constexpr int kLargestExactCrowd = 20'000;
/// What murmur offers as flock.crowd_limit when a dense flock is slow.
constexpr int kSuggestedCrowdLimit = 128;

/// The keys as one species has them: its own where it has any, or else the scene's.
struct SpeciesKeys {
    const Settings& own;
    const Settings& scene;
    const UserRule* rule;  ///< Null if the scene has none.

    [[nodiscard]] const Settings& holderOf(const Parameter& parameter) const {
        return own.has(parameter) ? own : scene;
    }
    template <class Type>
    const Type& operator[](Key<Type> key) const {
        return holderOf(parameterOf(key))[key];
    }
};

/// Gives the species of the boid at an index.
using SpeciesAt = std::function<std::uint32_t(std::uint32_t)>;

/// The keys that say how boids rest under FEATURE_PERCH.
struct Perching {
    key::NumberKey shortestSeconds;
    key::NumberKey variationSeconds;
    key::NumberKey takeoffSpeed;  ///< In units a second.
};

/// Chance, for a surprise.
struct Dice {
    std::function<double()> fraction;  ///< From 0 to 1.

    double operator()(double low, double high) const { return low + (high - low) * fraction(); }
    /// Multiplies a key by a factor from `low` to `high`, as far as it may go.
    void scale(Settings& keys, key::NumberKey key, double low, double high) const {
        const Range allowed = parameterOf(key).allowed;
        keys.set(key, std::clamp(keys[key] * (*this)(low, high), allowed.low, allowed.high));
    }
};

/// All that the program knows of a model, besides its keys and its rules. See src/models/.
struct Model {
    std::string_view name;

    /// How far a boid looks, in world units. A model without it has no neighbours, and needs no grid.
    std::optional<double (*)(SpeciesKeys)> reach{};
    /// That of its shortest rule, which crowding at `reach` then does not thin. If null, there is only one.
    double (*shortReach)(SpeciesKeys) = nullptr;
    /// That within which it usually finds its nearest, if it knows better than the world's density does.
    double (*nearestReach)(SpeciesKeys) = nullptr;
    /// In units a step, before any variation. respond() must never give more.
    double (*topSpeed)(SpeciesKeys) = nullptr;
    /// For a model whose top speed is only a cap: how fast its boids are likely to go, or 0 if it cannot tell.
    double (*guessSpeed)(SpeciesKeys) = nullptr;
    /// A new boid goes this fast in a random direction. If null, each component is from -1 to 1.
    double (*startSpeed)(SpeciesKeys) = nullptr;
    /// The FEATURE_ bits that its own keys turn on. Those of all species are joined.
    std::uint32_t (*features)(SpeciesKeys) = nullptr;

    /// These fill in the constants that only its own shaders read, after a change of scene and before a step.
    void (*describe)(const Scene&, StepConstants&) = nullptr;
    void (*describeStep)(const Scene&, std::uint64_t step, const SpeciesAt&, StepConstants&) = nullptr;

    /// Draws new rules that still give a good flock. `keys` hold those of a scene that gives one.
    void (*surprise)(Settings& keys, const Dice& roll) = nullptr;

    std::optional<key::NumberKey> foodWeight{};  ///< FEATURE_FOOD is on where this is not 0.
    std::optional<key::NumberKey> variation{};   ///< What the rules pass to ownSpeed().
    std::optional<Perching> perching{};
    /// Boids look at their neighbours this often. Steps in between need no search, and call respond(Boid).
    std::optional<key::NumberKey> reactionSeconds{};

    /// How many 32-bit words each boid keeps from step to step, up to kMostStateWords. They start as zeros.
    int stateWords = 0;
    /// The first words may have names. Those are floats, which exports and the library give as memory.
    std::array<std::string_view, kMostStateWords> stateNames{};
    /// What flock.nearest is unless it is set.
    int nearest = 0;
    /// In a .flock file from before rules version 3, the limit of a scene that sets no flock.crowd_limit.
    int crowdLimitBeforeRules3 = kLargestExactCrowd;
    int onlyDimensions = 0;  ///< 2 or 3, if it does not work in both.
    bool hasSpecies = true;  ///< Its rules read its keys with trait().
    bool seesEverySpecies = false;  ///< It sees all that it does not ignore, and has no fleeing or chasing.
    bool heedsSlope = false;
    bool readsFlockTotals = false;    ///< The TOTAL_FLYING ones, which cost a pass of their own.
    bool isPerSecond = false;         ///< Boids keep their speed a second when world.rate changes.
    bool mayKeepItsVelocity = false;  ///< Even one above topSpeed.
    bool turnsAtRandom = false;       ///< So a boid that turns right round is not stepping to and fro.
    /// Its rules, more keys and its true number of state words come with the scene.
    bool isUsersRule = false;

    [[nodiscard]] constexpr bool hasNeighbors() const { return reach.has_value(); }
    [[nodiscard]] constexpr bool worksIn(int dimensions) const {
        return onlyDimensions == 0 || onlyDimensions == dimensions;
    }
};

#include "models/host_code.inl"

/// In the order of the choices for the key `model`.
inline constexpr std::array kModels = {
#define PARAMETER(...)
#define MODEL(model, ...) Model{.name = #model, __VA_ARGS__},
#include "models/list.inl"
#undef MODEL
#undef PARAMETER
};

/// Its stateNames, as a rule's memory is described.
std::span<const rule::NamedNumber> memoryOf(const Model& model);

constexpr std::size_t indexOfModel(std::string_view name) {
    return std::ranges::find(kModels, name, &Model::name) - kModels.begin();
}

}  // namespace murmur
