// Files from later versions, made by putting what this version does not know into ones that it wrote.
#include "recording/codec.h"
#include "recording/flock_file.h"
#include "recording/recorder.h"
#include "recording/sections.h"
#include "support.h"

namespace murmur::test {
namespace {

Snapshot smallSnapshot() {
    return Simulation(sceneOf("flock.count = 3\nwind.curl = 1"), backend("cpu")).snapshot();
}

std::string encodedWith(std::string_view from, std::string_view to) {
    ByteWriter out;
    encode(out, smallSnapshot());
    return out.bytes.replace(out.bytes.find(from), from.size(), to);
}

template <class Decode>
bool isRefusedAsNewer(const Decode& decode) {
    try {
        decode();
    } catch (const InputError& error) {
        return error.cause == Cause::UnknownName;
    }
    return false;
}

Snapshot snapshotIn(const std::string& bytes) {
    ByteReader in(bytes);
    return decodeSnapshot(in);
}

TEST(LaterFiles, OpenIfWhatIsNewInThemIsUnused) {
    EXPECT_TRUE(snapshotIn(encodedWith("view.outline", "view.novelty")).flock == smallSnapshot().flock);
    EXPECT_TRUE(snapshotIn(encodedWith("dflt", "note")).flock == smallSnapshot().flock);
    Recording recording;
    readLog(ByteReader("\x05\x50\x02hi\x07\x02"), recording);
    EXPECT_TRUE(recording.entries.empty() && recording.ticks == 7);
}

TEST(LaterFiles, AreOtherwiseRefusedAsNewerAndNotAsDamaged) {
    EXPECT_TRUE(isRefusedAsNewer([] { snapshotIn(encodedWith("wind.curl", "wind.gust")); }));
    EXPECT_TRUE(isRefusedAsNewer([] { snapshotIn(encodedWith("dflt", "TRAK")); }));
    Recording recording;
    EXPECT_TRUE(
        isRefusedAsNewer([&] { readLog(ByteReader(std::string_view("\x01\x00\x3F", 3)), recording); }));
}

TEST(PortableNames, DropFoldersAndKeepTwoFilesOfOneNameApart) {
    Simulation simulation(sceneOf("flock.count = 20\nterrain.weight = 1"), backend("cpu"));
    const auto attach = [](key::FileKey file, const char* path, std::uint16_t level) {
        return Attach{assignment(file, path),
                      std::make_shared<const Attachment>(GreyImage{2, 1, {level, 65535}})};
    };
    simulation.apply(attach(key::terrain_image, "/home/ada/hills/map.png", 0));
    const Path path = scratchFolder() / "run.flock";
    Recorder recorder(output(path), simulation);
    const Command walls = attach(key::avoid_image, "/home/ada/walls/map.png", 9);
    simulation.apply(walls);
    recorder.noteCommand(walls);
    recorder.finish();

    const FlockFile file = decodeFlockFile(readFile(path, 1));
    const Scene replayed =
        sceneAfter(file.snapshot.scene, std::get<Command>(file.recording->entries[0].what));
    EXPECT_EQ(replayed[key::terrain_image], "map.png");
    EXPECT_EQ(replayed[key::avoid_image], "map-2.png");
    EXPECT_EQ(replayed.attached<GreyImage>(key::avoid_image)->pixels[0], 9);
    EXPECT_EQ(
        decodeFlockFile(encodeFlockFile(simulation.snapshot())).snapshot.scene.attachments.begin()->first,
        "map-2.png");
}

}  // namespace
}  // namespace murmur::test
