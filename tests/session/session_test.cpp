#include "session/session.h"

#include <thread>

#include "backends/live_check.h"
#include "base/stopwatch.h"
#include "cpu/inspection.h"
#include "jobs/trail_history.h"
#include "net/guest.h"
#include "net/host.h"
#include "net/secure_channel.h"
#include "recording/playback.h"
#include "scene/edits.h"
#include "session/step_clock.h"
#include "support.h"

namespace murmur::test {
namespace {

TEST(StepClock, GivesTheSameStepsAtAnyFrameRate) {
    for (const int frameRate : {30, 60, 144}) {
        StepClock clock;
        int steps = 0;
        for (int frame = 0; frame < 10 * frameRate; ++frame) steps += clock.advance(1.0 / frameRate, 60);
        EXPECT_EQ(steps, 600) << frameRate;
    }
}

TEST(StepClock, OwesNothingAfterAStall) {
    StepClock clock;
    EXPECT_EQ(clock.advance(30, 60), 6);
    EXPECT_EQ(clock.advance(1.0 / 60, 60), 1);
}

TEST(Timeline, ScrubsToTheRecordedStateAndKeepsTheViewersView) {
    const Path path = scratchFolder() / "run.flock";
    Session live(loadSource("classic"), backend("gpu"), {});
    live.startRecording(output(path));
    std::vector<std::uint64_t> hashes = {live.simulation().hash()};
    for (int tick = 0; tick < 200; ++tick) {
        if (tick % 50 == 10) live.submit(Spawn{{100, 100, 0}, 5, 3, 0});
        if (tick == 90) live.submit(Restart{});
        if (tick == 120) live.submit(setValue(key::steer_cohesion, 3));
        live.step();
        hashes.push_back(live.simulation().hash());
    }
    live.stopRecording();

    Session replay(loadSource(path.string()), backend("cpu"), {});
    replay.submit(setValue(key::view_zoom, 2));
    replay.submit(setValue(key::view_color, "speed"));
    replay.submit(setValue(key::view_zoom, 3));
    for (const std::uint64_t tick : {200, 7, 130, 60, 0, 91, 199}) {
        replay.timeline()->seek(tick);
        while (replay.stepsToSeek() > 0) replay.step();
        EXPECT_EQ(replay.simulation().hash(), hashes[tick]) << tick;
        EXPECT_EQ(replay.scene()[key::view_zoom], 3) << tick;
        EXPECT_EQ(replay.scene()[key::view_color], "speed") << tick;
    }
}

TEST(Session, RestartsWithTheUsersEditsAndWithoutWhatEventsDid) {
    const std::string event = "[[event]]\nstep = 5\nset = { 'steer.cohesion' = 4, 'flock.count' = 30 }";
    Session session(loadSceneText(event, {}), backend("cpu"), {});
    for (int i = 0; i < 9; ++i) session.step();
    session.submit(setValue(key::steer_sight, 33));
    session.restart();
    EXPECT_EQ(session.scene()[key::steer_cohesion], 1);
    EXPECT_EQ(session.scene().count(), 100U);
    for (int i = 0; i < 20; ++i) session.step();
    EXPECT_EQ(session.simulation().hash(), hashAfter(sceneOf("steer.sight = 33\n" + event), "cpu", 20));
}

TEST(Events, FollowTheirObstacleOrGoWithIt) {
    const Scene scene = sceneOf(R"(
        obstacle = [{ radius = 10 }, { radius = 11 }, { radius = 12 }]
        event = [{ step = 5, set = { "obstacle.1.radius" = 50, "steer.sight" = 33 } }])");
    const auto radiiWithout = [&](std::uint32_t removed) {
        Simulation simulation(scene, backend("cpu"));
        simulation.apply(RemoveObstacle{removed});
        step(simulation, 9);
        EXPECT_EQ(simulation.scene()[key::steer_sight], 33);
        std::vector<double> radii;
        for (const Settings& obstacle : simulation.scene().obstacles)
            radii.push_back(obstacle[key::obstacle_radius]);
        return radii;
    };
    EXPECT_EQ(radiiWithout(0), (std::vector{50.0, 12.0}));
    EXPECT_EQ(radiiWithout(1), (std::vector{10.0, 12.0}));
    EXPECT_EQ(radiiWithout(2), (std::vector{10.0, 50.0}));
}

TEST(Events, AreSharedByEveryCopyOfAScene) {
    // If each event or keyframe copied them all, a run's cost would grow with the square of their number.
    Simulation simulation(
        sceneOf("event = [{ step = 0, set = { seed = 2 } }, { step = 1, set = { seed = 3 } }]"),
        backend("cpu"));
    const Event* first = simulation.scene().events.all().data();
    step(simulation, 3);
    EXPECT_EQ(simulation.snapshot().scene.events.all().data(), first);
    EXPECT_EQ(simulation.scene().seed(), 3U);
}

TEST(SceneEdits, ChangeOnlyWhatChangedInTheFile) {
    const Scene before = sceneOf("steer = { sight = 20, cohesion = 2 }\nobstacle = [{ radius = 5 }]");
    const Scene live =
        sceneOf("steer = { sight = 70, cohesion = 2 }\nobstacle = [{ radius = 5 }, { radius = 9 }]");
    const Scene merged = withEdits(live, before, sceneOf("steer.sight = 20\nobstacle = [{ radius = 6 }]"));
    EXPECT_EQ(merged[key::steer_sight], 70);
    EXPECT_EQ(merged[key::steer_cohesion], 1);
    EXPECT_TRUE(merged.obstacles == sceneOf("obstacle = [{ radius = 6 }, { radius = 9 }]").obstacles);
    EXPECT_TRUE(withEdits(live, before, before) == live);
}

TEST(TrailHistory, ReplaysToThePresentFromAsFarBackAsTrailsReach) {
    for (const auto& [trails, ticks] :
         {std::pair("lasting", 1400U), std::pair("fading", 800U), std::pair("off", 0U)}) {
        Simulation live(sceneOf(fmt::format("flock.count = 5\nview.trails = '{}'", trails)), backend("cpu"));
        const TrailHistory history(live);
        step(live, 9);
        live.apply(Restart{});
        step(live, 1300);
        live.apply(Spawn{{9, 9, 0}, 1, 2, 0});
        step(live, 100);

        const Source source = history.replay();
        const std::unique_ptr<Simulation> again = source.start(backend("cpu"));
        Playback playback(*again, source.recording);
        EXPECT_EQ(playback.length(), ticks) << trails;
        while (playback.place().tick < playback.length()) playback.step();
        EXPECT_EQ(again->hash(), live.hash());
    }
}

LiveCheck::Verdict verdictOf(const Scene& scene, std::unique_ptr<Backend> subject) {
    LiveCheck check(Simulation(scene, backend("cpu")).snapshot(), std::move(subject));
    for (;; std::this_thread::yield()) {
        if (std::optional<LiveCheck::Verdict> verdict = check.advance()) return *verdict;
    }
}

TEST(LiveCheck, SaysWhenItSamples) {
    EXPECT_NE(verdictOf(Scene(), backend("gpu")).text.find("all 100 boids"), std::string::npos);
    const LiveCheck::Verdict large =
        verdictOf(sceneOf("flock.count = 30000\nworld.size = [5000, 5000]"), backend("gpu"));
    EXPECT_TRUE(large.equal);
    EXPECT_NE(large.text.find("a sample of"), std::string::npos);
}

TEST(Inspection, ForcesAddUpToTheTurn) {
    Simulation simulation(
        sceneOf("flock.count = 300\nfood.weight = 0.4\nterrain.weight = 1\nsteer.max_speed = 9"),
        backend("cpu"));
    const Inspection seen = inspect(simulation.probe(7, 50).wait(), simulation.inputs());
    simulation.step();
    for (int axis = 0; axis < 2; ++axis) {
        double velocity = seen.probe.subject.boid.velocity[axis];
        for (const Force& force : seen.forces) velocity += force.vector[axis];
        EXPECT_NEAR(simulation.flock()[7].velocity[axis], velocity, 1e-6);
    }
    EXPECT_NEAR(seen.sight, 50, 1e-3);
}

TEST(SecureChannel, OpensOnlyUnchangedMessagesInOrderUnderTheSameCode) {
    net::SecureChannel guest("OPEN-SESAME");
    net::SecureChannel host("OPEN-SESAME");
    net::SecureChannel stranger("open-sesame");
    const std::string hello = guest.hello();
    guest.accept(host.answer(hello));
    stranger.answer(hello);
    const std::string sealed = guest.seal("spawn");
    std::string changed = sealed;
    changed[0] ^= 1;
    EXPECT_EQ((hello + sealed).find("SESAME"), std::string::npos);
    EXPECT_FALSE(stranger.open(sealed));
    EXPECT_FALSE(host.open(changed));
    EXPECT_EQ(host.open(sealed), "spawn");
    EXPECT_FALSE(host.open(sealed));
}

TEST(SecureChannel, RefusesOtherVersions) {
    for (const std::size_t versionByte : {4, 6}) {
        std::string hello = net::SecureChannel("").hello();
        ++hello[versionByte];
        EXPECT_THROW(net::SecureChannel("").answer(hello), InputError);
    }
}

/// A host and a guest on loopback.
class Sharing : public testing::Test {
protected:
    void connect(bool viewOnly) {
        hostLink = &net::startHosting(host, {{net::Endpoint::parse("127.0.0.1").host, 0}, "code", viewOnly});
        guestLink = &net::join(guest, hostLink->transport().listeningAt(), "code", {});
        ASSERT_TRUE(until([&] { return guestLink->hasFlock(); }));
    }

