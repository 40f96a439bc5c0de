#pragma once

#include "app/editor/viewport.h"

// A preset, or a file of unsaved edits, has a small picture beside it.
namespace murmur {

/// Of what the viewport last drew.
void writeThumbnail(const Path& sceneFile, const Viewport& viewport);
/// Of a built-in scene's name, or a scene's file. Nothing if it has none that can be read.
std::optional<Picture> readThumbnail(const std::string& source);
void removeWithThumbnail(const Path& sceneFile);

}  // namespace murmur
