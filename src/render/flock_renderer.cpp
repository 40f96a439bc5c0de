#include "render/flock_renderer.h"

#include <glm/geometric.hpp>

#include "device/batches.h"
#include "device/dispatch.h"
#include "gpu/fetch.h"
#include "world/shape_field.h"

namespace murmur {
namespace {

/// Boids fade from splats to sprites as they grow from the first length to the second, in pixels.
constexpr float kLongestPureSplat = 1.7F;
constexpr float kShortestPureSprite = 2.3F;
/// Fewer sprites than this cost less than a pass over every pixel.
constexpr std::uint32_t kFewestSplats = 40'000;
constexpr std::size_t kMaxUnculledVertices = 50'000'000;
/// A splat is four atomics that may all contend for one pixel. The unit is that of device::kMaxWork.
constexpr double kWorkForSplat = 64;

/// Returns the scale at the point that the camera looks at.
double pixelsPerUnitOf(const draw::ViewBlock& view) {
    const float depth = glm::length(glm::vec3(view.eye));
    return view.tile.z / (depth > 0 ? depth : 1);
}

double longestOf(const draw::ViewBlock& view) {
    float longest = 0;
    for (const glm::vec4& look : view.speciesLook) longest = std::max(longest, look.x);
    return longest * pixelsPerUnitOf(view);
}

/// Returns the silhouette areas of each species. The w component is 1 for a built-in bird.
std::array<glm::vec4, kMaxSpecies> silhouettesOf(const std::vector<Figure>& figures) {
    std::array<glm::vec4, kMaxSpecies> all{};
    for (const Figure& figure : figures) {
        for (std::size_t species = 0; species < all.size(); ++species) {
            if ((figure.species >> species & 1) != 0)
                all[species] = {figure.silhouettes, figure.mesh || figure.outline->swims ? 0 : 1};
        }
    }
    return all;
}

double withinTile(double pixels, const draw::ViewBlock& view) {
    return std::min<double>(pixels, view.tile.x * view.tile.y);
}

}  // namespace

FlockRenderer::FlockRenderer(DrawPrograms& programs, const device::Driver& driver)
    : programs_(programs), driver_(driver), lister_(programs) {}

void FlockRenderer::bindPalette(const Frame& frame) {
    constexpr int kSide = 256;
    static_assert(kSide * kSide == SHAPE_HOMES);
    const Scene& scene = frame.scene;
    const auto keys = std::tie(scene[key::view_palette], scene[key::view_tint], scene[key::view_colors],
                               frame.coloringShape);
    if (paletteKeys_ != keys && frame.coloringShape) {
        palette_ = Texture(kSide, kSide, device::Format::Rgba8, frame.coloringShape->homeColors.data());
    } else if (paletteKeys_ != keys) {
        Picture colors(kSide, 1);
        for (int x = 0; x < colors.width; ++x) {
            std::ranges::transform(
                paletteColor(scene, static_cast<float>(x) / 255), colors.at(x, 0),
                [](float level) { return std::lrint(255 * std::clamp(level, 0.0F, 1.0F)); });
        }
        palette_ = Texture(colors);
    }
    paletteKeys_ = keys;
    palette_.bind(kPaletteUnit);
}

void FlockRenderer::bind(const Frame& frame) {
    const FlockBuffers& buffers = frame.flock;
    flock_ = &buffers;
    bindPalette(frame);
    buffers.motion.bindTexture(kMotionUnit);
    buffers.previous.bindTexture(kPreviousUnit);
    buffers.tags.bindTexture(kTagsUnit);
    buffers.neighbors.bindTexture(kNeighborsUnit);
    buffers.paints.bindTexture(kPaintsUnit);
    buffers.state.bindTexture(kStateUnit);
    buffers.ids.bindTexture(kIdsUnit);
    buffers.census.bindTexture(kCensusUnit);
}

float FlockRenderer::splatFraction(const draw::ViewBlock& view) const {
    const bool fits = view.tile.x * view.tile.y * 16 <= static_cast<float>(driver_.largestStorageBlock);
    if (lister_.plain || !fits || flock_->recentCount < kFewestSplats || view.outline > 0) return 0;
    const auto longest = static_cast<float>(longestOf(view));
    return std::clamp((kShortestPureSprite - longest) / (kShortestPureSprite - kLongestPureSplat), 0.0F,
                      1.0F);
}

void FlockRenderer::prepareBoids(const Frame& frame, const draw::ViewBlock& view) {
    const Scene& scene = frame.scene;
    links_ = nullptr;
    if (scene[key::view_links] > 0 && flock_->count > 0) {
        lister_.fill(all_, DrawList::Purpose::AllByIndex, *flock_);
        // Until the list can be made, nothing says where in the GPU's buffers an index is.
        if (all_.isCulled || !programs_.computes()) links_ = &frame.links();
    }
    const auto isHidden = [](const glm::vec4& look) { return static_cast<int>(look.y) == draw::SHAPE_NONE; };
    showsBoids_ = flock_->count > 0 && !std::ranges::all_of(view.speciesLook, isHidden);
    if (!showsBoids_) return;
    const bool hasOwnSizes = (programs_.variant().extras & EXTRA_SIZES) != 0;
    splats_ = scene.dimensions() == 2 && !hasOwnSizes ? splatFraction(view) : 0;
    if (splats_ > 0 && !programs_.tryComputing([&] { addSplats(view); })) splats_ = 0;
    if (scene.dimensions() == 3) {
        // Without culling, far boids pay for the whole mesh too, and a frame could take minutes.
        fitFigures(figures_, scene, programs_.computes() ? SIZE_MAX : kMaxUnculledVertices);
        meshes_.resize(figures_.size());
        for (std::size_t i = 0; i < figures_.size(); ++i)
            lister_.fill(meshes_[i], DrawList::Purpose::Meshes, *flock_, &figures_[i]);
    }
    if (splats_ < 1) lister_.fill(sprites_, DrawList::Purpose::Sprites, *flock_);
}

void FlockRenderer::drawBoids(const Scene& scene, const draw::ViewBlock& view) {
    if (!showsBoids_) return drawLinks(scene, view);
    const double pixelsEach = withinTile(longestOf(view) * longestOf(view) / 2, view);
    const bool isDeep = scene.dimensions() == 3;
    if (isDeep) {
        for (const DrawList& list : meshes_) drawMeshes(list, pixelsEach);
    }
    drawLinks(scene, view);
    if (splats_ > 0) drawSplats(view);
    if (splats_ < 1) {
        const device::Program& program = programs_.use(Drawing::Sprite);
        program.set("opacity", 1 - splats_);
        program.set("silhouettes", silhouettesOf(figures_));
        DrawLister::draw(sprites_, program, pixelsEach,
                         {.blend = blendFor(programs_.variant().lighting),
                          .depth = isDeep ? device::Depth::Tested : device::Depth::Ignored});
    }
}

void FlockRenderer::addSplats(const draw::ViewBlock& view) {
    const std::size_t bytes = std::size_t{16} * static_cast<int>(view.tile.x) * static_cast<int>(view.tile.y);
    ink_.reserve(bytes, device::Texel::Uvec4);
    ink_.clear(0, bytes);
    ink_.bindStorage(INK_BLOCK);
    flock_->dispatchInBatches("splat", programs_.use(Drawing::Splat), kWorkForSplat);
}

void FlockRenderer::drawSplats(const draw::ViewBlock& view) {
    const device::Program& resolve = programs_.use(Drawing::SplatResolve);
    ink_.bindTexture(kFirstUnit);
    resolve.set("ink", kFirstUnit);
    resolve.set("width", static_cast<int>(view.tile.x));
    resolve.set("height", static_cast<int>(view.tile.y));
    resolve.set("opacity", splats_);
    coverTile(blendFor(programs_.variant().lighting));
}

void FlockRenderer::drawMeshes(const DrawList& list, double pixelsEach) {
    const Figure& figure = *list.figure;
    const device::Program& program = programs_.use(Drawing::Mesh);
    figure.corners.bindTexture(kThirdUnit);
    program.set("corners", kThirdUnit);
    program.set("swims", figure.outline->swims ? 1 : 0);
    program.set("verticesEach", figure.cornerCount);
    program.set("speciesDrawn", static_cast<int>(figure.species));
    // Added light hides nothing, so back faces contribute to it.
    const bool isOpaque = programs_.variant().lighting != Lighting::Added;
    DrawLister::draw(list, program, pixelsEach,
                     {.blend = blendFor(programs_.variant().lighting),
                      .depth = isOpaque ? device::Depth::TestedAndWritten : device::Depth::Tested,
                      .cullsBackFaces = isOpaque && !figure.mesh && figure.outline->isClosed});
}

Picked FlockRenderer::pick(glm::vec2 pixel, float reach) {
    static constexpr std::array<std::uint32_t, 2> kNobody = {~0U, ~0U};
    picked_ = device::Buffer(sizeof kNobody, device::Texel::Uint, kNobody.data());
    picked_.bindStorage(RESULT_BLOCK);
    const device::Program& program = programs_.use(Drawing::Pick);
    program.set("pixel", pixel);
    program.set("reach", reach);
    for (const int findsId : {0, 1}) {
        program.set("findsId", findsId);
        flock_->dispatch("pick");
    }
    return fetch(picked_, sizeof kNobody).then([](const Words& best) {
        return best[1] == kNobody[1] ? std::nullopt : std::optional(best[1]);
    });
}

void FlockRenderer::drawLinks(const Scene& scene, const draw::ViewBlock& view) {
    if (links_ == nullptr) return;
    const device::Program& program = programs_.use(Drawing::Link);
    all_.bind(program);
    links_->pairs.bindTexture(kThirdUnit);
    program.set("links", kThirdUnit);
    program.set("reach", static_cast<float>(scene[key::view_links]));
    program.set("width", static_cast<float>(scene[key::view_link_width]));
    program.set("opacity", static_cast<float>(scene[key::view_link_opacity]));
    const double scale = pixelsPerUnitOf(view);
    const double work = workOfLine(scene[key::view_links] * scale, scene[key::view_link_width] * scale,
                                   view.tile.x * view.tile.y);
    device::inBatches(links_->count, work, 1, [&](std::size_t first, std::size_t count) {
        program.set("first", static_cast<int>(first));
        drawTriangles({.vertices = 3 * static_cast<int>(count),
                       .blend = blendFor(programs_.variant().lighting),
                       .depth = scene.dimensions() == 3 ? device::Depth::Tested : device::Depth::Ignored});
    });
}

void FlockRenderer::recordStrokes(const Scene& scene, StrokePages& strokes,
                                  const StrokePages::Dropping& dropping) {
    if (flock_->count == 0) return;
    const auto record = [&](const DrawList& list, int count) {
        const auto fill = [&](int firstListed) -> const device::Program& {
            const device::Program& program = programs_.use(Drawing::Record);
            list.bind(program);
            program.set("firstListed", firstListed);
            program.set("leaving", list.purpose == DrawList::Purpose::Wrapped ? 1 : 0);
            return program;
        };
        strokes.add(count, scene[key::view_trail_width], scene[key::view_trail_opacity], fill, dropping);
    };
    lister_.fill(all_, DrawList::Purpose::All, *flock_);
    record(all_, all_.count);
    if (scene.edges() != Edges::Wrap) return;
    lister_.fill(wrapped_, DrawList::Purpose::Wrapped, *flock_);
    // Only the GPU knows how many have crossed an edge, so this leaves room for far more than usually do.
    record(wrapped_,
           wrapped_.isCulled ? std::min(wrapped_.count, wrapped_.count / 16 + 256) : wrapped_.count);
}

}  // namespace murmur
