#include <random>

#include "fuzz/targets.h"
#include "recording/codec.h"
#include "recording/flock_file.h"
#include "recording/recorder.h"
#include "scene/builtin.h"
#include "scene/toml_file.h"
#include "support.h"
#include "tables/csv_records.h"

namespace murmur::test {
namespace {

TEST(Decoders, AcceptTheirSamplesAndRefuseMutationsCleanly) {
    std::mt19937 random(1);
    for (const std::string& sample : fuzz::samples()) {
        EXPECT_TRUE(fuzz::decode(sample));
        int refused = 0;
        for (int round = 0; round < 400; ++round) {
            std::string mutant = sample;
            for (unsigned edits = 1 + random() % 3; edits > 0; --edits)
                mutant[1 + random() % (mutant.size() - 1)] = static_cast<char>(random());
            if (random() % 4 == 0) mutant.resize(1 + random() % mutant.size());
            refused += fuzz::decode(mutant) ? 0 : 1;
        }
        EXPECT_GT(refused, 0);
    }
}

TEST(FlockFile, RefusesEveryFlippedBitAndEveryCut) {
    const std::string sound =
        encodeFlockFile(Simulation(sceneOf("flock.count = 4"), backend("cpu")).snapshot());
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string flipped = sound;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
        EXPECT_THROW(decodeFlockFile(flipped), InputError) << at;
        EXPECT_THROW(decodeFlockFile(sound.substr(0, at)), InputError) << at;
    }
}

TEST(FlockFile, RecordingCutAnywhereAfterItsStartOpens) {
    const Path path = scratchFolder() / "run.flock";
    Simulation simulation(sceneOf("flock.count = 4"), backend("cpu"));
    Recorder recorder(output(path), simulation);
    const std::size_t start = std::filesystem::file_size(path.string() + ".part");
    for (int i = 0; i < 70; ++i) {
        simulation.step();
        recorder.noteStep();
    }
    recorder.finish();
    const std::string whole = readFile(path, 1);
    EXPECT_EQ(decodeFlockFile(whole).recording->ticks, 70U);
    for (std::size_t size = start; size < whole.size(); ++size)
        EXPECT_TRUE(decodeFlockFile(whole.substr(0, size)).cutShort);
}

TEST(Scenes, ReadBackAsTheyWereWritten) {
    for (const BuiltinScene& builtin : builtinScenes()) {
        const Scene scene = sceneOf(std::string(builtin.toml));
        for (const SceneStyle style : {SceneStyle::Tidy, SceneStyle::Commented}) {
            const Scene reread = sceneOf(writeScene(scene, style));
            for (const Parameter& parameter : parameters())
                EXPECT_TRUE(reread.value(parameter) == scene.value(parameter)) << parameter.key;
            EXPECT_TRUE(reread.uniforms() == scene.uniforms() && reread.species == scene.species &&
                        reread.obstacles == scene.obstacles && reread.tracks == scene.tracks)
                << builtin.name;
        }
    }
}

TEST(Csv, FieldsStayText) {
    EXPECT_EQ(csvField("=cmd()"), "'=cmd()");
    EXPECT_EQ(csvField("-1.5"), "-1.5");
    EXPECT_EQ(csvField("[1, \"2\"]"), "\"[1, \"\"2\"\"]\"");
}

}  // namespace
}  // namespace murmur::test
