#pragma once

#include "tables/table_layout.h"

namespace murmur {

/// Finds the first row that names position columns, trying each separator. In a DeepLabCut table, an animal's
/// position is its `bodyPart`, by default the first. Throws InputError with `name` and the line.
TableLayout findLayout(std::string_view text, const std::string& name, const ColumnChoices& choices,
                       const std::string& bodyPart);

}  // namespace murmur
