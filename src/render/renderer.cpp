#include "render/renderer.h"

#include <glm/matrix.hpp>

#include "render/draw_programs.h"
#include "render/scenery/backdrop.h"

namespace murmur {
namespace {

/// The fraction of a fading stroke that is left after view.trail_length steps.
constexpr double kNearlyGone = 0.02;
/// The equivalent fraction in linear light.
constexpr double kLightNearlyGone = 0.002;

/// Added light covers nothing, so it leaves the layer's alpha alone.
void blendFor(Lighting lighting) {
    glEnable(GL_BLEND);
    if (lighting == Lighting::Added) glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
}

}  // namespace

Renderer::Renderer(gl::ShaderLibrary& library, bool multisample, const Notify& notify)
    : programs_(library, gl::queryDriver().computes, notify),
      samples_(multisample ? std::min(gl::queryDriver().samples, 4) : 0),
      view_(sizeof(draw::ViewBlock), GL_R32UI),
      backdrop_(programs_),
      flockRenderer_(programs_, gl::queryDriver()) {}

draw::ViewBlock Renderer::begin(const Frame& frame, const Camera& camera, Lighting lighting) {
    const draw::ViewBlock view = viewBlockOf(frame, camera);
    view_.discard();
    view_.write(0, std::as_bytes(std::span(&view, 1)));
    view_.bindUniforms(VIEW_UNIFORM_BLOCK);
    const int colorBy = frame.scene.isPaintedByRule() ? kColorByRule : frame.scene.choice(key::view_color);
    const int extras = extrasOf(frame.scene) | (frame.flock.hostIds.byIndex.empty() ? 0 : EXTRA_IDS);
    programs_.select({camera.dimensions, colorBy, lighting, extras});
    glBindVertexArray(noAttributes_.name());
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return view;
}

void Renderer::fitCanvas(const Frame& frame, const Camera& camera, TrailCanvas& canvas) {
    const bool continues = canvas.run == frame.run;
    if (continues && canvas.camera == camera) return;
    // A 3D canvas cannot be reprojected to a new viewpoint, so fading trails lag and lasting trails restart.
    const bool lags = camera.dimensions == 3 && frame.scene[key::view_trails] == "fading";
    if (!continues || !lags || canvas.camera.tile != camera.tile) {
        Target& fresh = continues ? spareCanvas_ : canvas.target;
        fresh.require({camera.tile.width, camera.tile.height, GL_RGBA32F});
        fresh.clear();
        if (continues && camera.dimensions == 2) showTrails(canvas, camera);
        if (continues) std::swap(fresh, canvas.target);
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
    const draw::ViewBlock view = begin(frame, camera, Lighting::Plain);
    const Lighting lighting = lightingOf(scene);
    fitCanvas(frame, camera, canvas);
    canvas.target.bind();
    glEnable(GL_BLEND);
    if (scene[key::view_trails] == "fading") {
        const double left = lighting == Lighting::Plain ? kNearlyGone : kLightNearlyGone;
        programs_.use(Drawing::Fade)
            .set("loss", static_cast<float>(1 - std::pow(left, 1 / scene[key::view_trail_length])));
        glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        coverTile();
    }
    glBlendFunc(GL_ONE, lighting == Lighting::Added ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    flockRenderer_.bind(frame);
    flockRenderer_.drawStrokes(scene, view);
    glDisable(GL_BLEND);
}

void Renderer::showTrails(const TrailCanvas& canvas, const Camera& camera) {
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
    const gl::Program& program = programs_.use(Drawing::Canvas);
    canvas.target.texture().bind(kFirstUnit);
    program.set("canvas", kFirstUnit);
    program.set("canvasAxes", glm::vec4(axes));
    program.set("canvasMiddle", glm::vec2(middle));
    coverTile();
}

void Renderer::darken(double fraction) {
    programs_.use(Drawing::Fade).set("loss", static_cast<float>(fraction));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    coverTile();
    glDisable(GL_BLEND);
}

std::optional<Picked> Renderer::pick(const Frame& frame, const Camera& camera, glm::dvec2 pixel,
                                     double reach) {
    begin(frame, camera, Lighting::Plain);
    flockRenderer_.bind(frame);
    std::optional<Picked> picked;
    programs_.tryComputing([&] { picked = flockRenderer_.pick(pixel, static_cast<float>(reach)); });
    return picked;
}

Target::Format Renderer::formatOf(const Camera& camera, GLenum color) const {
    const bool deep = camera.dimensions == 3;
    return {camera.tile.width, camera.tile.height, color, deep, deep ? samples_ : 0};
}

void Renderer::drawFlock(const Frame& frame, const Camera& camera, const draw::ViewBlock& view,
                         const TrailCanvas& trails) {
    blendFor(programs_.variant().lighting);
    if (hasTrails(frame.scene) && trails.run == frame.run) showTrails(trails, camera);
    flockRenderer_.bind(frame);
    flockRenderer_.drawBoids(frame.scene, view);
    glDisable(GL_BLEND);
}

void Renderer::drawPlain(const Sight& sight, const TrailCanvas& trails, GLuint framebuffer) {
    const draw::ViewBlock view = begin(sight.frame, sight.camera, Lighting::Plain);
    const Target::Format format = formatOf(sight.camera, GL_RGBA8);
    const Target& backdrop = backdrop_.draw(sight.frame, view, format);
    if (format.depth) withDepth_.require(format);
    backdrop.copyTo(format.depth ? withDepth_.framebuffer() : framebuffer,
                    GL_COLOR_BUFFER_BIT | (format.depth ? GL_DEPTH_BUFFER_BIT : 0));
    drawMovingObstacles(programs_, sight.frame.scene, sight.camera);
    drawFlock(sight.frame, sight.camera, view, trails);
    // A multisample resolve needs identical formats, and the window's format may differ.
    if (format.depth) withDepth_.resolved(resolved_).copyTo(framebuffer, GL_COLOR_BUFFER_BIT);
}

Layers Renderer::drawLayers(const Sight& sight, const TrailCanvas& trails) {
    const auto& [frame, camera] = sight;
    const draw::ViewBlock view = begin(frame, camera, lightingOf(frame.scene));
    const Target::Format format = formatOf(camera, GL_RGBA16);
    const Target* backdrop = &backdrop_.draw(frame, view, format);
    if (frame.scene.uses(FEATURE_MOVING_OBSTACLES)) {
        withDepth_.require(format);
        backdrop->copyTo(withDepth_.framebuffer(),
                         GL_COLOR_BUFFER_BIT | (format.depth ? GL_DEPTH_BUFFER_BIT : 0));
        drawMovingObstacles(programs_, frame.scene, camera);
        backdrop = &withDepth_;
    }
    // Half floats lose faint light added to bright light, but multisampled full floats are too large.
    layer_.require(formatOf(camera, format.samples > 0 ? GL_RGBA16F : GL_RGBA32F));
    layer_.clear();
    if (format.depth) backdrop->copyTo(layer_.framebuffer(), GL_DEPTH_BUFFER_BIT);
    drawFlock(frame, camera, view, trails);
    return {&layer_.resolved(resolvedLayer_), &backdrop->resolved(resolved_)};
}

Layers Renderer::expose(const Shot& shot) {
    const Sight now = shot.sightBefore(0);
    const Scene& scene = now.frame.scene;
    if (shot.mostSamples == 1 || !isKeyActive(scene, parameterOf(key::view_shutter)))
        return drawLayers(now, shot.trails);

    const double stepsOpen = scene[key::view_shutter] * shot.stepsPerFrame;
    const int count =
        stepsOpen > 0 ? std::min(static_cast<int>(scene[key::view_shutter_samples]), shot.mostSamples) : 1;
    const bool backdropMoves =
        scene.uses(FEATURE_MOVING_OBSTACLES) || shot.sightBefore(stepsOpen).camera != now.camera;
    Layers layers;
    for (int index = 0; index < count; ++index) {
        layers = drawLayers(shot.sightBefore(stepsOpen * (count - 1 - index) / count), shot.trails);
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

void Renderer::draw(const Shot& shot, GLuint framebuffer) {
    if (const Sight now = shot.sightBefore(0);
        lightingOf(now.frame.scene) == Lighting::Plain && shot.format == PixelFormat())
        return drawPlain(now, shot.trails, framebuffer);

    const Layers layers = expose(shot);
    const auto [frame, camera] = shot.sightBefore(0);
    if (glows(frame.scene)) {
        const bool isWhole = camera.tile == Tile{0, 0, camera.width, camera.height};
        if (isWhole) glow_.gather(*layers.flock, camera);
        if (isWhole || !glowIsSpread_) glow_.spread(frame.scene[key::view_glow_size] * camera.height);
        glowIsSpread_ = true;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    postProcess(programs_, layers, glow_, frame.scene, camera.tile, shot.format);
}

}  // namespace murmur
