#pragma once

#include <memory>
#include <set>

#include "scene/parameters.h"

namespace murmur {

/// A new value for a key such as "flock.count", "species.hawk.max_speed" or "obstacle.2.center".
struct Assignment {
    std::string path;
    Value value;

    bool operator==(const Assignment&) const = default;
};

template <class Type>
Assignment assignment(Key<Type> key, const std::type_identity_t<Type>& value) {
    return {parameterOf(key).key, Value(value)};
}

/// Changes made once the step counter has reached `step`, before the next step.
struct Event {
    std::uint64_t step = 0;
    std::vector<Assignment> changes;

    bool operator==(const Event&) const = default;
};

/// A scene's events. Copies share them, because each event copies the scene that it changes.
class Events {
public:
    Events() = default;
    /// They must be in order of step.
    explicit Events(std::vector<Event> events);

    [[nodiscard]] std::span<const Event> all() const {
        return list_ ? list_->events : std::span<const Event>();
    }
    /// Those from step `first` up to, but not with, step `end`.
    [[nodiscard]] std::span<const Event> between(std::uint64_t first, std::uint64_t end) const;
    /// Whether any of them sets a key to this text, such as a file's name.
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
