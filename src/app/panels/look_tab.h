#pragma once

#include "app/files/documents.h"

namespace murmur {

/// The [view] keys: the palettes and the few that matter most, with the rest folded away.
void showLook(Editor& editor, Documents& documents);

}  // namespace murmur
