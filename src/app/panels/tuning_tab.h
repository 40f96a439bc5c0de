#pragma once

#include "app/files/documents.h"
#include "app/shell.h"

namespace murmur {

/// Shows the keys that affect the flock's motion, with the main ones first. Its search box finds any key.
class TuningTab {
public:
    TuningTab(Editor& editor, Documents& documents, Shell& shell)
        : editor_(editor), documents_(documents), shell_(shell) {}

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
    Shell& shell_;
    std::array<char, 64> search_{};
};

/// Shows the [view] keys: the palettes and the main keys first, and the rest in collapsible sections.
void showLook(Editor& editor, Documents& documents);

}  // namespace murmur
