#pragma once

#include "rule/rule.h"

namespace murmur::rule {

enum class Printed { Step, Color };

/// Prints the GLSL functions that shaders/models/rule.glsl or shaders/sim/paint.comp calls. They contain none
/// of the rule's source unless `text` is given, in which case its lines are quoted in comments.
std::string printGlsl(const Program& program, Printed part, std::string_view text = {});

}  // namespace murmur::rule
