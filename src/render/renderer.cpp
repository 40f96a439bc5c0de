#include "render/renderer.h"

#include <glm/matrix.hpp>

#include "render/cell_renderer.h"
#include "render/draw_programs.h"
#include "render/scenery/backdrop.h"

namespace murmur {
namespace {

/// The fraction of a fading stroke that is left after view.trail_length steps.
constexpr double kNearlyGone = 0.02;
/// The equivalent fraction in linear light.
constexpr double kLightNearlyGone = 0.002;
/// Below this, a canvas's strength is multiplied into its pixels.
constexpr double kLeastStrength = 1.0 / 256;
/// Fading 2D trails are kept for this many pixels around the tile, so that the camera can drift.
constexpr int kCanvasMargin = 8;
/// A drifting canvas also catches up at multiples of this step, so that a replay which starts late ends in
/// the same state.
constexpr std::uint64_t kStepsToCatchUp = 32;

/// Multiplies the target by one minus the shader's alpha.
constexpr device::Blend kFaded{device::Factor::Zero, device::Factor::OneMinusSourceAlpha};

/// Returns how far the picture's corners have moved from one 2D camera to another, in pixels.
double driftBetween(const Camera& from, const Camera& to) {
    double farthest = 0;
    for (const int x : {0, to.width}) {
        for (const int y : {0, to.height}) {
            const glm::dvec2 corner(x, y);
            farthest = std::max(farthest, glm::distance(from.pixelOf(to.pointAt(corner)).value(), corner));
        }
    }
    return farthest;
}

bool showsTrails(const Frame& frame, const TrailCanvas& trails) {
    return hasTrails(frame.scene) && trails.run == frame.run;
}

}  // namespace

Renderer::Renderer(device::ShaderLibrary& library, bool multisample, const Notify& notify)
    : programs_(library, device::queryDriver().computes, notify),
      samples_(multisample ? std::min(device::queryDriver().samples, 4) : 0),
      view_(sizeof(draw::ViewBlock), device::Texel::Uint),
      backdrop_(programs_),
      flockRenderer_(programs_, device::queryDriver()) {}

draw::ViewBlock Renderer::begin(const Frame& frame, const Camera& camera, Lighting lighting) {
    const draw::ViewBlock view = viewBlockOf(frame, camera);
    view_.discard();
    view_.write(0, std::as_bytes(std::span(&view, 1)));
    view_.bindUniforms(VIEW_UNIFORM_BLOCK);
    const int colorBy = frame.scene.isColoredByRule() ? kColorByRule : frame.scene.choice(key::view_color);
    int extras = extrasOf(frame);
    // A stored surface has one sample for each pixel, so it cannot serve a multisampled picture.
    if ((extras & EXTRA_WATER) != 0 && camera.dimensions == 3 && samples_ == 0)
        extras |= EXTRA_DEFERRED_WATER;
    programs_.select({camera.dimensions, colorBy, lighting, extras});
    flockRenderer_.bind(frame);
    flockRenderer_.avoidWaits(!isRepeatable);
    flockRenderer_.keepStorageOrder(!isRepeatable && lightingOf(frame.scene) == Lighting::Added);
    return view;
}

void Renderer::fitCanvas(const Frame& frame, Camera camera, TrailCanvas& canvas) {
    const bool continues = canvas.run == frame.run;
    const bool isFlat = camera.dimensions == 2;
    const bool fades = frame.scene[key::view_trails] == "fading";
    if (isFlat && fades) {
        const Tile tile = camera.tile;
        camera.tile = {tile.left - kCanvasMargin, tile.top - kCanvasMargin, tile.width + 2 * kCanvasMargin,
                       tile.height + 2 * kCanvasMargin};
    }
    const bool isMoving = std::exchange(canvas.lastWanted, camera) != camera;
    if (continues && canvas.camera == camera) return;
    const bool mayLag = continues && fades && canvas.camera.tile == camera.tile;
    // Reprojecting is slow and blurs the trails, so it waits until the camera stops or leaves the margin.
    const bool mayWait = isMoving && frame.step % kStepsToCatchUp != 0;
    if (mayLag && isFlat && mayWait && driftBetween(canvas.camera, camera) < kCanvasMargin) return;
    // A 3D canvas cannot be reprojected to a new viewpoint, so fading trails lag and lasting trails restart.
    if (!mayLag || isFlat) {
        Target& fresh = continues ? spareCanvas_ : canvas.target;
        fresh.require({camera.tile.width, camera.tile.height, device::Format::Rgba32Float});
        fresh.clear();
        if (continues && isFlat) showTrails(canvas, camera, {});
        if (continues) std::swap(fresh, canvas.target);
        canvas.strength = 1;
    }
    canvas.camera = camera;
    canvas.run = frame.run;
}

void Renderer::addTrails(const Frame& frame, const Camera& camera, TrailCanvas& canvas) {
    const Scene& scene = frame.scene;
    if (!hasTrails(scene)) {
        canvas.run.reset();
        return;
    }
    // The canvas holds sRGB colours, so it stays valid when the lighting changes.
    begin(frame, camera, Lighting::Plain);
    fitCanvas(frame, camera, canvas);
    const draw::ViewBlock view = begin(frame, canvas.camera, Lighting::Plain);
    const Lighting lighting = lightingOf(scene);
    canvas.target.bind();
    if (scene[key::view_trails] == "fading") {
        const double left = lighting == Lighting::Plain ? kNearlyGone : kLightNearlyGone;
        canvas.strength *= std::pow(left, 1 / scene[key::view_trail_length]);
    }
    // Added strokes can be drawn stronger instead of fading every pixel, but covering ones need their true
    // alpha.
    if (canvas.strength < (lighting == Lighting::Added ? kLeastStrength : 1)) {
        programs_.use(Drawing::Fade).set("loss", static_cast<float>(1 - std::exchange(canvas.strength, 1)));
        coverTile(kFaded);
    }
    flockRenderer_.drawStrokes(scene, view, 1 / canvas.strength);
}

void Renderer::showTrails(const TrailCanvas& canvas, const Camera& camera, const device::Blend& blend) {
    glm::dvec4 axes(1, 0, 0, 1);
    glm::dvec2 middle(0);
    if (camera.dimensions == 2) {
        const glm::dmat4 toPlace = glm::inverse(camera.clipFromPlace());
        const auto onCanvas = [&](double x, double y) {
            const glm::dvec4 place =
                toPlace * glm::dvec4(x, y, 0, 1) + glm::dvec4(camera.center - canvas.camera.center, 0);
            return glm::dvec2(canvas.camera.clipFromPlace() * place);
        };
        middle = onCanvas(0, 0);
        axes = {onCanvas(1, 0) - middle, onCanvas(0, 1) - middle};
    } else if (canvas.camera.tile != camera.tile) {
        // The canvas holds the whole view, at another size.
        const Tile& tile = camera.tile;
        const glm::dvec2 whole = glm::dvec2(canvas.camera.width, canvas.camera.height) *
                                 (camera.pixelsPerUnit / canvas.camera.pixelsPerUnit);
        middle = glm::dvec2(2 * tile.left + tile.width - camera.width,
                            camera.height - 2 * tile.top - tile.height) /
                 whole;
        axes = {tile.width / whole.x, 0, 0, tile.height / whole.y};
    }
    const device::Program& program = programs_.use(Drawing::Canvas);
    canvas.target.texture().bind(kFirstUnit);
    program.set("canvas", kFirstUnit);
    program.set("strength", static_cast<float>(canvas.strength));
    program.set("canvasAxes", glm::vec4(axes));
    program.set("canvasMiddle", glm::vec2(middle));
    coverTile(blend);
}

void Renderer::darken(double fraction) {
    programs_.use(Drawing::Fade).set("loss", static_cast<float>(fraction));
    coverTile({.source = kFaded.source, .destination = kFaded.destination, .keepsAlpha = true});
}

std::optional<Picked> Renderer::pick(const Frame& frame, const Camera& camera, glm::dvec2 pixel,
                                     double reach) {
    begin(frame, camera, Lighting::Plain);
    std::optional<Picked> picked;
    programs_.tryComputing([&] { picked = flockRenderer_.pick(pixel, static_cast<float>(reach)); });
    return picked;
}

Target::Format Renderer::formatOf(const Camera& camera, device::Format color) const {
    const bool deep = camera.dimensions == 3;
    return {camera.tile.width, camera.tile.height, color, deep, deep ? samples_ : 0};
}

void Renderer::drawFlock(const Frame& frame, const draw::ViewBlock& view) {
    // A software driver can then fill the earlier passes on its other threads while this one sets up the
    // boids.
    device::flush();
    flockRenderer_.drawBoids(frame.scene, view);
}

void Renderer::drawPlain(const Sight& sight, const TrailCanvas& trails, const Target& target) {
    const draw::ViewBlock view = begin(sight.frame, sight.camera, Lighting::Plain);
    flockRenderer_.prepareBoids(sight.frame.scene, view);
    const Target::Format format = formatOf(sight.camera, device::Format::Rgba8);
    const Target& backdrop = backdrop_.draw(sight.frame, view, format);
    if (format.depth) withDepth_.require(format);
    backdrop.copyTo(format.depth ? withDepth_ : target, Target::Parts::All);
    drawMovingObstacles(programs_, sight.frame.scene, sight.camera);
    drawCells(programs_, sight.frame, sight.camera);
    if (showsTrails(sight.frame, trails)) showTrails(trails, sight.camera, kOver);
    drawFlock(sight.frame, view);
    if (format.depth) withDepth_.copyTo(target, Target::Parts::Color);
}

Layers Renderer::drawLayers(const Sight& sight, const Shot& shot, bool averagesBackdrop) {
    const auto& [frame, camera] = sight;
    const draw::ViewBlock view = begin(frame, camera, lightingOf(frame.scene));
    flockRenderer_.prepareBoids(frame.scene, view);
    const Target::Format format = formatOf(camera, device::Format::Rgba16);
    const bool hasMovingObstacles = frame.scene.uses(FEATURE_MOVING_OBSTACLES);
    const bool isBlank =
        (programs_.variant().extras & EXTRA_BLANK) != 0 && !hasMovingObstacles && !averagesBackdrop;
    const Target* backdrop = isBlank ? nullptr : &backdrop_.draw(frame, view, format);
    if (hasMovingObstacles) {
        withDepth_.require(format);
        backdrop->copyTo(withDepth_, Target::Parts::All);
        drawMovingObstacles(programs_, frame.scene, camera);
        backdrop = &withDepth_;
    }
    // Half floats lose faint light added to bright light, but are quicker, and small enough to multisample.
    const bool needsFullFloats = programs_.variant().lighting == Lighting::Added || shot.format.bits > 8;
    layer_.require(formatOf(camera, needsFullFloats && format.samples == 0 ? device::Format::Rgba32Float
                                                                           : device::Format::Rgba16Float));
    layer_.bind();
    // Trails overwrite every pixel, so they take the place of clearing, unless there are cells under them.
    const bool hasTrails = showsTrails(frame, shot.trails);
    const bool hasCells = frame.scene.showsCells();
    hasTrails && !hasCells ? showTrails(shot.trails, camera, {}) : layer_.clear();
    if (format.depth) backdrop->copyTo(layer_, Target::Parts::Depth);
    drawCells(programs_, frame, camera);
    if (hasTrails && hasCells) showTrails(shot.trails, camera, kOver);
    drawFlock(frame, view);
    return {&layer_.resolved(resolvedLayer_), isBlank ? nullptr : &backdrop->resolved(resolved_)};
}

Layers Renderer::expose(const Shot& shot) {
    const Sight now = shot.sightBefore(0);
    const Scene& scene = now.frame.scene;
    if (shot.mostSamples == 1 || !isKeyActive(scene, parameterOf(key::view_shutter)))
        return drawLayers(now, shot, /*averagesBackdrop=*/false);

    const double stepsOpen = scene[key::view_shutter] * shot.stepsPerFrame;
    const int count =
        stepsOpen > 0 ? std::min(static_cast<int>(scene[key::view_shutter_samples]), shot.mostSamples) : 1;
    const bool backdropMoves =
        scene.uses(FEATURE_MOVING_OBSTACLES) || shot.sightBefore(stepsOpen).camera != now.camera;
    Layers layers;
    for (int index = 0; index < count; ++index) {
        layers = drawLayers(shot.sightBefore(stepsOpen * (count - 1 - index) / count), shot, backdropMoves);
        layers.flock = &averageLayer_.add(*layers.flock, index, count);
        if (backdropMoves) layers.backdrop = &averageBackdrop_.add(*layers.backdrop, index, count);
    }
    return layers;
}

void Renderer::gatherGlow(const Shot& shot) {
    const Layers layers = expose(shot);
    glow_.gather(*layers.flock, shot.sightBefore(0).camera);
    glowIsSpread_ = false;
}

void Renderer::draw(const Shot& shot, const Target& target) {
    // A haze's many faint slabs need a layer of floats.
    if (const Sight now = shot.sightBefore(0); lightingOf(now.frame.scene) == Lighting::Plain &&
                                               shot.format == PixelFormat() &&
                                               !(now.frame.scene.showsCells() && now.camera.dimensions == 3))
        return drawPlain(now, shot.trails, target);

    const Layers layers = expose(shot);
    const auto [frame, camera] = shot.sightBefore(0);
    if (glows(frame.scene)) {
        const bool isWhole = camera.tile == Tile{0, 0, camera.width, camera.height};
        if (isWhole) glow_.gather(*layers.flock, camera);
        if (isWhole || !glowIsSpread_) glow_.spread(frame.scene[key::view_glow_size] * camera.height);
        glowIsSpread_ = true;
    }
    target.bind();
    postProcess(programs_, layers, glow_, frame.scene, camera.tile, shot.format);
}

}  // namespace murmur
