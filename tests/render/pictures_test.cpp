#include <cmath>

#include "render/offscreen_renderer.h"
#include "support.h"

namespace murmur::test {
namespace {

Picture pictureOf(const Scene& scene, int steps, int tileSide) {
    OffscreenRenderer offscreen(shaders(), {301, 203, false, std::nullopt, tileSide}, ignoreNotice);
    Simulation simulation(scene, backend("gpu"));
    for (int i = 0; i < steps; ++i) {
        simulation.step();
        offscreen.noteStep(simulation);
    }
    return offscreen.take(simulation);
}

double meanOf(const Picture& picture) {
    double sum = 0;
    for (const std::uint8_t level : picture.pixels) sum += level;
    return sum / static_cast<double>(picture.pixels.size());
}

int largestDifference(const Picture& first, const Picture& second) {
    int most = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i)
        most = std::max(most, std::abs(first.pixels[i] - second.pixels[i]));
    return most;
}

TEST(Pictures, TilesJoinWithoutSeams) {
    for (const char* toml :
         {"terrain.weight = 1\nview = { trails = 'lasting', size = 40, trail_width = 6 }",
          "world.size = [300, 200, 300]\nterrain.height = 60\nview = { trails = 'fading', zoom = 2 }"}) {
        const Picture whole = pictureOf(sceneOf(toml), 30, 1024);
        const Picture tiled = pictureOf(sceneOf(toml), 30, 128);
        std::size_t differing = 0;
        for (std::size_t i = 0; i < whole.pixels.size(); ++i)
            differing += std::abs(whole.pixels[i] - tiled.pixels[i]) > 12 ? 1 : 0;
        EXPECT_LT(differing, whole.pixels.size() / 500) << toml;
        EXPECT_GT(std::ranges::max(whole.pixels), 150);
    }
}

TEST(Pictures, LightCrossesTiles) {
    for (const char* world : {"[1280, 720]", "[300, 200, 300]"}) {
        const Scene scene = sceneOf(
            fmt::format("world.size = {}\nview = {{ shape = 'disc', size = 30, glow = 2, glow_size = 0.2, "
                        "shutter = 1, shutter_samples = 2, blend = 'add', exposure = 0.3, roll = 20 }}",
                        world));
        const Picture whole = pictureOf(scene, 3, 1024);
        const Picture tiled = pictureOf(scene, 3, 128);
        EXPECT_LE(largestDifference(whole, tiled), 3) << world;
        EXPECT_GT(meanOf(whole), 40) << world;
    }
}

TEST(Pictures, FadingTrailsCrossTilesUnderAMovingCamera) {
    const Scene scene = sceneOf(
        "view = { trails = 'fading', blend = 'add', shape = 'none', trail_width = 12, trail_length = 15 }\n"
        "[[track]]\nkey = 'view.zoom'\nsteps = [0, 60]\nvalues = [1.5, 1]");
    const Picture whole = pictureOf(scene, 40, 1024);
    EXPECT_LE(largestDifference(whole, pictureOf(scene, 40, 128)), 12);
    EXPECT_GT(std::ranges::max(whole.pixels), 100);
}

TEST(Pictures, ABlankBackdropLooksTheSameWithLight) {
    const char* toml = "view = {{ shape = 'none', background = '#d08003', zoom = 0.7, exposure = {} }}";
    const Picture plain = pictureOf(sceneOf(fmt::format(fmt::runtime(toml), 1)), 0, 1024);
    const Picture lit = pictureOf(sceneOf(fmt::format(fmt::runtime(toml), 2)), 0, 1024);
    EXPECT_LE(largestDifference(plain, lit), 1);
}

TEST(Pictures, StoredSurfacesShowTheSameWaterAsMultisampling) {
    // The ground is level and fills the picture, so multisampling has no silhouette to smooth.
    Simulation simulation(
        sceneOf("world.size = [300, 200, 300]\nworld.rate = 2\nterrain.height = 0\n"
                "view = { water = 1, shape = 'none', terrain = 'natural', pitch = 80, zoom = 4 }"),
        backend("cpu"));
    Renderer storing(shaders(), false, ignoreNotice);
    Renderer multisampling(shaders(), true, ignoreNotice);
    FrameMaker frames;
    Camera camera = CameraRig(WaitPolicy::Waits).aim(simulation, 301, 203, 1);
    const auto pictureFrom = [&](Renderer& renderer) {
        Target target;
        target.require({camera.width, camera.height});
        const auto sight = [&](double) { return Sight{frames.frameOf(simulation), camera}; };
        renderer.draw({sight}, target);
        Picture picture(camera.width, camera.height);
        readTile(camera.tile, picture);
        return picture;
    };
    const Picture first = pictureFrom(storing);
    EXPECT_LE(largestDifference(first, pictureFrom(multisampling)), 2);

    for (int i = 0; i < 10; ++i) simulation.step();
    const Picture later = pictureFrom(storing);
    EXPECT_LE(largestDifference(later, pictureFrom(multisampling)), 2);
    EXPECT_GT(largestDifference(later, first), 10);

    camera.roll = 1;
    EXPECT_LE(largestDifference(pictureFrom(storing), pictureFrom(multisampling)), 2);
}

TEST(Pictures, BrightnessDoesNotJumpWhereSplatsBecomeSprites) {
    double before = 0;
    for (int tenths = 15; tenths <= 25; ++tenths) {
        const Scene scene = sceneOf(fmt::format(
            "world.size = [301, 203]\nflock.count = 40000\nview = {{ background = '#000000', size = {} }}",
            tenths / 10.0));
        const double brightness = meanOf(pictureOf(scene, 0, 1024));
        EXPECT_GT(brightness, before * 0.99) << tenths;
        EXPECT_TRUE(before == 0 || brightness < before * 1.13)
            << tenths << ": " << before << " to " << brightness;
        before = brightness;
    }
}

TEST(Camera, PointAtUndoesPixelOf) {
    for (const char* toml :
         {"view = { zoom = 3, center = [100, 50] }", "world.size = [300, 200, 100]\nview.yaw = 70"}) {
        Simulation simulation(sceneOf(toml), backend("cpu"));
        const Camera camera = CameraRig(WaitPolicy::Waits).aim(simulation, 2560, 1440, 1);
        const glm::dvec2 pixel(700, 1000);
        EXPECT_LT(glm::distance(camera.pixelOf(camera.pointAt(pixel)).value(), pixel), 1e-6);
    }
}

}  // namespace
}  // namespace murmur::test
