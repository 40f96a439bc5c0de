#pragma once

#include <functional>

#include "base/error.h"
#include "scene/attachment.h"
#include "scene/events.h"
#include "scene/settings.h"

namespace murmur {

// These two follow the order of their choices in the parameter table.
enum class Model { Steer, Forage, Roost, Vicsek, Couzin };
enum class Edges { Wrap, Bounce, Soft };

/// Two keys contradict each other. `path` is the one to blame, so a loader can name its line.
class ConflictError : public InputError {
public:
    ConflictError(std::string blamed, const std::string& message)
        : InputError("{}", message), path(std::move(blamed)) {}
    std::string path;
};

/// Everything that decides a run, and how it is drawn.
class Scene : public Settings {
public:
    /// Each holds its own keys and any [steer] keys that it overrides. Their counts add up to flock.count.
    std::vector<Settings> species;
    std::vector<Settings> obstacles;
    Events events;
    std::map<std::string, SharedAttachment, std::less<>> attachments;  ///< By the value of a File key.

    [[nodiscard]] Model model() const { return static_cast<Model>(choice(key::scene_model)); }
    [[nodiscard]] Edges edges() const { return static_cast<Edges>(choice(key::world_edges)); }
    [[nodiscard]] int dimensions() const { return (*this)[key::world_size].size; }
    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>((*this)[key::flock_count]);
    }
    [[nodiscard]] std::uint64_t seed() const { return static_cast<std::uint64_t>((*this)[key::scene_seed]); }
    [[nodiscard]] Point size() const { return (*this)[key::world_size].numbers; }
    [[nodiscard]] Point origin() const { return (*this)[key::world_origin].numbers; }
    [[nodiscard]] Point center() const;
    [[nodiscard]] bool heedsFoodAndSlope() const {
        return model() == Model::Steer || model() == Model::Forage;
    }
    /// How far 3D ground rises above the floor; 0 in 2D.
    [[nodiscard]] double groundHeight() const { return dimensions() == 3 ? (*this)[key::terrain_height] : 0; }

    /// Where a species takes a [steer] value from: its own keys, or else the scene's.
    [[nodiscard]] const Settings& settingsOf(std::size_t speciesIndex, const Parameter& parameter) const;
    /// Its `name`, or else its position in the list.
    [[nodiscard]] std::string speciesName(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> findSpecies(std::string_view name) const;

    /// What a File key names, or null if it names nothing.
    template <class Content>
    [[nodiscard]] const Content* attached(key::FileKey key) const {
        const auto found = attachments.find((*this)[key]);
        return found == attachments.end() ? nullptr : std::get_if<Content>(found->second.get());
    }

    /// The row that `path` ends in. Throws InputError, with the nearest key, if there is none.
    static const Parameter& parameterAt(std::string_view path);
    /// Throws InputError for an unknown key or a value out of range. Call validate() after the last one.
    void assign(const Assignment& change);
    /// Lets `rewrite` alter each change that an event makes. It also gets the event's position in the list.
    void rewriteEvents(const std::function<void(Assignment&, std::size_t)>& rewrite);
    /// Makes flock.count the sum of the species' counts.
    void countSpecies();
    /// Throws ConflictError if keys contradict each other.
    void validate() const;
    /// Sets the count, and scales the world and everything placed in it to keep the boids' density.
    void setCountKeepingDensity(std::int64_t newCount);

    bool operator==(const Scene&) const = default;

private:
    void shareCountAmongSpecies();
};

}  // namespace murmur
