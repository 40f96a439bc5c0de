#pragma once

#include <string>

#include "base/messages.h"
#include "scene/attachment.h"

namespace murmur {

/// The boids of a table's last frame. `columns` is flock.start_columns. `notify` hears of all that is left
/// out. Throws InputError with `name` and the line.
StartTable decodeStartTable(std::string bytes, const std::string& name, std::string_view columns,
                            const Notify& notify);
std::string encodeStartTable(const StartTable& table);

/// Whether a number is allowed in this column of a table. NaN stands for one that was left out.
bool fitsStartColumn(double number, std::size_t column, int dimensions);

}  // namespace murmur