    bool until(const std::function<bool()>& holds) {
        for (const Stopwatch watch; watch.seconds() < 30;
             std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            for (Session* each : {&host, &guest}) each->advance(0, [] { return false; });
            if (holds()) return true;
        }
        return false;
    }

    void expectSameEnd() {
        host.close();
        EXPECT_TRUE(until([&] {
            while (guest.step()) continue;
            return guestLink->sync() == net::Sync::Finished;
        }));
        EXPECT_EQ(guest.simulation().hash(), host.simulation().hash());
        EXPECT_EQ(guestLink->resyncs(), 0U);
    }

    Session host{loadSource("classic"), backend("cpu"), {}};
    Session guest{loadSource("flee"), backend("reference"), {}};
    const net::Host* hostLink = nullptr;
    const net::Guest* guestLink = nullptr;
};

TEST_F(Sharing, GuestsCommandsActForEveryoneButItsCameraIsItsOwn) {
    connect(false);
    guest.submit(Spawn{{9, 9, 0}, 1, 20, 0});
    guest.submit(setValue(key::steer_sight, 30));
    guest.submit(setValue(key::view_zoom, 4));
    EXPECT_TRUE(until([&] { return host.step() && host.scene()[key::steer_sight] == 30; }));
    expectSameEnd();
    EXPECT_EQ(guest.scene().count(), 120U);
    EXPECT_EQ(guest.scene()[key::view_zoom], 4);
    EXPECT_EQ(host.scene()[key::view_zoom], 1);
}

TEST_F(Sharing, AGuestGetsTheIdsOfBoidsRemovedBeforeAndAfterItJoins) {
    host.submit(RemoveBoids{{0}});
    connect(false);
    host.submit(RemoveBoids{{1}});
    host.submit(Spawn{});
    host.step();
    expectSameEnd();
    const BoidIds& ids = guest.simulation().roster().ids;
    EXPECT_EQ((std::array{ids[0], ids[1], ids[2], ids[98]}), (std::array{99U, 98U, 2U, 100U}));
}

TEST_F(Sharing, HostChecksWhatAGuestsOwnProgramWouldHaveRefused) {
    connect(false);
    net::Transport altered(net::Transport::Role::Guest, hostLink->transport().listeningAt(), "code");
    const std::vector<Command> commands = {setValue(key::terrain_image, "heights.png"),
                                           LoadScene{Scene(), true}, Spawn{{}, 1, 1'000'000, 0}};
    std::size_t declined = 0;
    EXPECT_TRUE(until([&] {
        for (const net::Transport::Event& event : altered.events()) {
            if (event.kind == net::Transport::Event::Kind::Joined) {
                altered.send({event.peer},
                             [&] { return encode(net::GuestMessage(net::Requests{commands})); });
            } else if (event.kind == net::Transport::Event::Kind::Message) {
                declined += std::holds_alternative<net::Declined>(net::decodeHostMessage(event.text)) ? 1 : 0;
            }
        }
        return declined == commands.size();
    }));
    EXPECT_TRUE(host.scene() == loadSource("classic").scene);
}

TEST_F(Sharing, HostTakesOnlySoManyCommandsASecond) {
    connect(false);
    const Stopwatch watch;
    net::Transport eager(net::Transport::Role::Guest, hostLink->transport().listeningAt(), "code");
    const net::GuestMessage spawns = net::Requests{std::vector<Command>(50, Spawn{{9, 9, 0}, 1, 1, 0})};
    const net::GuestMessage last = net::Status{0, 1, net::Sync::InStep, "done"};
    ASSERT_TRUE(until([&] {
        for (const net::Transport::Event& event : eager.events()) {
            if (event.kind != net::Transport::Event::Kind::Joined) continue;
            for (int batch = 0; batch < 100; ++batch)
                eager.send({event.peer}, [&] { return encode(spawns); });
            eager.send({event.peer}, [&] { return encode(last); });
        }
        return hostLink->guests().rbegin()->second.status.backend == "done";
    }));
    const double added = host.scene().count() - 100;
    EXPECT_GE(added, 300);
    EXPECT_LE(added, 300 + 150 * watch.seconds());
    expectSameEnd();
}

TEST_F(Sharing, GuestThatStaysBehindGetsASnapshot) {
    connect(false);
    for (int i = 0; i < 600; ++i) host.step();
    ASSERT_TRUE(until([&] { return guestLink->resyncs() == 1; }));
    EXPECT_EQ(hostLink->resyncs(), 1U);
    EXPECT_EQ(guest.simulation().stepCount(), 600U);
    EXPECT_EQ(guest.simulation().hash(), host.simulation().hash());
}

TEST_F(Sharing, GuestThatIsCatchingUpAsksForNoSnapshot) {
    connect(false);
    for (int i = 0; i < 6000; ++i) host.step();
    // One step a round leaves it far behind for longer than a guest waits.
    const Stopwatch watch;
    EXPECT_TRUE(until([&] { return guest.step() && watch.seconds() > 6; }));
    expectSameEnd();
}

TEST_F(Sharing, ViewOnlyGuestsCannotAct) {
    connect(true);
    EXPECT_THROW(guest.submit(Restart{}), InputError);
    EXPECT_NO_THROW(guest.submit(setValue(key::view_zoom, 2)));
}

TEST_F(Sharing, GuestsWithFastOrSlowClocksKeepUp) {
    for (int i = 0; i < 100; ++i) host.step();
    connect(false);
    for (const double skew : {1.03, 0.97}) {
        // Each round is two seconds by the host's clock; 3% of them all would be 72 steps.
        for (int round = 0; round < 20; ++round) {
            for (int i = 0; i < 120; ++i) host.step();
            ASSERT_TRUE(until([&] {
                return guest.simulation().stepCount() + guestLink->stepsBuffered() ==
                       host.simulation().stepCount();
            }));
            for (int frame = 0; frame < 120; ++frame) {
                guest.advance(skew / 60, [&] { return guest.step(); });
            }
            EXPECT_LT(guestLink->stepsBuffered(), 20U);
        }
    }
    expectSameEnd();
}

TEST(Guests, NameNoMeshAndSetNoText) {
    Settings keys;
    EXPECT_NO_THROW(net::requireAllowedForGuest(AddObstacle{keys}));
    keys.set(key::obstacle_mesh, "builtin:knot");
    EXPECT_THROW(net::requireAllowedForGuest(AddObstacle{keys}), InputError);
    EXPECT_THROW(net::requireAllowedForGuest(setValue(key::shape_text, "word")), InputError);
}

}  // namespace
}  // namespace murmur::test
