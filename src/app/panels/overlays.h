#pragma once

#include "app/panels/tools.h"

// What floats over the flock, beside the panel.
namespace murmur {

/// Of the part of the window that the panel leaves free.
float middleBesidePanel();
float widthBesidePanel();

/// Returns whether help was asked for.
bool showToolbar(Tools& tools, const Scene& scene);
void showMessages(Editor& editor, const std::string& editError, float heightBelow);
void showHelp();

}  // namespace murmur
