#pragma once

#include <string>

#include "base/messages.h"
#include "scene/scene.h"

namespace murmur {

/// The boids of a table's last frame. The scene gives flock.start_columns, and the memory to look for. `notify` hears of all that is left
/// out. Throws InputError with `name` and the line.
StartTable decodeStartTable(std::string bytes, const std::string& name, const Scene& scene,
                            const Notify& notify);
std::string encodeStartTable(const StartTable& table);

/// The first column of the scene's start file that could give some memory, but was not read for it.
std::optional<std::string> findUnreadMemory(const Scene& scene);

/// Whether a number is allowed in this column of a table. NaN stands for one that was left out.
bool fitsStartColumn(double number, std::size_t column, int dimensions);

}  // namespace murmur
