#include "session/edit_history.h"

#include <random>

#include "net/guest.h"
#include "net/host.h"
#include "scene/edits.h"
#include "scene/toml_file.h"
#include "source/scene_files.h"
#include "support.h"

namespace murmur::test {
namespace {

std::string tidyText(const Session& session) {
    return writeScene(session.scene(), SceneStyle::Tidy);
}

SharedSource sharedSource(const std::string& name, const Names& assignments = {}) {
    return std::make_shared<Source>(loadSource(name, {assignments, {}, "60"}));
}

/// One gesture of a hand, of any kind.
void editAtRandom(EditHistory& history, const Session& session, std::mt19937& dice) {
    const Scene& scene = session.scene();
    const auto upTo = [&](std::size_t count) { return static_cast<std::uint32_t>(dice() % count); };
    const double number = 1 + upTo(1000) / 500.0;
    Scene changed = scene;
    Settings rock;
    switch (upTo(9)) {
        case 0:
            for (const double factor : {1, 2, 3})
                history.submit(setValue(key::steer_cohesion, factor * number));
            return;
        case 1:
            for (int batch = 0; batch < 3; ++batch)
                history.submit(Spawn{scene.center(), 5, 2, upTo(scene.speciesCount())});
            return;
        case 2:
            rock.set(key::obstacle_radius, 10 * number);
            rock.set(key::obstacle_moving, true);
            return history.submit(AddObstacle{rock});
        case 3:
            if (!scene.obstacles.empty()) history.submit(RemoveObstacle{upTo(scene.obstacles.size())});
            return;
        case 4:
            changed.tracks = Tracks({{"wind.curl", {1000, 2000}, {0.0, number}}});
            return history.submit(LoadScene{changed, false});
        case 5:
            return history.open(sharedSource(upTo(2) == 0 ? "classic" : "flee"));
        case 6:
            if (scene.species.empty()) changed.species.emplace_back().set(key::species_count, scene.count());
            if (scene.species.size() < 3) changed.species.emplace_back().set(key::species_count, 4);
            changed.countSpecies();
            return history.submit(LoadScene{changed, false});
        case 7:
            if (!scene.species.empty()) history.submit(SetValues{{{"species.0.sight", 20 * number}}});
            return;
        default:
            return history.submit(SetValues{surpriseFor(scene, session.source()->scene, dice())});
    }
}

TEST(EditHistory, GoesBackAndForthThroughAnyEditsAndTheRecordingFollows) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        std::mt19937 dice(seed);
        const Path path = scratchFolder() / "take.flock";
        Session session(*sharedSource("classic"), backend("cpu"), {});
        session.startRecording(output(path));
        EditHistory history(session);
        Names texts = {tidyText(session)};
        while (texts.size() < 25) {
            const std::uint64_t before = history.version();
            editAtRandom(history, session, dice);
            history.endGesture();
            if (history.version() != before) texts.push_back(tidyText(session));
            ASSERT_EQ(tidyText(session), texts.back()) << "an edit that cannot be undone, with seed " << seed;
            session.step();
        }
        for (std::size_t index = texts.size() - 1; index-- > 0;) {
            history.undo();
            ASSERT_EQ(tidyText(session), texts[index]) << seed;
            session.step();
        }
        EXPECT_EQ(history.nextUndo(), "");
        for (const std::string& text : std::span(texts).subspan(1)) {
            history.redo();
            ASSERT_EQ(tidyText(session), text) << seed;
            ASSERT_EQ(session.simulation().flock().count(), session.scene().count());
            session.step();
        }
        EXPECT_EQ(history.nextRedo(), "");
        session.stopRecording();
        Session replay(loadSource(path.string()), backend("reference"), {});
        while (replay.step()) {
        }
        EXPECT_EQ(replay.simulation().hash(), session.simulation().hash()) << seed;
    }
}

TEST(EditHistory, LeavesAloneWhatOthersHaveChanged) {
    Session session(loadSource("classic"), backend("cpu"), {});
    EditHistory history(session);
    history.submit(setValue(key::steer_sight, 70));
    session.submit(setValue(key::steer_cohesion, 3));
    history.submit(setValue(key::steer_sight, 80));
    history.endGesture();
    session.submit(setValue(key::view_zoom, 2));
    session.submit(AddObstacle{});
    history.undo();
    EXPECT_EQ(session.scene()[key::steer_sight], 50);
    EXPECT_EQ(session.scene()[key::steer_cohesion], 3);
    EXPECT_EQ(session.scene()[key::view_zoom], 2);
    EXPECT_EQ(session.scene().obstacles.size(), 1U);
    history.submit(setValue(key::steer_sight, 60));
    history.endGesture();
    EXPECT_EQ(history.nextRedo(), "");
}

