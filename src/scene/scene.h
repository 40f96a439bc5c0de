#pragma once

#include <functional>
#include <numeric>

#include "base/error.h"
#include "scene/attachment.h"
#include "scene/events.h"
#include "scene/model.h"
#include "scene/tracks.h"

namespace murmur {

/// Raise this with any change to what a scene's bits are. Machines that differ in it cannot share a flock.
/// docs/architecture.md lists what each version changed.
constexpr std::uint16_t kRulesVersion = 3;

/// In the order of its choices in the parameter table.
enum class Edges { Wrap, Bounce, Soft };

/// How many boids there are of each species.
using Headcount = std::array<std::uint32_t, kMostSpecies>;

inline std::uint32_t totalOf(const Headcount& counts) {
    return std::reduce(counts.begin(), counts.end());
}

/// The species that one species reacts to, as sets with a bit for each.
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
constexpr std::array<std::span<const int>, 2> kRivalKeys = {kRuleKeys, kShapeKeys};

/// Libraries round std::cbrt differently, and lengths feed the state.
double cubeRoot(double number);

/// How a run starts, which rules it follows, and how it is drawn. The boids themselves are in a Flock.
class Scene : public Settings {
public:
    /// Each holds its own keys and any of a model's that it overrides. Their counts add up to flock.count.
    std::vector<Settings> species;
    std::vector<Settings> obstacles;
    Events events;
    Tracks tracks;
    std::map<std::string, SharedAttachment, std::less<>> attachments;  ///< By the value of a File key.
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
    /// What a vector's key stands for while it is not set.
    [[nodiscard]] Vector automaticVector(const Parameter& parameter) const;
    /// How far 3D ground rises above the floor; 0 in 2D.
    [[nodiscard]] double groundHeight() const { return dimensions() == 3 ? (*this)[key::terrain_height] : 0; }

    /// A scene without [[species]] has one all the same.
    [[nodiscard]] std::size_t speciesCount() const { return std::max<std::size_t>(species.size(), 1); }
    [[nodiscard]] SpeciesKeys keysOf(std::size_t index) const {
        return {index < species.size() ? species[index] : *this, *this, rule().rule.get()};
    }
    /// Its `name`, or else its position in the list.
    [[nodiscard]] std::string speciesName(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> findSpecies(std::string_view name) const;
    [[nodiscard]] Relations relationsOf(std::size_t index) const;

    /// What a File key names, or null if it names nothing.
    template <class Content>
    [[nodiscard]] const Content* attached(key::FileKey key) const {
        return attachedAs<Content>((*this)[key]);
    }
    template <class Content>
    [[nodiscard]] const Content* attachedAs(std::string_view name) const {
        const auto found = attachments.find(name);
        return found == attachments.end() ? nullptr : std::get_if<Content>(found->second.get());
    }

    /// The step whose random draws a step has. A run that starts from an export goes on with that one's
    /// draws.
    [[nodiscard]] std::uint64_t stepOfDraws(std::uint64_t step) const;

    [[nodiscard]] bool hasShape() const;
    /// The name of the attached Typeface that shape.text is set in.
    [[nodiscard]] std::string typefaceName() const;
    /// shape.text as a picture; null if it has not been set in type.
    [[nodiscard]] std::shared_ptr<const GreyImage> lettering() const;

    /// From rule.file or rule.text, whatever the model.
    [[nodiscard]] const SharedRule& rule() const;
    [[nodiscard]] std::span<const Parameter> uniformKeys() const;
    /// Null unless that rule is the model, and suits the world.
    [[nodiscard]] const rule::Program* program() const;
    /// What that program's boids remember, or those of a built-in model that names its state.
    [[nodiscard]] std::span<const rule::NamedNumber> memory() const;
    [[nodiscard]] int stateWords() const;
    [[nodiscard]] bool isPaintedByRule() const;

    /// The FEATURE_ bits that its rules need.
    [[nodiscard]] std::uint32_t features() const;
    [[nodiscard]] bool uses(std::uint32_t feature) const { return (features() & feature) != 0; }

    /// "species.0.speed" may be a key of several models, and by itself means the first. This puts in the
    /// scene's own where that is another, as in "species.0.MODEL.speed". Pass what users write through it.
    [[nodiscard]] std::string qualified(std::string_view path) const;
    /// One spelling for all paths to the same key. Throws InputError if it names nothing.
    [[nodiscard]] std::string canonical(std::string_view path) const;
    /// The row that `path` ends in. Throws InputError, with the nearest key, if there is none.
    static Parameter parameterAt(std::string_view path);
    /// The same, but a uniform must be one of the rule's, and has its type.
    [[nodiscard]] Parameter knownParameterAt(std::string_view path) const;
    /// Throws InputError if there is no such key, species or obstacle.
    [[nodiscard]] Value valueAt(std::string_view path) const;
    /// What a key is if the scene's file leaves it out. The model may have a say in that.
    [[nodiscard]] Value defaultOf(const Parameter& parameter) const;
    /// Throws InputError for an unknown key or a value out of range. Call validate() after the last one.
    void assign(const Assignment& change);
    /// A uniform may be assigned before its rule has come. Once it has, this throws InputError unless they
    /// agree.
    void checkUniformAt(std::string_view path);
    /// Gives each uniform's value the type that it has in the rule now, where it can take it.
    void conformUniforms();
    /// Assigns them, and then does both of those.
    void assignAll(std::span<const Assignment> changes);
    /// Lets `rewrite` alter each change that an event makes. It also gets the event's position in the list.
    void rewriteEvents(const std::function<void(Assignment&, std::size_t)>& rewrite);
    /// Replaces each file's name, in the keys and the events. `rename` also gets an event's position in the
    /// list.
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

}  // namespace murmur
