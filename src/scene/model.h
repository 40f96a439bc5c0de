#pragma once

#include <functional>

#include "scene/glsl_types.h"
#include "scene/settings.h"
#include "scene/user_rule.h"

namespace murmur {

class Scene;

constexpr int kMaxStateWords = rule::kMaxMemory;
/// By default, a cell with up to this many boids is searched without any sampling. However they lie in the
/// cell, some boid then has about half of them in range.
constexpr int kLargestExactCrowd = 20'000;
/// murmur suggests this flock.crowd_limit when a dense flock is slow.
constexpr int kSuggestedCrowdLimit = 128;

/// Looks up keys for one species, which has its own value if it sets one, and otherwise the scene's.
struct SpeciesKeys {
    const Settings& own;
    const Settings& scene;
    const UserRule* rule;  ///< This is null if the scene has no rule.
    rule::Edition edition = rule::Edition::Current;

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

/// Names the keys that say how boids rest under FEATURE_PERCH.
struct Perching {
    key::NumberKey shortestSeconds;
    key::NumberKey variationSeconds;
    key::NumberKey takeoffSpeed;  ///< In units per second.
};

/// Supplies the random numbers for a surprise, which is a random variation of a scene.
struct Dice {
    std::function<double()> fraction;  ///< From 0 to 1.

    double operator()(double low, double high) const { return low + (high - low) * fraction(); }
    /// Multiplies a key by a random factor from `low` to `high`, and clamps it to its allowed range.
    void scale(Settings& keys, key::NumberKey key, double low, double high) const {
        const Range allowed = parameterOf(key).allowed;
        keys.set(key, std::clamp(keys[key] * (*this)(low, high), allowed.low, allowed.high));
    }
};

/// Describes a model to the C++ code. Its keys are in src/models/, and its GLSL is in shaders/models/.
struct Model {
    std::string_view name;

    /// Returns how far a boid looks, in world units. A model without it has no neighbours and needs no grid.
    std::optional<double (*)(SpeciesKeys)> reach{};
    /// Returns the shortest range, which sampling at `reach` must not thin. It is null if there is one range.
    double (*shortReach)(SpeciesKeys) = nullptr;
    /// Returns the typical range of the nearest neighbours. If it is null, the world's density decides.
    double (*nearestReach)(SpeciesKeys) = nullptr;
    /// Returns the maximum speed in units per step, before variation. respond() must never exceed it.
    double (*topSpeed)(SpeciesKeys) = nullptr;
    /// If topSpeed is only a cap, this estimates the boids' likely speed, or returns 0 if it cannot tell.
    double (*guessSpeed)(SpeciesKeys) = nullptr;
    /// Returns the speed of a new boid, whose direction is random. If null, each component is from -1 to 1.
    double (*startSpeed)(SpeciesKeys) = nullptr;
    /// Returns the FEATURE_ bits that the model's keys turn on. The bits of all species are combined.
    std::uint32_t (*features)(SpeciesKeys) = nullptr;

    /// These fill in the model's own shader constants, after a change of scene and before each step.
    void (*describe)(const Scene&, StepConstants&) = nullptr;
    void (*describeStep)(const Scene&, std::uint64_t step, const SpeciesAt&, StepConstants&) = nullptr;

    /// Randomizes the model's keys so that they still give a good flock. `keys` start as a good flock's.
    void (*surprise)(Settings& keys, const Dice& roll) = nullptr;

    std::optional<key::NumberKey> foodWeight{};  ///< FEATURE_FOOD is on where this is not 0.
    std::optional<key::NumberKey> variation{};   ///< The model passes this key to ownSpeed().
    std::optional<Perching> perching{};
    /// Boids look at their neighbours this often. Steps in between need no search, and call respond(Boid).
    std::optional<key::NumberKey> reactionSeconds{};

    /// Each boid keeps this many 32-bit words between steps, up to kMaxStateWords. They start as zeros.
    int stateWords = 0;
    /// The first words may have names. Those are floats, which exports and the library give as memory.
    std::array<std::string_view, kMaxStateWords> stateNames{};
    /// This is the model's default for flock.nearest.
    int nearest = 0;
    /// This limit applies to a .flock file from before rules version 3 that sets no flock.crowd_limit.
    int crowdLimitBeforeRules3 = kLargestExactCrowd;
    int onlyDimensions = 0;         ///< This is 2 or 3 if the model does not work in both.
    bool hasSpecies = true;         ///< The model reads its keys per species, with trait().
    bool seesEverySpecies = false;  ///< Boids see every species not ignored, and never flee or chase.
    bool heedsSlope = false;
    bool readsFlockTotals = false;    ///< It reads the TOTAL_FLYING totals, which cost an extra pass.
    bool isPerSecond = false;         ///< Boids keep their speed per second when world.rate changes.
    bool mayKeepItsVelocity = false;  ///< A boid may keep its velocity, even one above topSpeed.
    bool turnsAtRandom = false;  ///< Boids really do reverse, so drawing must not smooth that away as jitter.
    /// The scene supplies the model's code, further keys and its number of state words.
    bool isUsersRule = false;

    [[nodiscard]] constexpr bool hasNeighbors() const { return reach.has_value(); }
    [[nodiscard]] constexpr bool worksIn(int dimensions) const {
        return onlyDimensions == 0 || onlyDimensions == dimensions;
    }
};

#include "models/host_code.inl"

/// Lists the models in the order of the choices for the key `model`.
inline constexpr std::array kModels = {
#define PARAMETER(...)
#define MODEL(model, ...) Model{.name = #model, __VA_ARGS__},
#include "models/list.inl"
#undef MODEL
#undef PARAMETER
};

constexpr std::size_t indexOfModel(std::string_view name) {
    return std::ranges::find(kModels, name, &Model::name) - kModels.begin();
}

}  // namespace murmur
