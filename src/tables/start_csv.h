#pragma once

#include <string>

#include "base/messages.h"
#include "scene/scene.h"

namespace murmur {

/// Reads the boids in a table's last frame, using the scene's flock.start_columns and its rule's memory.
/// Anything left out is reported to `notify`. Throws InputError with `name` and the line.
StartTable decodeStartTable(std::string bytes, const std::string& name, const Scene& scene,
                            const Notify& notify);
std::string encodeStartTable(const StartTable& table);

/// Returns the first column of the start file that matches a memory variable but was not read into it.
std::optional<std::string> findUnreadMemory(const Scene& scene);

/// Returns whether a number is allowed in this column of a start table. NaN stands for a missing value.
bool fitsStartColumn(double number, std::size_t column, int dimensions);

}  // namespace murmur
