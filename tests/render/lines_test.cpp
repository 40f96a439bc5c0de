#include <numeric>
#include <random>
#include <set>

#include "render/offscreen_renderer.h"
#include "support.h"
#include "view/links.h"

namespace murmur::test {
namespace {

std::set<Links::Pair> sortedPairs(const Links& links) {
    std::set<Links::Pair> pairs;
    for (const auto& [a, b] : links.pairs) EXPECT_TRUE(pairs.insert({std::min(a, b), std::max(a, b)}).second);
    return pairs;
}

TEST(Links, AreThePairsThatASearchOfAllFinds) {
    std::mt19937 random(1);
    for (int round = 0; round < 24; ++round) {
        Simulation simulation(
            sceneOf(fmt::format(
                "seed = {}\nflock = {{ count = {}, start = '{}' }}\nworld = {{ size = {}, edges = '{}' }}",
                round, random() % 300, round % 3 == 0 ? "center" : "uniform",
                round % 2 == 0 ? "[300, 20]" : "[90, 50, 70]", round % 4 < 2 ? "soft" : "wrap")),
            backend("cpu"));
        step(simulation, 20);
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        const double reach = std::exp(static_cast<double>(random() % 60) / 10);
        std::set<Links::Pair> near;
        for (std::uint32_t a = 0; a < flock.count(); ++a) {
            for (std::uint32_t b = a + 1; b < flock.count(); ++b) {
                if (glm::distance(toGlm(world.decode(flock[a].position)),
                                  toGlm(world.decode(flock[b].position))) < reach)
                    near.insert({a, b});
            }
        }
        EXPECT_EQ(sortedPairs(linksOf(flock, world, reach)), near) << round;

        const Links some = linksOf(flock, world, reach, 500);
        EXPECT_EQ(some.isWhole, near.size() <= 500) << round;
        EXPECT_LE(some.pairs.size(), 500U);
        EXPECT_TRUE(std::ranges::includes(near, sortedPairs(some))) << round;
    }
}

/// Returns the last picture of a run that makes about three pages of strokes.
Picture pictureWithin(std::size_t pages, const std::string& toml, int tileSide = Framing::kTileSide,
                      const Notify& notify = ignoreNotice) {
    const Scene scene = sceneOf(
        "flock.count = 20000\nsteer = { sight = 1, separation_radius = 1, max_speed = 0.5 }\n" + toml);
    OffscreenRenderer offscreen(
        shaders(), {240, 160, !scene.tracks.all().empty(), std::nullopt, tileSide, {}, pages}, ignoreNotice);
    Simulation simulation(scene, backend("cpu"), {.notify = notify});
    for (int i = 0; i < 36; ++i) {
        simulation.step();
        offscreen.noteStep(simulation);
    }
    return offscreen.take(simulation);
}

double lightIn(const Picture& picture) {
    return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0) /
           static_cast<double>(picture.pixels.size());
}

constexpr const char* kFaintTrails =
    "view = { trails = 'lasting', shape = 'none', background = '#000000', horizon = '#000000', trail_opacity "
    "= 0.05 }\n";

TEST(Trails, AStillCameraKeepsWhatThePagesDrop) {
    for (const char* world : {"world.size = [1200, 800]\n", "world.size = [300, 200, 300]\n"}) {
        const std::string toml = std::string(world) + kFaintTrails;
        const Picture whole = pictureWithin(32, toml, 128);
        EXPECT_TRUE(pictureWithin(1, toml, 128).pixels == whole.pixels) << world;
        EXPECT_GT(lightIn(whole), 2);
    }
}

TEST(Trails, AMovingCameraKeepsThemIn2DAndLosesTheOldestIn3D) {
    const std::string moving =
        std::string(kFaintTrails) + "track = [{ key = 'view.zoom', steps = [0, 36], values = [3, 1] }]";
    const std::string flat = "world.size = [1200, 800]\n" + moving;
    EXPECT_NEAR(lightIn(pictureWithin(1, flat)) / lightIn(pictureWithin(32, flat)), 1, 0.01);
    const std::string solid = "world.size = [300, 200, 300]\n" + moving;
    Names notices;
    const Notify note = [&](const std::string& text) { notices.push_back(text); };
    const double kept =
        lightIn(pictureWithin(2, solid, 256, note)) / lightIn(pictureWithin(32, solid, 256, note));
    ASSERT_EQ(notices.size(), 1U);
    EXPECT_NE(notices[0].find("524,288 strokes"), std::string::npos);
    EXPECT_GT(kept, 0.6);
    EXPECT_LT(kept, 0.9);
}

TEST(Trails, AWindowsRoughPictureIsMadeExactOnceTheCameraRests) {
    for (const char* world : {"world.size = [1200, 800]\n", "world.size = [300, 200, 300]\n"}) {
        Simulation simulation(sceneOf(std::string(world) + "view = { trails = 'lasting', trail_width = 4 }"),
                              backend("cpu"));
        Renderer renderer(shaders(), false, ignoreNotice);
        FrameMaker frames;
        std::optional<Trails> trails;
        for (int i = 0; i < 40; ++i) {
            simulation.step();
            renderer.addTrails(frames.frameOf(simulation), trails, {});
        }
        const auto pixelsAt = [&](double roll) {
            Camera camera = CameraRig(WaitPolicy::Waits).aim(simulation, 240, 160, 1);
            camera.roll = roll;
            Target target;
            target.require({camera.width, camera.height});
            renderer.draw({[&](double) {
                               return Sight{frames.frameOf(simulation), camera};
                           },
                           &trails.value()},
                          target);
            Picture picture(camera.width, camera.height);
            readTile(camera.tile, picture);
            return picture.pixels;
        };
        const auto exact = pixelsAt(0);
        renderer.mostTrailWork = 1000;
        pixelsAt(1);
        EXPECT_FALSE(pixelsAt(0) == exact) << world;
        for (int frame = 0; frame < 10; ++frame) pixelsAt(0);
        EXPECT_TRUE(pixelsAt(0) == exact) << world;
    }
}

}  // namespace
}  // namespace murmur::test
