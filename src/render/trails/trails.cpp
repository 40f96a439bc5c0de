#include "render/trails/trails.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "device/batches.h"

namespace murmur {
namespace {

/// The fraction of a fading stroke that is left after view.trail_length steps.
constexpr double kNearlyGone = 0.02;
/// The equivalent fraction in linear light.
constexpr double kLightNearlyGone = 0.002;
/// After this many times view.trail_length, a stroke is under one level of colour.
constexpr double kLengthsToGo = 1.5;
/// Below this, a canvas's strength is multiplied into its pixels.
constexpr double kLeastStrength = 1.0 / 256;
/// Resampling blurs, so a rough canvas waits until it is this many pixels out of place.
constexpr double kMostCanvasDrift = 8;
/// A drag often pauses for a frame or two, which is too soon to draw everything again.
constexpr int kFramesToRest = 10;
constexpr int kLongestWorldCanvas = 4096;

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

double workOfStroke(const Scene& scene, const Camera& camera, double width) {
    const double scale = camera.pixelsPerUnitAt(camera.center);
    return workOfLine(typicalSpeedOf(scene) * scale, width * scale,
                      static_cast<double>(camera.tile.width) * camera.tile.height);
}

std::uint64_t firstVisibleOf(const StrokePages& strokes) {
    for (const StrokePages::Page& page : strokes.pages()) {
        for (const StrokePages::Batch& batch : page.batches) {
            if (!strokes.isGone(batch)) return page.start + batch.first;
        }
    }
    return strokes.end();
}

Target::Format formatFor(const TrailCanvas::View& view) {
    return {view.camera.tile.width, view.camera.tile.height, device::Format::Rgba32Float, view.hidesAny()};
}

}  // namespace

TrailCanvas::View TrailCanvas::View::of(const Frame& frame, const Camera& camera) {
    if (camera.dimensions == 2) return {camera};
    const bool hasHills = frame.terrain && frame.scene.groundHeight() > 0;
    return {camera, frame.scenery, hasHills ? frame.terrain : nullptr,
            hasHills ? frame.scene.groundHeight() : 0};
}

void TrailRenderer::fade(const Scene& scene, Trails& trails) {
    if (scene[key::view_trails] != "fading") return;
    const double inOneLength =
        -std::log(lightingOf(scene) == Lighting::Plain ? kNearlyGone : kLightNearlyGone);
    trails.strokes.fadeBy(inOneLength / scene[key::view_trail_length], kLengthsToGo * inOneLength);
}

void TrailRenderer::restart(const Frame& frame, const TrailCanvas::View& view, Trails& trails,
                            TrailCanvas& canvas) {
    canvas.target.require(formatFor(view));
    if (view.hidesAny()) drawDepth_(frame, view.camera).copyTo(canvas.target, Target::Parts::Depth);
    canvas.target.clear();
    programs_.select({});
    if (trails.dropped.view) show(trails, trails.dropped, view.camera, {});
    canvas.view = view;
    canvas.drawn = 0;
    canvas.fade = trails.strokes.fade();
    canvas.isRough = false;
}

void TrailRenderer::resample(const TrailCanvas::View& view, const Trails& trails, TrailCanvas& canvas) {
    const Camera& held = canvas.view.value().camera;
    if (held.tile == view.camera.tile && driftBetween(held, view.camera) < kMostCanvasDrift) return;
    spare_.require(formatFor(view));
    spare_.bind();
    programs_.select({});
    show(trails, canvas, view.camera, {});
    std::swap(spare_, canvas.target);
    canvas.view = view;
    canvas.fade = trails.strokes.fade();
    canvas.isRough = true;
}

void TrailRenderer::drawStrokes(const Scene& scene, const Trails& trails, TrailCanvas& canvas,
                                std::uint64_t end) {
    const StrokePages& strokes = trails.strokes;
    const TrailCanvas::View& view = canvas.view.value();
    const Camera& camera = view.camera;
    const bool adds = lightingOf(scene) == Lighting::Added;
    // The canvas holds sRGB colours, so it stays valid when the lighting changes.
    programs_.select({});
    canvas.target.bind();
    // Added strokes can be drawn stronger instead of fading every pixel, but covering ones need their true
    // alpha.
    if (const double strength = std::exp(canvas.fade - strokes.fade());
        strength < (adds ? kLeastStrength : 1)) {
        programs_.use(Drawing::Fade).set("loss", static_cast<float>(1 - strength));
        coverTile(kFaded);
        canvas.fade = strokes.fade();
    }

    const device::Program& program = programs_.use(Drawing::Stroke);
    const glm::mat4 clipFromPlace = glm::translate(camera.clipFromPlace(), trails.origin - camera.center);
    program.set("clipFromPlace", std::span(&clipFromPlace[0], 4));
    program.set("tile", glm::vec3(camera.tile.width, camera.tile.height, camera.pixelsPerUnit));
    program.set("page", kFirstUnit);
    for (const StrokePages::Page& page : strokes.pages()) {
        if (page.start >= end || page.start + page.used() <= canvas.drawn) continue;
        page.texels.texture().bind(kFirstUnit);
        const auto next = static_cast<int>(std::max(canvas.drawn, page.start) - page.start);
        for (const StrokePages::Batch& batch : page.batches) {
            const int first = std::max(batch.first, next);
            if (first >= batch.first + batch.count || strokes.isGone(batch)) continue;
            const auto strength = static_cast<float>(std::exp(batch.fade - canvas.fade));
            // An old stroke covers as much as it did when it was new, so it is faded only in the blend.
            const device::Blend covering{device::Factor::Constant, device::Factor::OneMinusSourceAlpha,
                                         strength};
            program.set("width", static_cast<float>(batch.width));
            program.set("opacity", static_cast<float>(batch.opacity) * (adds ? strength : 1));
            const auto drawSome = [&](std::size_t skipped, std::size_t count) {
                program.set("first", first + static_cast<int>(skipped));
                drawTriangles({.vertices = 3 * static_cast<int>(count),
                               .blend = adds            ? kSummed
                                        : strength == 1 ? kOver
                                                        : covering,
                               .depth = view.hidesAny() ? device::Depth::Tested : device::Depth::Ignored});
            };
            device::inBatches(batch.first + batch.count - first, workOfStroke(scene, camera, batch.width), 1,
                              drawSome);
        }
    }
    canvas.drawn = end;
}

void TrailRenderer::catchUp(const Scene& scene, Trails& trails) {
    for (auto& [corner, canvas] : trails.canvases) {
        if (canvas.view) drawStrokes(scene, trails, canvas, trails.strokes.end());
    }
}

void TrailRenderer::keep(const Frame& frame, const Camera& camera, Trails& trails, std::uint64_t end) {
    TrailCanvas& canvas = trails.canvasOf(camera);
    if (canvas.drawn >= end) return;
    if (const auto view = TrailCanvas::View::of(frame, camera); canvas.view != view)
        restart(frame, view, trails, canvas);
    drawStrokes(frame.scene, trails, canvas, end);
}

void TrailRenderer::keepInWorld(const Frame& frame, const Camera& camera, Trails& trails, std::uint64_t end) {
    if (!keepsDroppedStrokes(frame.scene)) return;
    if (!trails.dropped.view) {
        const int longest = std::max(camera.width, camera.height);
        const auto scaled = [&](int pixels) {
            return std::max(pixels * std::min(longest, kLongestWorldCanvas) / longest, 1);
        };
        restart(frame, {Camera::home(frame.scene, scaled(camera.width), scaled(camera.height))}, trails,
                trails.dropped);
    }
    drawStrokes(frame.scene, trails, trails.dropped, end);
}

void TrailRenderer::update(const Frame& frame, const Camera& camera, Trails& trails, double mostWork) {
    TrailCanvas& canvas = trails.canvasOf(camera);
    const TrailCanvas::View view = TrailCanvas::View::of(frame, camera);
    const std::uint64_t end = trails.strokes.end();
    const bool isStill = std::exchange(canvas.lastWanted, camera) == camera;
    canvas.framesAtRest = isStill ? std::min(canvas.framesAtRest + 1, kFramesToRest) : 0;
    const double affordable =
        mostWork / workOfStroke(frame.scene, camera, frame.scene[key::view_trail_width]);
    const auto visible = static_cast<double>(end - firstVisibleOf(trails.strokes));
    const bool staysRough = canvas.view && affordable < visible && canvas.framesAtRest < kFramesToRest;
    if (!staysRough) {
        if (canvas.view != view || canvas.isRough) restart(frame, view, trails, canvas);
    } else if (camera.dimensions == 2) {
        resample(view, trails, canvas);
    } else if (canvas.view != view) {
        restart(frame, view, trails, canvas);
        canvas.drawn = end - static_cast<std::uint64_t>(affordable);
        canvas.isRough = true;
    }
    if (canvas.drawn < end) drawStrokes(frame.scene, trails, canvas, end);
}

void TrailRenderer::show(const Trails& trails, const TrailCanvas& canvas, const Camera& camera,
                         const device::Blend& blend) {
    const Camera& held = canvas.view.value().camera;
    glm::dvec4 axes(1, 0, 0, 1);
    glm::dvec2 middle(0);
    if (camera.dimensions == 2) {
        const glm::dmat4 toPlace = glm::inverse(camera.clipFromPlace());
        const auto onCanvas = [&](double x, double y) {
            const glm::dvec4 place =
                toPlace * glm::dvec4(x, y, 0, 1) + glm::dvec4(camera.center - held.center, 0);
            return glm::dvec2(held.clipFromPlace() * place);
        };
        middle = onCanvas(0, 0);
        axes = {onCanvas(1, 0) - middle, onCanvas(0, 1) - middle};
    }
    const device::Program& program = programs_.use(Drawing::Canvas);
    canvas.target.texture().bind(kFirstUnit);
    program.set("canvas", kFirstUnit);
    program.set("strength", static_cast<float>(std::exp(canvas.fade - trails.strokes.fade())));
    program.set("canvasAxes", glm::vec4(axes));
    program.set("canvasMiddle", glm::vec2(middle));
    coverTile(blend);
}

}  // namespace murmur
