#pragma once

#include "app/studio.h"

namespace murmur {

/// The parameter table as widgets.
class TuningTab {
public:
    explicit TuningTab(Studio& studio) : studio_(studio) {}

    /// The keys that move the flock, or with a search any key.
    void showRules();
    void showLook();

private:
    void showGroup(std::string_view group, const char* title, bool open);
    void showUniforms(std::optional<std::size_t> species);
    void showMatches(std::string_view wanted);
    void showDimensions();
    void showSpecies();
    void showRelation(std::size_t index, std::size_t other);
    void addSpecies();

    Studio& studio_;
    std::array<char, 64> search_{};
};

}  // namespace murmur
