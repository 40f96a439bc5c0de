#pragma once

#include "app/studio.h"

namespace murmur {

/// The [view] keys: the palettes and the few that matter most, with the rest folded away.
void showLook(Studio& studio);

}  // namespace murmur
