#pragma once

#include <functional>
#include <numeric>

#include "base/error.h"
#include "scene/attachment.h"
#include "scene/cell_layout.h"
#include "scene/events.h"
#include "scene/model.h"
#include "scene/tracks.h"

namespace murmur {

/// Raise this with any change to the bits that a scene gives. Machines that differ in it cannot share a
/// flock. docs/architecture.md lists what each version changed.
constexpr std::uint16_t kRulesVersion = 3;

/// These are in the order of the choices for world.edges.
enum class Edges { Wrap, Bounce, Soft };

/// Counts the boids of each species.
using Headcount = std::array<std::uint32_t, kMaxSpecies>;

inline std::uint32_t totalOf(const Headcount& counts) {
    return std::reduce(counts.begin(), counts.end());
}

/// Changes `counts` as `before` has changed to `after`. What a species cannot give, the largest ones do.
Headcount changedAlike(const Headcount& counts, const Headcount& before, const Headcount& after);

/// Holds the species that one species reacts to, as masks with one bit per species.
struct Relations {
    unsigned flocks = 1;
    unsigned flees = 0;
    unsigned chases = 0;
};

inline bool isMoving(const Settings& obstacle) {
    return obstacle[key::obstacle_moving];
}

inline bool isMesh(const Settings& obstacle) {
    return !obstacle[key::obstacle_mesh].empty();
}

constexpr std::array kRuleKeys = {key::rule_file.index, key::rule_text.index};
constexpr std::array kShapeKeys = {key::shape_text.index, key::shape_image.index, key::shape_mesh.index};
/// A scene has one rule and one shape, so a new one replaces the old, whichever key that came from.
constexpr std::array<std::span<const int>, 2> kExclusiveKeys = {kRuleKeys, kShapeKeys};

/// Replaces std::cbrt, which libraries round differently, for lengths that affect the flock's state.
double cubeRoot(double number);

/// Says how a run starts, how its boids behave and how it is drawn. The boids themselves are in a Flock.
class Scene : public Settings {
public:
    /// Each species holds its own keys and any model keys that it overrides. The counts sum to flock.count.
    std::vector<Settings> species;
    std::vector<Settings> obstacles;
    Events events;
    Tracks tracks;
    std::map<std::string, SharedAttachment, std::less<>> attachments;  ///< Keyed by a File key's value.
    /// A scene from a .flock file keeps the version that it was saved with, so that it gives the same bits.
    std::uint16_t rulesVersion = kRulesVersion;

    [[nodiscard]] const Model& model() const { return kModels[choice(key::scene_model)]; }
    [[nodiscard]] Edges edges() const { return static_cast<Edges>(choice(key::world_edges)); }
    [[nodiscard]] int dimensions() const { return (*this)[key::world_size].size; }
    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>((*this)[key::flock_count]);
    }
    [[nodiscard]] Headcount headcount() const;
    [[nodiscard]] std::uint64_t seed() const { return static_cast<std::uint64_t>((*this)[key::scene_seed]); }
    [[nodiscard]] Point size() const { return (*this)[key::world_size].numbers; }
    [[nodiscard]] Point origin() const { return (*this)[key::world_origin].numbers; }
    [[nodiscard]] Point center() const;
    /// Returns the value that a vector key has while it is not set.
    [[nodiscard]] Vector automaticVector(const Parameter& parameter) const;
    /// Returns how far the 3D ground rises above the floor, or 0 in 2D.
    [[nodiscard]] double groundHeight() const { return dimensions() == 3 ? (*this)[key::terrain_height] : 0; }

