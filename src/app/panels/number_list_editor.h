#pragma once

#include "scene/scene.h"

namespace murmur {

/// Shows the control that suits a rule's uniform of several numbers: a colour picker, a field for each
/// component of a vector, or a grid for a matrix or an array. Returns whether the user changed a number.
bool editNumberList(const Parameter& parameter, NumberList& list, const Scene& scene);

}  // namespace murmur
