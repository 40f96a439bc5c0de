#include "show/show_runner.h"

#include "osc/osc_remote.h"
#include "scene/builtin.h"
#include "scene/edits.h"
#include "scene/scene.h"
#include "scene/slider.h"
#include "scene/toml_file.h"
#include "support.h"

namespace murmur::test {
namespace {

SharedSource sourceFrom(const std::string& toml) {
    return std::make_shared<Source>(loadSceneText(toml, {}));
}

/// At 60 frames a second.
void playFor(double seconds, Session& session, ShowRunner* showRunner = nullptr) {
    for (long frame = 0; frame < std::lround(60 * seconds); ++frame) {
        if (showRunner != nullptr) showRunner->advance(1.0 / 60);
        session.advance(1.0 / 60, [&] { return session.step(); });
    }
}

TEST(SceneBlend, EasesWhatCanAndSwitchesTheRestHalfway) {
    const SharedSource from =
        sourceFrom("steer.cohesion = 1\nview = { colors = ['#000000'], background = '#000000' }");
    const SharedSource to = sourceFrom(
        "steer = { cohesion = 3, sight = 80 }\nflock.count = 260\nwind.velocity = [2, 0]\n"
        "view = { palette = 'tint', shape = 'disc', background = '#2040c0' }\n[[obstacle]]\nmoving = true");
    const Path path = scratchFolder() / "take.flock";
    Session session(*from, backend("cpu"), {});
    session.startRecording(output(path));
    session.open(to, 2);
    playFor(0.5, session);
    // A quarter of the way, 3t² − 2t³ is 0.15625.
    EXPECT_NEAR(session.scene()[key::steer_cohesion], 1.3125, 1e-9);
    EXPECT_NEAR(session.scene()[key::wind_velocity].numbers[0], 0.3125, 1e-9);
    EXPECT_EQ(session.scene().count(), 125U);
    EXPECT_EQ(session.scene()[key::view_background], "#050a1e");
    EXPECT_NEAR(paletteColor(session.scene(), 0.3F)[1], 0.15625, 1.0 / 255);
    EXPECT_EQ(session.scene()[key::view_shape], "triangle");
    EXPECT_EQ(session.darkness(), 0);
    session.submit(setValue(key::steer_sight, 33));
    playFor(0.6, session);
    EXPECT_EQ(session.scene()[key::view_shape], "disc");
    EXPECT_EQ(session.scene().obstacles.size(), 1U);
    playFor(1, session);
    EXPECT_FALSE(session.isChanging());
    EXPECT_EQ(session.simulation().stepCount(), 126U);
    Scene wanted = to->scene;
    wanted.set(key::steer_sight, 33);
    EXPECT_EQ(writeScene(session.scene(), SceneStyle::Tidy), writeScene(wanted, SceneStyle::Tidy));

    session.stopRecording();
    Session replay(loadSource(path.string()), backend("reference"), {});
    playFor(3, replay);
    EXPECT_EQ(replay.simulation().hash(), session.simulation().hash());
}

TEST(SceneBlend, EndsInTheVerySceneFromAnySurprise) {
    for (const char* name : {"classic", "life", "couzin"}) {
        const auto source = std::make_shared<Source>(loadSource(name, {{}, {}, "30"}));
        Session session(*source, backend("cpu"), {});
        session.submit(SetValues{surpriseFor(session.scene(), source->scene, 5)});
        if (!source->scene.species.empty()) session.submit(SetValues{{{"species.1.rule.sight", 40.0}}});
        session.open(source, 0.2);
        playFor(0.3, session);
        EXPECT_EQ(writeScene(session.scene(), SceneStyle::Tidy), writeScene(source->scene, SceneStyle::Tidy));
        EXPECT_EQ(session.simulation().stepCount(), 18U);
    }
}

TEST(SceneBlend, LeavesNewBoidsAndAChosenPaletteAsTheyAre) {
    Session session(*sourceFrom(""), backend("cpu"), {});
    session.open(sourceFrom("flock.count = 300\nview.palette = 'ocean'"), 1);
    playFor(0.25, session);
    session.submit(Spawn{{5, 5, 0}, 1, 3, 0});
    session.submit(setValue(key::view_palette, "ember"));
    const std::uint32_t count = session.scene().count();
    playFor(1, session);
    EXPECT_EQ(session.scene().count(), count);
    EXPECT_EQ(session.scene()[key::view_palette], "ember");
    EXPECT_EQ(session.scene()[key::view_colors], Names());
}

TEST(SceneBlend, AnotherWorldComesThroughBlackFromItsStart) {
    Session session(loadSource("classic"), backend("cpu"), {});
    session.open(std::make_shared<Source>(loadSource("couzin")), 1);
    playFor(0.25, session);
    EXPECT_NEAR(session.darkness(), 0.5, 1e-9);
    EXPECT_EQ(session.source()->name, "classic");
    while (session.source()->name == "classic") playFor(1.0 / 60, session);
    EXPECT_EQ(session.darkness(), 1);
    playFor(0.6, session);
    EXPECT_EQ(session.darkness(), 0);
    EXPECT_EQ(session.simulation().hash(), hashAfter(loadSource("couzin").scene, "cpu",
                                                     static_cast<int>(session.simulation().stepCount())));
}

TEST(ShowRunner, LoopsAPlaylistAndPlaysARecordingToItsEnd) {
    const Path folder = scratchFolder();
    Session taken(loadSource("vicsek"), backend("cpu"), {});
    taken.startRecording(output(folder / "take.flock"));
    playFor(0.5, taken);
    taken.stopRecording();
    writeFile(output(folder / "mine.toml"), "steer.sight = 20");
    writeFile(output(folder / "show.toml"),
              "\xEF\xBB\xBF"
              "blend = 0\r\nplay = [{ source = 'classic', seconds = 1 }, { source = 'take.flock' }, { source "
              "= 'mine.toml', seconds = 0.25 }]\r\n");
    const Playlist playlist = loadPlaylist(folder / "show.toml");
    writeFile(output(folder / "again.toml"), writePlaylist(playlist, folder));

    Names said;
    Session session(*playlist.entries[0].source, backend("cpu"),
                    {[&](const std::string& text) { said.push_back(text); }});
    ShowRunner showRunner(session, {{}, loadPlaylist(folder / "again.toml")});
    // A file that breaks in the middle of a show plays as it last was.
    writeFile(output(folder / "mine.toml"), "steer.sight = -1");
    std::map<std::string, int> frames;
    for (int frame = 0; frame < 4 * 105; ++frame) {
        playFor(1.0 / 60, session, &showRunner);
        ++frames[session.source()->name];
    }
    EXPECT_NEAR(frames["classic"], 4 * 60, 5);
    EXPECT_NEAR(frames["take"], 4 * 30, 5);
    EXPECT_NEAR(frames["mine"], 4 * 15, 8);
    ASSERT_EQ(said.size(), 4U);
    EXPECT_NE(said[0].find("mine.toml:1"), std::string::npos);
}

TEST(OscRemote, SetsEachKeyOnceAStepToItsLatestValue) {
    Session session(loadSource("classic"), backend("cpu"), {});
    OscRemote remote(session, {net::Endpoint{net::Endpoint::parse("127.0.0.1").host, 0}, {}},
                     [] { return false; });
    std::vector<Assignment> made;
    const auto observer = session.simulation().observe({[&](const Command& command) {
        std::ranges::copy(std::get<SetValues>(command).changes, std::back_inserter(made));
    }});
    const net::UdpSocket sender(std::nullopt);
    const auto send = [&](const char* address, double number) {
        const std::uint64_t before = remote.inbox()->received();
        sender.send(remote.inbox()->address(), net::encodeOsc({address, {number}}));
        while (remote.inbox()->received() == before) std::this_thread::yield();
    };
    for (int value = 1; value <= 60; ++value) {
        send("/murmur/steer/sight", value);
        send("/murmur/view/size", value);
    }
    remote.advance();
    EXPECT_EQ(made, (std::vector{assignment(key::steer_sight, 60), assignment(key::view_size, 60)}));
    send("/murmur/steer/sight", 7);
    remote.advance();
    EXPECT_EQ(made.size(), 2U);
    session.step();
    remote.advance();
    EXPECT_EQ(made.back(), assignment(key::steer_sight, 7));
}

TEST(Surprise, IsAlwaysASoundSceneThatDiffersInLookAndRules) {
    for (const BuiltinScene& builtin : builtinScenes()) {
        const Scene opened = loadSource(builtin.name).scene;
        Scene scene = opened;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            const std::vector<Assignment> changes = surpriseFor(scene, opened, seed);
            const Scene before = std::exchange(scene, sceneAfter(scene, SetValues{changes}));
            const auto changesRules = [&](const Assignment& change) {
                return Scene::parameterAt(change.path).isOfModel &&
                       before.valueAt(change.path) != scene.valueAt(change.path);
            };
            ASSERT_TRUE(std::ranges::any_of(changes, changesRules)) << builtin.name;
            ASSERT_NE(scene[key::view_colors], before[key::view_colors]) << builtin.name;
            ASSERT_LE(reachOf(scene), 1.5 * reachOf(opened)) << builtin.name;
        }
    }
}

TEST(Surprise, StillFlocks) {
    const Scene opened = loadSource("classic", {{"flock.start=uniform"}, {}, {}}).scene;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Simulation simulation(sceneAfter(opened, SetValues{surpriseFor(opened, opened, seed)}),
                              backend("cpu"));
        step(simulation, 2500);
        const Statistics statistics = simulation.statistics();
        EXPECT_GT(statistics.polarization, 0.6) << seed;
        EXPECT_GT(statistics.meanSpeed, 1.5) << seed;
        EXPECT_GT(statistics.meanNeighbors, 3) << seed;
    }
}