    /// A scene without [[species]] counts as having one species.
    [[nodiscard]] std::size_t speciesCount() const { return std::max<std::size_t>(species.size(), 1); }
    [[nodiscard]] SpeciesKeys keysOf(std::size_t index) const {
        return {index < species.size() ? species[index] : *this, *this, rule().rule.get(), ruleEdition()};
    }
    /// Returns the species' `name`, or its index if it has no name.
    [[nodiscard]] std::string speciesName(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> findSpecies(std::string_view name) const;
    [[nodiscard]] Relations relationsOf(std::size_t index) const;
    /// view.follow gives one of these two, or neither.
    [[nodiscard]] std::optional<std::uint32_t> followedId() const;
    [[nodiscard]] std::optional<std::size_t> followedSpecies() const;
    [[nodiscard]] bool followsBoid() const { return followedId() || followedSpecies(); }

    /// Returns the attachment that a File key names, or null if there is none.
    template <class Content>
    [[nodiscard]] const Content* attached(key::FileKey key) const {
        return attachedAs<Content>((*this)[key]);
    }
    template <class Content>
    [[nodiscard]] const Content* attachedAs(std::string_view name) const {
        const auto found = attachments.find(name);
        return found == attachments.end() ? nullptr : std::get_if<Content>(found->second.get());
    }

    /// Returns the step number that seeds a step's random draws. A run that starts from an export continues
    /// the exported run's sequence.
    [[nodiscard]] std::uint64_t stepOfDraws(std::uint64_t step) const;

    [[nodiscard]] bool hasShape() const;
    /// Returns the name of the attached Typeface that shape.text is rendered in.
    [[nodiscard]] std::string typefaceName() const;
    /// Returns the name of shape.text's picture in that Typeface, which includes any unusual weight.
    [[nodiscard]] std::string letteringName() const;
    /// Returns shape.text as a picture, or null if it has not been rendered.
    [[nodiscard]] std::shared_ptr<const GreyImage> lettering() const;

    /// Returns the rule from rule.file or rule.text, whatever the model is.
    [[nodiscard]] const SharedRule& rule() const;
    [[nodiscard]] rule::Edition ruleEdition() const {
        return rulesVersion < 3 ? rule::Edition::Rules2 : rule::Edition::Current;
    }
    [[nodiscard]] std::span<const Parameter> uniformKeys() const;
    /// Returns the compiled rule, or null unless the model is "rule" and the rule suits the world.
    [[nodiscard]] const rule::Program* program() const;
    /// Describes the boids' memory: the rule's Memory struct, or the named state of a built-in model.
    [[nodiscard]] std::span<const rule::NamedNumber> memory() const;
    [[nodiscard]] int stateWords() const;
    [[nodiscard]] bool isColoredByRule() const;
    /// Returns whether the rule gives the boids their colours or their sizes.
    [[nodiscard]] bool isPaintedByRule() const;
    /// If this is true, the species' counts are only those that a run starts with.
    [[nodiscard]] bool ruleChoosesSpecies() const;

    /// Returns whether boids are born or die. If so, every count is only the one that a run starts with.
    [[nodiscard]] bool hasLife() const;
    /// Returns the most boids that there can be before the next command.
    [[nodiscard]] std::uint32_t capacity() const;
    [[nodiscard]] bool hasCells() const { return !cellFields().empty(); }
    [[nodiscard]] bool showsCells() const;
    [[nodiscard]] std::span<const rule::NamedNumber> cellFields() const;
    /// Throws InputError if there would be too many cells.
    [[nodiscard]] CellLayout cellLayout() const;
    /// Returns the picture of each sampler2D in the rule, or null where its key is not set.
    [[nodiscard]] std::vector<SharedAttachment> pictures() const;
    /// Returns false for a model without neighbours, and for a rule without gather().
    [[nodiscard]] bool hasNeighbors() const;

    /// Returns the FEATURE_ bits that the scene's kernels need.
    [[nodiscard]] std::uint32_t features() const;
    [[nodiscard]] bool uses(std::uint32_t feature) const { return (features() & feature) != 0; }

    /// Several models may have a key such as "species.0.speed", which by itself means the first of them. If
    /// the scene's model is a later one, this returns "species.0.MODEL.speed". Pass users' paths through it.
    [[nodiscard]] std::string qualified(std::string_view path) const;
    /// Returns the same spelling for every path to one key. Throws InputError if the path names nothing.
    [[nodiscard]] std::string canonical(std::string_view path) const;
    /// Returns the parameter that `path` ends in. If there is none, throws InputError with the nearest key.
    static Parameter parameterAt(std::string_view path);
    /// Works like parameterAt(), but a uniform that is given a file's name is a File key.
    static Parameter parameterSetBy(const Assignment& change);
    /// Works like parameterAt(), but a uniform must exist in the rule, and gets its declared type.
    [[nodiscard]] Parameter knownParameterAt(std::string_view path) const;
    /// Throws InputError if there is no such key, species or obstacle.
    [[nodiscard]] Value valueAt(std::string_view path) const;
    /// Returns the value that a key has if the scene's file leaves it out, which may depend on the model.
    [[nodiscard]] Value defaultOf(const Parameter& parameter) const;
    /// Throws InputError for an unknown key or a value out of range. Call validate() after the last one.
    void assign(const Assignment& change);
    /// A uniform may be set before its rule is loaded. Afterwards, this throws InputError unless they agree.
    void checkUniformAt(std::string_view path);
    /// Converts each uniform's value to the type that it has in the current rule, where that is possible.
    void conformUniforms();
    /// Makes the assignments, checks any uniforms among them, and calls conformUniforms().
    void assignAll(std::span<const Assignment> changes);
    /// Lets `rewrite` alter each change that an event makes. It also gets the event's index.
    void rewriteEvents(const std::function<void(Assignment&, std::size_t)>& rewrite);
    /// Replaces each file name in the keys and the events. For an event, `rename` also gets its index.
    using Rename =
        std::function<std::string(const Parameter&, const std::string&, std::optional<std::size_t>)>;
    void renameFiles(const Rename& rename);
    /// Makes flock.count the sum of the species' counts.
    void countSpecies();
    /// Sets flock.count and each species' count. Throws InputError past the limit.
    void setHeadcount(const Headcount& counts);
    /// Throws InputError, with the key to blame, if keys contradict each other.
    void validate() const;
    /// Sets the count, and scales the world and everything placed in it to keep the boids' density.
    void setCountKeepingDensity(std::int64_t newCount);

    bool operator==(const Scene&) const = default;

private:
    Settings& holderAt(std::string_view path);
    void divideCountAmongSpecies();
    void validateRule() const;
};

using Rgb = std::array<float, 3>;

/// Returns the colour at `fraction` (0 to 1) along view.colors, or along view.palette if that is empty.
Rgb paletteColor(const Scene& scene, float fraction);

}  // namespace murmur
