#pragma once

#include "app/panels/tools.h"
#include "app/shell.h"

// Overlays that float over the flock, beside the panel.
namespace murmur {

/// Returns whether the Help button was pressed.
bool showToolbar(Tools& tools, const Scene& scene);
void showMessages(Editor& editor, const std::string& editError, float heightBelow);
/// Returns false if it has been dismissed.
bool showHelp(const std::vector<HelpLine>& lines);

}  // namespace murmur
