#include "render/lighting.h"

#include "scene/directing.h"

namespace murmur {

bool asksFor(const Scene& scene, const Parameter& parameter) {
    return scene.value(parameter) != parameter.initial || trackOf(scene, parameter.key) != nullptr;
}

Lighting lightingOf(const Scene& scene) {
    if (scene[key::view_blend] == "add") return Lighting::Added;
    const auto isAskedFor = [&](const Parameter& parameter) {
        return parameter.is(mark::Light) && asksFor(scene, parameter);
    };
    return std::ranges::any_of(parameters(), isAskedFor) ? Lighting::Covering : Lighting::Plain;
}

}  // namespace murmur
