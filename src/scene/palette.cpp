#include "scene/scene.h"

namespace murmur {
namespace {

std::vector<std::string_view> stopsOf(const Scene& scene) {
    const Names& own = scene[key::view_colors];
    if (own.size() == 1) return {own[0], own[0]};
    if (own.size() > 1) return {own.begin(), own.end()};
    const std::string& name = scene[key::view_palette];
    if (name == "aurora")
        return {"#3ee6c4", "#38b6ff", "#8f8bff", "#f080e0", "#ff8a7a", "#ffd166", "#a6ee7a", "#3ee6c4"};
    if (name == "rainbow")
        return {"#ff0000", "#ffff00", "#00ff00", "#00ffff", "#0000ff", "#ff00ff", "#ff0000"};
    if (name == "ember") return {"#6a2c91", "#d6336c", "#ff6b35", "#ffb627", "#fff3c4"};
    if (name == "sunset") return {"#ff3d8b", "#ff5a45", "#ff9433", "#ffc94d", "#fff0b0"};
    if (name == "ocean") return {"#2447c9", "#1c8fe0", "#22d3d0", "#b5f7e1", "#ffffff"};
    return {scene[key::view_tint], scene[key::view_tint]};
}

}  // namespace

Rgb paletteColor(const Scene& scene, float fraction) {
    if (scene[key::view_palette] == "ink" && scene[key::view_colors].empty())
        return fraction < 0.5F ? Rgb{0, 0, 0} : Rgb{1, 1, 1};
    const std::vector<std::string_view> stops = stopsOf(scene);
    const float place = fraction * static_cast<float>(stops.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const Rgb from = parseColor(stops[first]).value();
    Rgb color = parseColor(stops[first + 1]).value();
    for (int i = 0; i < 3; ++i)
        color[i] = from[i] + (color[i] - from[i]) * (place - static_cast<float>(first));
    return color;
}

}  // namespace murmur
