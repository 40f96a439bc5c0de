#pragma once

#include "rule/rule.h"

namespace murmur::rule {

enum class Printed { Step, Color };

/// The functions that shaders/models/rule.glsl or shaders/sim/paint.comp calls. None of the rule's own text
/// is in them, unless it is given here, to be quoted in comments.
std::string printGlsl(const Program& program, Printed part, std::string_view text = {});

}  // namespace murmur::rule