TEST(EditHistory, KeepsLaterEditsOfTheRuleAndTheSpecies) {
    const Path rule = scratchFolder() / "mine.glsl";
    writeFile(output(rule), "void respond(inout Boid self) {}");
    Session session(loadSource(rule.string()), backend("cpu"), {});
    Scene edited = session.scene();
    edited.species.resize(2);
    edited.countSpecies();
    session.submit(LoadScene{edited, false});
    EditHistory history(session);
    history.submit(setValue(key::view_size, 5));
    history.endGesture();
    const std::string text = "void respond(inout Boid self) { self.velocity *= 0.5; }";
    writeFile(output(rule), text);
    edited = sceneAfter(session.scene(), attachFile(parameterOf(key::rule_file), rule, ignoreNotice));
    edited.species.pop_back();
    edited.countSpecies();
    session.submit(LoadScene{edited, false});
    history.undo();
    EXPECT_EQ(session.scene()[key::view_size], 12);
    EXPECT_EQ(session.scene().rule().text(), text);
    EXPECT_EQ(session.scene().species.size(), 1U);
}

TEST(SavedScene, KeepsTheUniformsOfARuleInAFile) {
    const Path folder = scratchFolder();
    writeFile(output(folder / "mine.glsl"),
              "uniform float pace = 1.0;\nvoid respond(inout Boid self) { self.velocity *= pace; }");
    writeFile(output(folder / "mine.toml"),
              "model = 'rule'\nrule = { file = 'mine.glsl', pace = 0.5 }\nspecies = [{ count = 2 }, { count "
              "= 3, rule.pace = 0.25 }]");
    for (const NamedFiles files : {NamedFiles::Refer, NamedFiles::Copy, NamedFiles::Copy}) {
        OutputGuard guard;
        saveScene(guard.claim(folder / "saved.toml"), loadSource((folder / "mine.toml").string()).scene,
                  files, guard);
        const Scene saved = loadSource((folder / "saved.toml").string()).scene;
        EXPECT_EQ(saved.valueAt("rule.pace"), Value(0.5));
        EXPECT_EQ(saved.valueAt("species.1.rule.pace"), Value(0.25));
    }
    EXPECT_TRUE(std::filesystem::exists(folder / "saved-rule-001.glsl"));
    EXPECT_FALSE(std::filesystem::exists(folder / "saved-rule-002.glsl"));
}

TEST(EditHistory, FirstGoesBackFromASceneThatAnotherHasOpened) {
    Session session(loadSource("classic"), backend("cpu"), {});
    EditHistory history(session);
    history.submit(setValue(key::steer_sight, 70));
    history.endGesture();
    session.open(sharedSource("flee"));
    EXPECT_EQ(history.nextUndo(), "the change of scene");
    history.undo();
    EXPECT_EQ(session.scene()[key::steer_sight], 70);
    history.undo();
    EXPECT_EQ(session.scene()[key::steer_sight], 50);
    history.redo();
    history.redo();
    EXPECT_EQ(session.source()->name, "flee");
}

TEST(EditHistory, TakesAddedBoidsAwayAndPutsThemBackWhereTheyWere) {
    Session session(loadSource("classic"), backend("cpu"), {});
    EditHistory history(session);
    const std::uint64_t without = session.simulation().hash();
    history.submit(Spawn{{30, 40, 0}, 5, 7, 0});
    const std::uint64_t with = session.simulation().hash();
    history.undo();
    EXPECT_EQ(session.simulation().hash(), without);
    history.redo();
    EXPECT_EQ(session.simulation().hash(), with);
}

TEST(EditHistory, BringsBackAFileThatAnotherKeyReplaced) {
    Session session(loadSource("classic"), backend("cpu"), {});
    EditHistory history(session);
    history.submit(setValue(key::shape_text, "HI"));
    history.endGesture();
    history.submit(attachFile(parameterOf(key::shape_mesh), "builtin:knot", ignoreNotice));
    history.undo();
    EXPECT_EQ(session.scene()[key::shape_text], "HI");
    EXPECT_EQ(session.scene()[key::shape_mesh], "");
    history.redo();
    EXPECT_EQ(session.scene()[key::shape_text], "");
    EXPECT_EQ(session.scene()[key::shape_mesh], "builtin:knot");
}

TEST(EditHistory, AGuestUndoesItsOwnEditsThroughTheHost) {
    Session host(loadSource("classic"), backend("cpu"), {});
    const net::Host& hosting =
        net::startHosting(host, {{net::Endpoint::parse("127.0.0.1").host, 0}, "", false});
    Session guest(loadSource("flee"), backend("cpu"), {});
    const net::Guest& link = net::join(guest, hosting.transport().listeningAt(), "", {});
    const auto runUntil = [&](const std::function<bool()>& holds) {
        for (Stopwatch whole, lap; !holds() && whole.seconds() < 60;) {
            const double seconds = lap.lapSeconds();
            for (Session* each : {&host, &guest}) each->advance(seconds, [&] { return each->step(); });
        }
        return holds();
    };
    ASSERT_TRUE(runUntil([&] { return link.hasFlock(); }));
    const std::string before = tidyText(host);
    EditHistory history(guest);
    history.submit(setValue(key::steer_sight, 70));
    history.submit(Spawn{{30, 40, 0}, 5, 7, 0});
    history.submit(AddObstacle{});
    ASSERT_TRUE(runUntil([&] { return guest.scene().obstacles.size() == 1; }));
    EXPECT_EQ(host.scene().count(), 107U);
    history.undo();
    EXPECT_TRUE(runUntil([&] { return tidyText(host) == before && tidyText(guest) == before; }));
}

}  // namespace
}  // namespace murmur::test
