#include "render/renderer.h"

#include "render/cell_renderer.h"
#include "render/draw_programs.h"
#include "render/scenery/backdrop.h"

namespace murmur {
namespace {

bool showsTrails(const Frame& frame, const Shot& shot) {
    return hasTrails(frame.scene) && shot.trails != nullptr && shot.trails->run == frame.run;
}

}  // namespace

Renderer::Renderer(device::ShaderLibrary& library, bool multisample, const Notify& notify)
    : programs_(library, device::queryDriver().computes, notify),
      samples_(multisample ? std::min(device::queryDriver().samples, 4) : 0),
      view_(sizeof(draw::ViewBlock), device::Texel::Uint),
      backdrop_(programs_),
      flockRenderer_(programs_, device::queryDriver()),
      trailRenderer_(programs_, [this](const Frame& frame, const Camera& camera) -> const Target& {
          // A canvas has one sample for each pixel, so it cannot take the picture's own depth.
          return trailHiders_.draw(frame, begin(frame, camera, Lighting::Plain),
                                   {camera.tile.width, camera.tile.height, device::Format::Rgba8, true});
      }) {}

draw::ViewBlock Renderer::begin(const Frame& frame, const Camera& camera, Lighting lighting) {
    const draw::ViewBlock view = viewBlockOf(frame, camera);
    view_.discard();
    view_.write(0, std::as_bytes(std::span(&view, 1)));
    view_.bindUniforms(VIEW_UNIFORM_BLOCK);
    int extras = extrasOf(frame);
    // A stored surface has one sample for each pixel, so it cannot serve a multisampled picture.
    if ((extras & EXTRA_WATER) != 0 && camera.dimensions == 3 && samples_ == 0)
        extras |= EXTRA_DEFERRED_WATER;
    programs_.select({camera.dimensions, colorByOf(frame), lighting, extras});
    flockRenderer_.bind(frame);
    flockRenderer_.avoidWaits(!isRepeatable);
    flockRenderer_.keepStorageOrder(!isRepeatable && lightingOf(frame.scene) == Lighting::Added);
    return view;
}

void Renderer::addTrails(const Frame& frame, std::optional<Trails>& trails, const TrailKeeping& keeping) {
    if (!trails || trails->run != frame.run)
        trails = Trails{frame.run, toGlm(frame.scene.center()), StrokePages(mostTrailPages)};
    TrailRenderer::fade(frame.scene, *trails);
    // Only this camera's center matters.
    Camera atOrigin = Camera::home(frame.scene, 1, 1);
    atOrigin.center = trails->origin;
    atOrigin.eye = {0, 0, atOrigin.dimensions - 2};
    begin(frame, atOrigin, Lighting::Plain);
    flockRenderer_.recordStrokes(frame.scene, trails->strokes, [&](std::uint64_t end) {
        const std::vector<Camera> tiles = keeping.tiles();
        for (const Camera& camera : tiles) trailRenderer_.keep(frame, camera, *trails, end);
        if (keeping.cameraMayMove) trailRenderer_.keepInWorld(frame, tiles[0], *trails, end);
        begin(frame, atOrigin, Lighting::Plain);
    });
    if (keeping.drawsAtOnce) trailRenderer_.catchUp(frame.scene, *trails);
}

void Renderer::updateTrails(const Shot& shot) {
    if (const auto [frame, camera] = shot.sightBefore(0); showsTrails(frame, shot))
        trailRenderer_.update(frame, camera, *shot.trails, mostTrailWork);
}

void Renderer::showTrails(const Shot& shot, const Camera& camera, const device::Blend& blend) {
    trailRenderer_.show(*shot.trails, shot.trails->canvasOf(camera), camera, blend);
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

void Renderer::drawPlain(const Sight& sight, const Shot& shot, const Target& target) {
    const draw::ViewBlock view = begin(sight.frame, sight.camera, Lighting::Plain);
    flockRenderer_.prepareBoids(sight.frame, view);
    const Target::Format format = formatOf(sight.camera, device::Format::Rgba8);
    const Target& backdrop = backdrop_.draw(sight.frame, view, format);
    if (format.depth) withDepth_.require(format);
    backdrop.copyTo(format.depth ? withDepth_ : target, Target::Parts::All);
    drawMovingObstacles(programs_, sight.frame.scene, sight.camera);
    drawCells(programs_, sight.frame, sight.camera);
    if (showsTrails(sight.frame, shot)) showTrails(shot, sight.camera, kOver);
    drawFlock(sight.frame, view);
    if (format.depth) withDepth_.copyTo(target, Target::Parts::Color);
}

Layers Renderer::drawLayers(const Sight& sight, const Shot& shot, bool averagesBackdrop) {
    const auto& [frame, camera] = sight;
    const draw::ViewBlock view = begin(frame, camera, lightingOf(frame.scene));
    flockRenderer_.prepareBoids(frame, view);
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
    const bool hasTrails = showsTrails(frame, shot);
    const bool hasCells = frame.scene.showsCells();
    hasTrails && !hasCells ? showTrails(shot, camera, {}) : layer_.clear();
    if (format.depth) backdrop->copyTo(layer_, Target::Parts::Depth);
    drawCells(programs_, frame, camera);
    if (hasTrails && hasCells) showTrails(shot, camera, kOver);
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
    updateTrails(shot);
    const Layers layers = expose(shot);
    glow_.gather(*layers.flock, shot.sightBefore(0).camera);
    glowIsSpread_ = false;
}

void Renderer::draw(const Shot& shot, const Target& target) {
    updateTrails(shot);
    // A haze's many faint slabs need a layer of floats.
    if (const Sight now = shot.sightBefore(0); lightingOf(now.frame.scene) == Lighting::Plain &&
                                               shot.format == PixelFormat() &&
                                               !(now.frame.scene.showsCells() && now.camera.dimensions == 3))
        return drawPlain(now, shot, target);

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
