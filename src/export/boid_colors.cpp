#include "export/exporter.h"

#include <numbers>

#include "dialect/rule_inputs.h"
#include "view/appearance.h"
#include "view/poses.h"
#include "world/shape_field.h"

namespace murmur {
namespace {

/// `fractionAt(index)` is where a boid lies along the palette.
template <class FractionAt>
std::vector<Rgb> alongPalette(const Scene& scene, std::uint32_t count, const FractionAt& fractionAt) {
    std::array<Rgb, 256> palette{};
    for (std::size_t i = 0; i < palette.size(); ++i)
        palette[i] = paletteColor(scene, static_cast<float>(i) / 255);
    std::vector<Rgb> colors(count);
    for (std::uint32_t index = 0; index < count; ++index)
        colors[index] = palette[std::lround(255 * std::clamp<double>(fractionAt(index), 0, 1))];
    return colors;
}

/// A species' colour is darkened by up to the fraction `shading`.
std::vector<Rgb> colorsById(Simulation& simulation, float shading) {
    const Scene& scene = simulation.scene();
    const Flock& flock = simulation.flock();
    std::vector<Rgb> colors = alongPalette(
        scene, flock.count(), [&](std::uint32_t index) { return fractionOfId(flock.ids[index]); });
    std::vector<Paint> painted;
    if (scene.isColoredByRule()) paintByRule(simulation.inputs(), flock, painted);
    std::array<std::optional<Rgb>, kMaxSpecies> ofSpecies;
    for (std::size_t species = 0; species < scene.species.size(); ++species)
        ofSpecies[species] = parseColor(scene.species[species][key::species_color]);
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        const std::optional<Rgb>& own = ofSpecies[flock.speciesAt(index)];
        for (int channel = 0; channel < 3; ++channel) {
            if (own)
                colors[index][channel] =
                    (*own)[channel] * (1 - shading * (1 - fractionOfId(flock.ids[index])));
            if (!painted.empty()) colors[index][channel] = painted[index].channel(channel);
        }
    }
    return colors;
}

std::vector<Rgb> colorsOfHomes(Simulation& simulation, const ShapeField& shape) {
    const Flock& flock = simulation.flock();
    std::vector<Rgb> colors;
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        const Paint home{shape.homeColors[ShapeField::homeOf(flock.ids[index])]};
        colors.push_back({home.channel(0), home.channel(1), home.channel(2)});
    }
    return colors;
}

}  // namespace

std::vector<Rgb> ownColorsOf(Simulation& simulation) {
    if (const auto shape = coloringShapeOf(simulation)) return colorsOfHomes(simulation, *shape);
    return colorsById(simulation, 0);
}

std::vector<Rgb> drawnColorsOf(Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const Flock& flock = simulation.flock();
    const std::string& colorBy = scene[key::view_color];
    if (const auto shape = coloringShapeOf(simulation)) return colorsOfHomes(simulation, *shape);
    if (colorBy == "id" || colorBy == "picture") return colorsById(simulation, 0.2F);
    if (colorBy == "speed") {
        const double usualSpeed = std::max(typicalSpeedOf(scene), 1e-9);
        return alongPalette(scene, flock.count(), [&](std::uint32_t index) {
            const auto [x, y, z] = flock[index].velocity;
            return lengthOf({x, y, z}) / usualSpeed;
        });
    }
    if (colorBy == "heading") {
        return alongPalette(scene, flock.count(), [&](std::uint32_t index) {
            const auto [x, y, z] = flock[index].velocity;
            glm::dvec3 way(x, y, z);
            if (way == glm::dvec3(0)) way = restingWayOf(flock.ids[index], flock.dimensions());
            return std::atan2(way[flock.dimensions() - 1], way.x) / (2 * std::numbers::pi) + 0.5;
        });
    }
    History history;
    simulation.loadedBackend().readHistory(history);
    return alongPalette(scene, flock.count(), [&](std::uint32_t index) {
        return std::log2(1 + (history.neighbors[index] & (NEIGHBORS_SAMPLED - 1)) / 4.0) / 5;
    });
}

}  // namespace murmur
