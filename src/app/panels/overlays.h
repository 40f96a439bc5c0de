#pragma once

#include "app/panels/tools.h"

// Overlays that float over the flock, beside the panel.
namespace murmur {

/// These return the horizontal centre and the width of the area that the panel leaves free.
float middleBesidePanel();
float widthBesidePanel();

/// Returns whether the Help button was pressed.
bool showToolbar(Tools& tools, const Scene& scene);
void showMessages(Editor& editor, const std::string& editError, float heightBelow);
void showHelp();

}  // namespace murmur
