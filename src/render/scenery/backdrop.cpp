#include "render/scenery/backdrop.h"

#include <bit>

#include "render/scenery/obstacle_mesh.h"
#include "world/terrain.h"

namespace murmur {
namespace {

constexpr int kHillsSide = 241;

device::Buffer gridTriangles() {
    std::vector<std::uint32_t> indices;
    for (int row = 0; row < kHillsSide - 1; ++row) {
        for (int column = 0; column < kHillsSide - 1; ++column) {
            for (const int step : {0, 1, kHillsSide, 1, kHillsSide + 1, kHillsSide})
                indices.push_back(row * kHillsSide + column + step);
        }
    }
    return {indices, device::Texel::Uint};
}

void drawIndexed(const device::Buffer& triangles, int indices) {
    drawTriangles(
        {.vertices = indices, .indices = triangles.object(), .depth = device::Depth::TestedAndWritten});
}

}  // namespace

bool Backdrop::updateTerrain(const std::shared_ptr<const Terrain>& terrain) {
    if (terrain_.has_value() && *terrain_ == terrain) return false;
    using Texel = std::array<std::uint16_t, 4>;
    std::vector<Texel> texels(terrain ? terrain->heights.size() : 1, {0x8000, 0x8000, 0x8000, 0});
    for (std::size_t i = 0; terrain && i < texels.size(); ++i) {
        texels[i] = {static_cast<std::uint16_t>(terrain->heights[i]),
                     static_cast<std::uint16_t>(terrain->slopes[i]),
                     static_cast<std::uint16_t>(terrain->slopes[i] >> 16), 0};
    }
    land_ = Texture(terrain ? terrain->width : 1, terrain ? terrain->height : 1, device::Format::Rgba16,
                    texels.data(), /*hasMipmaps=*/true);
    terrain_ = terrain;
    return true;
}

bool Backdrop::updateScenery(const Scenery& scenery, const World& world) {
    if (scenery == scenery_ && world == world_) return false;
    const ObstacleField* field = scenery.field.get();
    if (field != nullptr && world.dimensions == 2) {
        distances_ = Texture(field->layout.size[0], field->layout.size[1], device::Format::R32Float,
                             field->distances.data());
    }
    ObstacleMesh mesh = field != nullptr && world.dimensions == 3 ? surfaceOf(*field) : ObstacleMesh();
    for (const Obstacle& obstacle : scenery.meshes) addMeshOf(obstacle, world, mesh);
    rockIndices_ = static_cast<int>(mesh.triangles.size());
    if (rockIndices_ > 0) {
        rockCorners_ = device::Buffer(mesh.corners, device::Texel::Vec4);
        rockTriangles_ = device::Buffer(mesh.triangles, device::Texel::Uint);
    }
    scenery_ = scenery;
    world_ = world;
    return true;
}

bool Backdrop::update(Target& target, const Frame& frame, const draw::ViewBlock& view,
                      const Target::Format& format) {
    const auto viewBytes = std::bit_cast<decltype(drawnView_)>(view);
    const int shaders = programs_.library().version();
    const std::array changes = {
        updateTerrain(frame.terrain), updateScenery(frame.scenery, World(frame.scene)),
        target.require(format),       viewBytes != drawnView_,
        shaders != drawnShaders_,     programs_.variant() != drawnVariant_};
    if (std::ranges::count(changes, true) == 0) return false;

    target.bind();
    land_.bind(kFirstUnit);
    if (format.depth) {
        drawLandscape(view);
    } else {
        drawMap();
    }
    drawnView_ = viewBytes;
    drawnShaders_ = shaders;
    drawnVariant_ = programs_.variant();
    return true;
}

const Target& Backdrop::draw(const Frame& frame, draw::ViewBlock view, const Target::Format& format) {
    const bool defersWater = (programs_.variant().extras & EXTRA_DEFERRED_WATER) != 0;
    view.blend = 0;
    if (view.water == 0 || defersWater) view.seconds = 0;
    if (!defersWater) {
        update(picture_, frame, view, format);
        return picture_;
    }
    const bool isRedrawn =
        update(surfaces_, frame, view, {format.width, format.height, device::Format::Rgba32Uint, true});
    if (picture_.require(format) || isRedrawn) surfaces_.copyTo(picture_, Target::Parts::Depth);
    picture_.bind();
    surfaces_.texture().bind(kFirstUnit);
    programs_.use(Drawing::Water).set("surfaces", kFirstUnit);
    coverTile();
    return picture_;
}

void Backdrop::drawMap() {
    const device::Program& map = programs_.use(Drawing::Map);
    distances_.bind(kSecondUnit);
    map.set("terrain", kFirstUnit);
    map.set("field", kSecondUnit);
    if (scenery_.field)
        map.set("fieldShape",
                glm::vec2(scenery_.field->layout.world.margin(), drawnSurfaceOf(*scenery_.field)));
    coverTile();
}

void Backdrop::drawLandscape(const draw::ViewBlock& view) {
    device::clearDepth();
    programs_.use(Drawing::Sky);
    coverTile();
    if (view.terrainStyle != draw::TERRAIN_HIDDEN) {
        if (hillTriangles_.size() == 0) hillTriangles_ = gridTriangles();
        const device::Program& hills = programs_.use(Drawing::Hills);
        hills.set("terrain", kFirstUnit);
        hills.set("side", kHillsSide);
        drawIndexed(hillTriangles_, 6 * (kHillsSide - 1) * (kHillsSide - 1));
    }
    if (rockIndices_ > 0) {
        rockCorners_.bindTexture(kSecondUnit);
        programs_.use(Drawing::Rock).set("corners", kSecondUnit);
        drawIndexed(rockTriangles_, rockIndices_);
    }
}

}  // namespace murmur
