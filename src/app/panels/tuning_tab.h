#pragma once

#include "app/files/documents.h"

namespace murmur {

/// The keys that move the flock, with the few that matter most in front; or with a search, any key.
class TuningTab {
public:
    TuningTab(Editor& editor, Documents& documents) : editor_(editor), documents_(documents) {}

    void show();

private:
    [[nodiscard]] bool leads(const Parameter& parameter) const;
    void showLeading();
    void showGroup(std::string_view group, const char* title);
    void showUniforms(std::optional<std::size_t> species);
    void showMatches(std::string_view wanted);
    void showDimensions();
    void showSpecies();
    void showRelation(std::size_t index, std::size_t other);
    void addSpecies();
    void addMeshObstacle(const Path& file);

    Editor& editor_;
    Documents& documents_;
    std::array<char, 64> search_{};
};

}  // namespace murmur
