// Encodes the state of a run: its boids and cells, and the snapshot that holds them.
#include "recording/codec.h"

#include "recording/sections.h"

namespace murmur {
namespace {

Flock getFlock(ByteReader& in, BoidShape shape) {
    const std::size_t stride = Flock(shape, 0).stride();
    const std::uint64_t words = in.getCount(kMaxBoids * stride);
    if (words % stride != 0) throw InputError("its state ends in the middle of a boid");
    const std::string_view bytes = in.take(words * sizeof(std::uint32_t));
    Flock flock(shape, words / stride);
    bytes.copy(reinterpret_cast<char*>(flock.words().data()), bytes.size());
    return flock;
}

BoidIds getIds(ByteReader& in, std::uint32_t count) {
    BoidIds ids;
    ids.retired = in.getSmallCount(kMaxIds - count);
    ids.byIndex = in.getArray<std::uint32_t>();
    if (!ids.byIndex.empty() &&
        (ids.retired == 0 || ids.byIndex.size() != count || !areIds(ids.byIndex, count + ids.retired)))
        throw InputError("its boids do not have an id each");
    return ids;
}

}  // namespace

void encode(ByteWriter& out, const Flock& boids) {
    out.put(boids.dimensions() == 3);
    out.putCount(boids.shape().stateWords);
    out.putArray(boids.words());
}

Flock decodeBoids(ByteReader& in) {
    return getFlock(in, BoidShape{in.getFlag() ? 3 : 2, static_cast<int>(in.getCount(kMaxStateWords))});
}

void encode(ByteWriter& out, const CellState& cells) {
    for (const int count : cells.grid.counts) out.putCount(count);
    out.putCount(cells.grid.fields);
    for (int field = 0; field < cells.grid.fields; ++field) out.putArray(cells.field(field));
}

CellState decodeCells(ByteReader& in) {
    CellLayout grid;
    for (int& count : grid.counts) count = static_cast<int>(in.getCount(CellLayout::kLongestSide));
    grid.fields = static_cast<int>(in.getCount(rule::kMaxCellFields));
    // The fields are read first, so that a short file cannot claim much memory.
    std::vector<std::vector<std::uint32_t>> fields;
    while (std::ssize(fields) < grid.fields) {
        const std::uint64_t count = fields.emplace_back(in.getArray<std::uint32_t>()).size();
        if (count != std::uint64_t{1} * grid.counts[0] * grid.counts[1] * grid.counts[2])
            throw InputError("its cells do not fill their grid");
    }
    CellState cells(grid);
    for (int field = 0; field < grid.fields; ++field)
        std::ranges::copy(fields[field], cells.field(field).begin());
    return cells;
}

void encode(ByteWriter& whole, const Snapshot& snapshot) {
    const auto putPoses = [&](ByteWriter& out) {
        putEach(out, snapshot.obstaclePoses, [&](const ObstaclePose& pose) {
            for (const double number :
                 {pose.center[0], pose.center[1], pose.center[2], pose.cosine, pose.sine})
                out.put(number);
        });
    };
    const BoidIds& ids = snapshot.flock.ids;
    const auto putIds = [&](ByteWriter& out) {
        out.putCount(ids.retired);
        out.putArray(ids.byIndex);
    };
    std::vector<Section> sections = {{"SCEN", [&](ByteWriter& out) { encode(out, snapshot.scene); }},
                                     {"STEP", [&](ByteWriter& out) { out.putCount(snapshot.step); }},
                                     {"BOID", [&](ByteWriter& out) { out.putArray(snapshot.flock.words()); }},
                                     {"MOVE", putPoses}};
    if (ids.retired > 0) sections.push_back({"IDEN", putIds});
    if (snapshot.scene.hasCells())
        sections.push_back({"CELL", [&](ByteWriter& out) { encode(out, snapshot.flock.cells); }});
    putSections(whole, sections);
}

Snapshot decodeSnapshot(ByteReader& in) {
    Sections sections(in, {"SCEN", "STEP", "BOID", "MOVE", "IDEN", "CELL"});
    Snapshot snapshot;
    snapshot.scene = decodeScene(sections["SCEN"]);
    snapshot.step = sections["STEP"].getCount();
    snapshot.flock = getFlock(sections["BOID"], BoidShape::of(snapshot.scene));
    snapshot.flock.requireFits(snapshot.scene);
    if (snapshot.scene.hasCells()) snapshot.flock.cells = decodeCells(sections["CELL"]);
    snapshot.flock.cells.requireFits(snapshot.scene);
    if (snapshot.scene.hasLife() && snapshot.flock.count() > snapshot.scene.capacity())
        throw InputError("its state has more boids than the scene's capacity of {}",
                         snapshot.scene.capacity());
    if (!snapshot.scene.hasLife() && snapshot.flock.count() != snapshot.scene.count())
        throw InputError("its state does not have the scene's {} boids", snapshot.scene.count());
    if (const Headcount counts = snapshot.flock.headcount(); counts != snapshot.scene.headcount() &&
                                                             !snapshot.scene.ruleChoosesSpecies() &&
                                                             !snapshot.scene.hasLife())
        snapshot.scene.setHeadcount(counts);
    if (sections.has("IDEN")) snapshot.flock.ids = getIds(sections["IDEN"], snapshot.flock.count());
    if (sections.has("MOVE")) {
        ByteReader& poses = sections["MOVE"];
        const auto next = [&] { return poses.get<double>(); };
        snapshot.obstaclePoses = getEach(poses, kMaxMovingObstacles, [&] {
            return ObstaclePose{{next(), next(), next()}, next(), next()};
        });
    }
    return snapshot;
}

}  // namespace murmur
