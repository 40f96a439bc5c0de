#pragma once

#include <memory>
#include <set>

#include "scene/parameters.h"

namespace murmur {

/// Gives a new value to a key such as "flock.count", "species.hawk.max_speed" or "obstacle.2.center".
struct Assignment {
    std::string path;
    Value value;

    bool operator==(const Assignment&) const = default;
};

template <class Type>
Assignment assignment(Key<Type> key, const std::type_identity_t<Type>& value) {
    return {parameterOf(key).key, Value(value)};
}

/// An event's changes are made once the step counter has reached `step`, before the next step.
struct Event {
    std::uint64_t step = 0;
    std::vector<Assignment> changes;

    bool operator==(const Event&) const = default;
};

/// Holds a scene's events. Copies share them, because each event copies the scene that it changes.
class Events {
public:
    Events() = default;
    /// The events must be sorted by step.
    explicit Events(std::vector<Event> events);

    [[nodiscard]] std::span<const Event> all() const {
        return list_ ? list_->events : std::span<const Event>();
    }
    /// Returns the events from step `first` up to, but not including, step `end`.
    [[nodiscard]] std::span<const Event> between(std::uint64_t first, std::uint64_t end) const;
    /// Returns whether any event sets a key to this text, such as a file's name.
    [[nodiscard]] bool mention(const std::string& text) const { return list_ && list_->texts.contains(text); }

    bool operator==(const Events& other) const { return std::ranges::equal(all(), other.all()); }

private:
    struct List {
        std::vector<Event> events;
        std::set<std::string> texts;
    };
    std::shared_ptr<const List> list_;
};

}  // namespace murmur
