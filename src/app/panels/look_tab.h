#pragma once

#include "app/files/documents.h"

namespace murmur {

/// Shows the [view] keys: the palettes and the main keys first, and the rest in collapsible sections.
void showLook(Editor& editor, Documents& documents);

}  // namespace murmur
