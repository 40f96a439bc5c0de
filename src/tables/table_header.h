#pragma once

#include "tables/table_layout.h"

namespace murmur {

/// Finds the first row that names positions, with whichever separator makes it so. In a table of
/// DeepLabCut's, an animal is its `bodyPart`, or else its first. Throws InputError with `name` and the line.
TableLayout findLayout(std::string_view text, const std::string& name, const ColumnChoices& choices,
                       const std::string& bodyPart);

}  // namespace murmur