TEST(Slider, RunsFromEndToEndInRoundNumbersAndBack) {
    for (const Parameter& parameter : parameters()) {
        if (!asNumber(parameter.initial) || parameter.slider.low == parameter.slider.high) continue;
        const Slider slider(parameter, *asNumber(parameter.initial));
        double last = -HUGE_VAL;
        for (int place = 0; place <= 100; ++place) {
            const double value = slider.roundValueAt(place / 100.0);
            ASSERT_GE(value, last) << parameter.key;
            ASSERT_TRUE(parameter.conformed(value)) << parameter.key << " " << value;
            ASSERT_LE(fmt::format("{}", value).size(), 8U) << parameter.key << " " << value;
            if (parameter.kind == Kind::Number) {
                ASSERT_NEAR(slider.fractionOf(value), place / 100.0, 0.011) << parameter.key;
            }
            last = value;
        }
    }
    EXPECT_EQ(Slider(parameterOf(key::steer_cohesion), 1).valueAt(0.4), 2);
    EXPECT_NEAR(Slider(parameterOf(key::view_zoom), 1).valueAt(0.5), 5, 1e-12);
    EXPECT_EQ(Slider(parameterOf(key::steer_sight), 900).valueAt(1), 1800);
}

}  // namespace
}  // namespace murmur::test
