#pragma once

#include "scene/scene.h"

namespace murmur {

enum class SceneStyle {
    Tidy,       ///< Only what differs from the defaults.
    Commented,  ///< Every key that applies to the scene, with its help and unit; defaults commented out.
};

std::string writeScene(const Scene& scene, SceneStyle style);

}  // namespace murmur
