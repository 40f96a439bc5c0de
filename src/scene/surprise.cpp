
#include <cmath>
#include <numbers>
#include <random>

#include "base/text.h"
#include "scene/directing.h"
#include "scene/edits.h"
#include "scene/scene.h"
#include "scene/slider.h"

namespace murmur {
namespace {

/// Converts from Oklab (Ottosson, 2020), where equal lightness looks equal at any hue. `hue` is in turns.
std::string colorOf(double lightness, double chroma, double hue) {
    const double a = chroma * std::cos(2 * std::numbers::pi * hue);
    const double b = chroma * std::sin(2 * std::numbers::pi * hue);
    const double l = std::pow(lightness + 0.39634 * a + 0.21580 * b, 3);
    const double m = std::pow(lightness - 0.10556 * a - 0.06385 * b, 3);
    const double s = std::pow(lightness - 0.08948 * a - 1.29149 * b, 3);
    const auto encoded = [](double light) {
        return static_cast<float>(std::pow(std::max(light, 0.0), 1 / 2.2));
    };
    return colorText({encoded(4.07674 * l - 3.30771 * m + 0.23097 * s),
                      encoded(-1.26844 * l + 2.60976 * m - 0.34132 * s),
                      encoded(-0.00420 * l - 0.70342 * m + 1.70761 * s)});
}

/// Approximates the colour's Oklab lightness.
double lightnessOf(const Rgb& color) {
    return std::cbrt(0.25 * std::pow(color[0], 2.2) + 0.65 * std::pow(color[1], 2.2) +
                     0.1 * std::pow(color[2], 2.2));
}

/// Each colour keeps its lightness, so that a dusk stays a dusk and ink stays on paper.
void paintBackdrop(Scene& scene, double hue, const Dice& roll) {
    const auto repaint = [&](key::ColorKey key, double mostChroma, double ownHue) {
        const std::optional<Rgb> color = parseColor(scene[key]);
        if (!color) return;
        const double lightness = std::clamp(lightnessOf(*color), 0.16, 0.96);
        const double room = std::min(0.22 * lightness, 0.45 * (1 - lightness));
        scene.set(key, colorOf(lightness, std::min(room, mostChroma) * roll(0.6, 1), ownHue));
    };
    // A sky runs from blue or violet down to a warm horizon. Without a sky, the horizon keeps a similar hue.
    const bool hasSky = scene.dimensions() == 3 && scene[key::view_water] == 0;
    if (hasSky) hue = roll(0.58, 0.88);
    repaint(key::view_background, 0.09, hue);
    repaint(key::view_ground, 0.08, hue + roll(-0.08, 0.08));
    repaint(key::view_rock, 0.03, hue);
    if (scene.dimensions() == 3)
        repaint(key::view_horizon, 0.13, hasSky ? roll(0.92, 1.24) : hue + roll(-0.05, 0.05));
}

void paintFlock(Scene& scene, double hue, const Dice& roll) {
    constexpr int kStops = 5;
    const double behind =
        std::max(lightnessOf(parseColor(scene[key::view_background]).value()),
                 scene.dimensions() == 3 ? lightnessOf(parseColor(scene[key::view_horizon]).value()) : 0);
    const bool isDark = behind > 0.62;
    const bool colorsTell = !scene.species.empty() || scene.isColoredByRule();
    if (!colorsTell) scene.set(key::view_color, roll(0, 1) < 0.5 ? "id" : "heading");
    // Neighbours of far-apart hues would mix to grey.
    const double widest = scene[key::view_color] == "id" ? 0.26 : 0.5;
    const double sweep = roll(widest / 2, widest) * (roll(0, 1) < 0.5 ? -1 : 1);
    const double darkest = !isDark ? 0.69 : behind > 0.9 ? 0.3 : 0.12;
    Names colors;
    for (int stop = 0; stop < kStops; ++stop) {
        const double along = stop / (kStops - 1.0);
        const double lightness = darkest + (isDark ? darkest : 0.25) * along;
        colors.push_back(colorOf(lightness, std::min({0.3 * lightness, 0.19, 0.04 + 0.6 * (1 - lightness)}),
                                 hue + sweep * (along - 0.5)));
    }
    scene.set(key::view_colors, colors);
    // Otherwise a saved surprise would get a notice that these keys have no effect.
    scene.unset(parameterOf(key::view_palette));
    scene.unset(parameterOf(key::view_tint));
    for (std::size_t index = 0; index < scene.species.size(); ++index) {
        if (scene.species[index][key::species_color].empty()) continue;
        const double ownHue = hue + static_cast<double>(index) / static_cast<double>(scene.species.size());
        scene.species[index].set(key::species_color,
                                 isDark ? colorOf(darkest, 0.05, ownHue) : colorOf(0.78, 0.16, ownHue));
    }
}

void nudgeUniforms(Scene& scene, const Dice& roll) {
    constexpr double kReach = 0.08;
    for (const Parameter& uniform : scene.uniformKeys()) {
        if (uniform.uniform->type == rule::Scalar::Mask) continue;
        std::vector<double> numbers = numbersIn(scene.value(uniform));
        for (double& number : numbers) {
            const Slider slider(uniform, number);
            const double fraction = slider.fractionOf(number);
            // A uniform near an end of its range is likely to be sensitive there, so it moves less.
            const double reach = std::min({kReach, 0.3 * fraction, 0.3 * (1 - fraction)});
            number = slider.roundValueAt(fraction + roll(-reach, reach));
        }
        scene.set(uniform, uniform.kind == Kind::Numbers ? Value(NumberList{numbers}) : Value(numbers[0]));
    }
}

void stirSurroundings(Scene& scene, const Dice& roll) {
    roll.scale(scene, key::terrain_weight, 0.6, 1.3);
    roll.scale(scene, key::wind_curl, 0.6, 1.2);
    if (scene.uses(FEATURE_SLOPE)) roll.scale(scene, key::terrain_noise_scale, 0.6, 1.4);
}

void maybeAddTrails(Scene& scene, const Dice& roll) {
    constexpr std::uint32_t kMaxBoidsWithTrails = 30'000;
    if (scene[key::view_trails] != "off" || scene.dimensions() == 3 || scene.count() > kMaxBoidsWithTrails ||
        roll(0, 1) < 0.6)
        return;
    scene.set(key::view_trails, "fading");
    scene.set(key::view_trail_length, roll(15, 70));
    scene.set(key::view_trail_width, std::max(scene[key::view_size] * roll(0.06, 0.16), 1e-3));
    roll.scale(scene, key::view_size, 0.5, 0.9);
}

}  // namespace

std::vector<Assignment> surpriseFor(const Scene& scene, const Scene& opened, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const Dice roll{[&] { return std::uniform_real_distribution()(random); }};
    const bool isAlike = &scene.model() == &opened.model() && scene.rule() == opened.rule() &&
                         scene.dimensions() == opened.dimensions();
    Scene base = isAlike ? opened : scene;
    base.species = scene.species;
    Scene drawn = base;
    if (drawn.model().surprise != nullptr) drawn.model().surprise(drawn, roll);
    if (drawn.program() != nullptr) nudgeUniforms(drawn, roll);
    stirSurroundings(drawn, roll);
    // Dark yellows and oranges are muddy, so a backdrop is from teal to plum, and the flock is far from that.
    const double hue = roll(0.52, 0.98);
    paintBackdrop(drawn, hue, roll);
    paintFlock(drawn, hue + roll(0.22, 0.78), roll);
    maybeAddTrails(drawn, roll);

    std::vector<Assignment> changes = differences(base, drawn);
    // Assign these even if they equal the opened scene's, because the last surprise may have changed them.
    for (const int row : {key::view_color.index, key::view_trails.index, key::view_trail_length.index,
                          key::view_trail_width.index, key::view_size.index}) {
        const Parameter& parameter = parameters()[row];
        if (drawn.value(parameter) == base.value(parameter))
            changes.push_back({parameter.key, base.value(parameter)});
    }
    std::erase_if(changes, [&](const Assignment& change) { return trackOf(scene, change.path) != nullptr; });
    for (Assignment& change : changes) {
        if (auto* number = std::get_if<double>(&change.value))
            *number = parseNumber(fmt::format("{:.3g}", *number)).value();
    }
    return changes;
}

}  // namespace murmur
