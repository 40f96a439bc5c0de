
#include "app/editor/inspector.h"
#include "app/studio.h"
#include "net/guest.h"
#include "net/host.h"
#include "support.h"

namespace murmur::test {
namespace {

struct Traffic {
    std::size_t bytes = 0;
    int waits = 0;
    int passedFences = 0;
    int reads = 0;
} traffic;

/// The most that one frame reads back while it follows or tracks, inspects, lays trails, records and hosts.
std::size_t mostBytesInAFrame(const std::string& camera, int count) {
    shaders();
    AppOptions options;
    options.notify = ignoreNotice;
    const net::Host* host = nullptr;
    options.connect = [&](Session& session) {
        host = &net::startHosting(session, {{net::Endpoint::parse("127.0.0.1").host, 0}, "", false});
    };
    Studio studio(loadSource("million", {{camera, "view.trails=fading"}, {}, std::to_string(count), true}),
                  options);
    studio.session.startRecording(output(scratchFolder() / "run.flock"));
    Session guest(loadSource("flee"), backend("cpu"), {});
    const net::Guest& link = net::join(guest, host->transport().listeningAt(), "", {});
    while (!link.hasFlock()) {
        for (Session* each : {&studio.session, &guest}) each->advance(0, [] { return false; });
    }

    static const auto read = glad_glGetBufferSubData;
    static const auto ask = glad_glClientWaitSync;
    const Replacement counting(glad_glGetBufferSubData,
                               [](GLenum target, GLintptr offset, GLsizeiptr size, void* to) {
                                   traffic.bytes += size;
                                   ++traffic.reads;
                                   read(target, offset, size, to);
                               });
    const Replacement asking(glad_glClientWaitSync, [](GLsync fence, GLbitfield flags, GLuint64 nanoseconds) {
        const GLenum answer = ask(fence, flags, nanoseconds);
        if (nanoseconds > 0) ++traffic.waits;
        if (answer != GL_TIMEOUT_EXPIRED) ++traffic.passedFences;
        return answer;
    });
    const Replacement finishing(glad_glFinish, [] { ++traffic.waits; });

    studio.viewport.resize({160, 90});
    Inspector inspector(studio.session.simulation());
    std::size_t most = 0;
    int inspected = 0;
    // Long enough for the recorder and the host each to take a hash.
    const Stopwatch watch;
    for (int frame = 0; frame < 70 || watch.seconds() < 1.2; ++frame) {
        traffic = {};
        studio.advance(1.0 / 60);
        if (frame == 5) inspector.select(studio.viewport.pick({80, 45}, 1));
        if (inspector.update() != nullptr) ++inspected;
        studio.viewport.draw(1);
        EXPECT_EQ(traffic.waits, 0);
        // Each read comes after a fence that has passed; an inspection's totals share its probe's.
        EXPECT_LE(traffic.reads, traffic.passedFences + std::min(traffic.passedFences, 1));
        most = std::max(most, traffic.bytes);
    }
    EXPECT_GT(inspected, 30);
    EXPECT_GT(studio.session.simulation().stepCount(), 60U);
    return most;
}

TEST(Window, AFrameReadsBackAFewBytesAndNeverWaits) {
    for (const char* camera : {"view.follow=3", "view.track=true"}) {
        // The flock itself is 400,000 bytes, and nearly all that is read is the inspector's probe. With one
        // boid more, each step would also ask a software driver whether it had cut a search short.
        const std::size_t most = mostBytesInAFrame(camera, 19999);
        EXPECT_GT(most, 0U);
        EXPECT_LT(most, 70'000U) << camera;
    }
}

TEST(Inspector, FindsTheNearestAmongMoreThanAProbeHolds) {
    const Scene scene = sceneOf(
        "model = 'starling'\nworld.size = [20, 20, 20]\n"
        "species = [{ count = 6000, flees = ['1'], fear_radius = 40 }, { count = 1 }]");
    Simulation simulation(scene, backend("cpu"));
    Inspector inspector(simulation);
    inspector.select(Picked::ready(7));
    const Inspection* found = nullptr;
    while (found == nullptr) found = inspector.update();
    EXPECT_TRUE(found->probe.isWhole);
    EXPECT_EQ(found->probe.nearby.size(), 7U);
    const auto escape = std::ranges::find(found->forces, std::string_view("escape"), &Force::name);
    ASSERT_NE(escape, found->forces.end());
    EXPECT_NE(escape->vector, Point{});
}

}  // namespace
}  // namespace murmur::test
