#include "render/renderer.h"

#include <glm/matrix.hpp>

#include "render/moving_obstacles.h"

namespace murmur {
namespace {

/// What is left of a fading stroke after view.trail_length steps.
constexpr double kNearlyGone = 0.02;

}  // namespace

Renderer::Renderer(gl::ShaderLibrary& library, bool multisample, const Notify& notify)
    : programs_(library, gl::queryDriver().computes, notify),
      samples_(multisample ? std::min(gl::queryDriver().samples, 4) : 0),
      view_(sizeof(draw::ViewBlock), GL_R32UI),
      backdrop_(programs_),
      painter_(programs_, gl::queryDriver()) {}

draw::ViewBlock Renderer::begin(const Frame& frame, const Camera& camera, double blend) {
    const draw::ViewBlock view = viewBlockOf(frame, camera, blend);
    view_.discard();
    view_.write(0, std::as_bytes(std::span(&view, 1)));
    view_.bindUniforms(VIEW_UNIFORM_BLOCK);
    programs_.select(camera.dimensions,
                     frame.scene.isPaintedByRule() ? kColorByRule : frame.scene.choice(key::view_color));
    glBindVertexArray(noAttributes_.name());
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return view;
}

void Renderer::fitCanvas(const Frame& frame, const Camera& camera, TrailCanvas& canvas) {
    const bool continues = canvas.run == frame.run;
    if (continues && canvas.camera == camera) return;
    // A 3D picture cannot be moved to another viewpoint: fading trails just lag, and lasting ones start
    // again.
    const bool lags = camera.dimensions == 3 && frame.scene[key::view_trails] == "fading";
    if (!continues || !lags || canvas.camera.tile != camera.tile) {
        Target& fresh = continues ? spareCanvas_ : canvas.target;
        fresh.require({camera.tile.width, camera.tile.height, GL_RGBA32F});
        fresh.bind();
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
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
    const draw::ViewBlock view = begin(frame, camera, 1);
    fitCanvas(frame, camera, canvas);
    canvas.target.bind();
    glEnable(GL_BLEND);
    if (scene[key::view_trails] == "fading") {
        programs_.use(Drawing::Fade)
            .set("loss", static_cast<float>(1 - std::pow(kNearlyGone, 1 / scene[key::view_trail_length])));
        glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        coverTile();
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    painter_.bind(frame);
    painter_.drawStrokes(scene, view);
    glDisable(GL_BLEND);
}

void Renderer::showTrails(const TrailCanvas& canvas, const Camera& camera) {
    glm::dvec4 mapping(1, 1, 0, 0);
    if (camera.dimensions == 2) {
        const glm::dmat4 toPlace = glm::inverse(camera.clipFromPlace());
        const auto onCanvas = [&](double clip) {
            const glm::dvec4 place =
                toPlace * glm::dvec4(clip, clip, 0, 1) + glm::dvec4(camera.center - canvas.camera.center, 0);
            return glm::dvec2(canvas.camera.clipFromPlace() * place);
        };
        mapping = {onCanvas(1) - onCanvas(0), onCanvas(0)};
    } else if (canvas.camera.tile != camera.tile) {
        // The canvas holds the whole view, at another size.
        const Tile& tile = camera.tile;
        const glm::dvec2 whole = glm::dvec2(canvas.camera.width, canvas.camera.height) *
                                 (camera.pixelsPerUnit / canvas.camera.pixelsPerUnit);
        const glm::dvec2 middle(2 * tile.left + tile.width - camera.width,
                                camera.height - 2 * tile.top - tile.height);
        mapping = {glm::dvec2(tile.width, tile.height) / whole, middle / whole};
    }
    const gl::Program& program = programs_.use(Drawing::Canvas);
    canvas.target.texture().bind(kFirstUnit);
    program.set("canvas", kFirstUnit);
    program.set("canvasFromClip", glm::vec4(mapping));
    coverTile();
}

std::optional<Picked> Renderer::pick(const Frame& frame, const Camera& camera, double blend, glm::dvec2 pixel,
                                     double reach) {
    begin(frame, camera, blend);
    painter_.bind(frame);
    std::optional<Picked> picked;
    programs_.tryComputing([&] { picked = painter_.pick(pixel, static_cast<float>(reach)); });
    return picked;
}

void Renderer::draw(const Frame& frame, const Camera& camera, double blend, const TrailCanvas& canvas,
                    GLuint framebuffer) {
    const draw::ViewBlock view = begin(frame, camera, blend);
    const bool deep = camera.dimensions == 3;
    const Target::Format format{camera.tile.width, camera.tile.height, GL_RGBA8, deep, deep ? samples_ : 0};
    const Target& backdrop = backdrop_.draw(frame, view, format);
    if (deep) withDepth_.require(format);
    backdrop.copyTo(deep ? withDepth_.framebuffer() : framebuffer,
                    GL_COLOR_BUFFER_BIT | (deep ? GL_DEPTH_BUFFER_BIT : 0));

    glEnable(GL_BLEND);
    drawMovingObstacles(programs_, frame.scene, camera);
    if (hasTrails(frame.scene) && canvas.run == frame.run) showTrails(canvas, camera);
    painter_.bind(frame);
    painter_.drawBoids(frame.scene, view);
    glDisable(GL_BLEND);

    if (format.samples > 0) {
        // Samples can be resolved only into the very same format, which a window's may not be.
        resolved_.require({format.width, format.height});
        withDepth_.copyTo(resolved_.framebuffer(), GL_COLOR_BUFFER_BIT);
    }
    const auto& finished = format.samples > 0 ? resolved_ : withDepth_;
    if (deep) finished.copyTo(framebuffer, GL_COLOR_BUFFER_BIT);
}

}  // namespace murmur
