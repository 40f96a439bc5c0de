#pragma once

#include "scene/scene.h"

namespace murmur {

enum class SceneStyle {
    Tidy,       ///< Writes only what differs from the defaults.
    Commented,  ///< Writes every key that applies, with its help and unit. Defaults are commented out.
};

std::string writeScene(const Scene& scene, SceneStyle style);

}  // namespace murmur
