#pragma once

#include "app/editor/viewport.h"

// Each preset and each file of unsaved edits has a thumbnail stored beside it.
namespace murmur {

/// Writes a thumbnail of what the viewport last drew.
void writeThumbnail(const Path& sceneFile, const Viewport& viewport);
/// Reads the thumbnail for a built-in scene's name or a scene file. Returns nothing if it cannot be read.
std::optional<Picture> readThumbnail(const std::string& source);
/// Names the file beside a draft that holds rule text which does not compile yet.
Path unfinishedRulePath(const Path& sceneFile);
/// Removes the scene's file, and those beside it.
void removeWithThumbnail(const Path& sceneFile);

}  // namespace murmur
