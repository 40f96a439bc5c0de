#include "fuzz/targets.h"

#include "cpu/backends.h"
#include "import/images.h"
#include "import/meshes.h"
#include "jobs/measurement.h"
#include "net/messages.h"
#include "osc/osc_packet.h"
#include "recording/codec.h"
#include "recording/command_log.h"
#include "recording/flock_file.h"
#include "scene/builtin.h"
#include "scene/toml_file.h"
#include "source/source.h"
#include "tables/start_csv.h"

namespace murmur::fuzz {
namespace {

/// A file's checksums would stop almost every mutation, so what lies behind them is a target of its own.
enum Target : char {
    kFile,
    kSnapshot,
    kLog,
    kCsv,
    kHostMessage,
    kGuestMessage,
    kRule,
    kTracks,
    kArray,
    kOsc,
    kGltf,
    kPly,
    kStl,
    kSvg,
    kTargets
};

bool isQuickToRun(const Scene& scene) {
    return scene.count() <= 300 && !usesTerrain(scene) && !scene.uses(FEATURE_OBSTACLES) &&
           scene.events.all().empty() && scene.size()[0] < 200 * reachOf(scene);
}

void run(const Snapshot& snapshot, const std::vector<Command>& commands) {
    if (!isQuickToRun(snapshot.scene)) return;
    Simulation simulation(snapshot, makeCpuBackend());
    for (const Command& command : commands) {
        if (isQuickToRun(sceneAfter(simulation.scene(), command))) simulation.apply(command);
    }
    simulation.step();
    if (simulation.statistics().polarization > 1) throw RunError("polarization is over 1");
}

Snapshot snapshotOf(const char* toml) {
    return Simulation(readScene(toml, "sample").finish(), makeCpuBackend()).snapshot();
}

const Snapshot& smallFlock() {
    static const Snapshot snapshot = snapshotOf("flock.count = 3\nworld.size = [200, 100]");
    return snapshot;
}

void decodeLog(std::string_view bytes) {
    Recording recording;
    readLog(ByteReader(bytes), recording);
    std::vector<Command> commands;
    for (const Recording::Entry& entry : recording.entries) {
        if (const auto* command = std::get_if<Command>(&entry.what)) commands.push_back(*command);
    }
    run(smallFlock(), commands);
}

void runRule(std::string_view text) {
    Overrides small;
    small.assignments = {"flock.count=20", "flock.start=center"};
    Simulation simulation(loadRuleText(std::string(text), small).scene, makeCpuBackend());
    simulation.step();
    simulation.step();
    try {
        simulation.flock().requireFits(simulation.scene());
    } catch (const InputError& error) {
        throw RunError("{}", error.what());
    }
}

void decodeAs(int target, std::string_view bytes) {
    ByteReader in(bytes);
    if (target == kFile) run(decodeFlockFile(bytes).snapshot, {});
    if (target == kSnapshot) run(decodeSnapshot(in), {});
    if (target == kLog) decodeLog(bytes);
    if (target == kCsv) decodeStartTable(std::string(bytes), "fuzz.csv", {}, ignoreNotice);
    if (target == kTracks)
        measure(decodeTrajectoryTables({{"fuzz.csv", std::string(bytes)}}, {}, ignoreNotice), {}, {});
    if (target == kArray) measure(decodeTrajectoryArray(std::string(bytes)), {}, {});
    if (target == kRule) runRule(bytes);
    if (target == kOsc) net::decodeOsc(bytes);
    if (target == kGltf) fittedMesh(decodeGltf(bytes, "absent"));
    if (target == kPly) fittedMesh(decodePly(bytes));
    if (target == kStl) fittedMesh(decodeStl(bytes));
    if (target == kSvg) decodeSvg(bytes, true, ignoreNotice, 24);
    if (target == kHostMessage) {
        const net::HostMessage message = net::decodeHostMessage(bytes);
        if (const auto* log = std::get_if<net::Log>(&message)) decodeLog(log->entries);
    }
    if (target == kGuestMessage) {
        const net::GuestMessage message = net::decodeGuestMessage(bytes);
        if (const auto* requests = std::get_if<net::Requests>(&message))
            run(smallFlock(), requests->commands);
    }
}

}  // namespace

bool decode(std::string_view bytes) {
    try {
        if (!bytes.empty()) decodeAs(static_cast<unsigned char>(bytes[0]) % kTargets, bytes.substr(1));
        return !bytes.empty();
    } catch (const InputError&) {
        return false;
    }
}

std::vector<std::string> samples() {
    Settings rock;
    rock.set(key::obstacle_radius, 5);
    const auto image = std::make_shared<const Attachment>(GreyImage{2, 1, {0, 9}});
    const std::vector<Command> commands = {setValue(key::steer_sight, 20),
                                           setValue(key::food_position, Vector{1, 2}),
                                           setValue(key::world_edges, "soft"),
                                           Spawn{{5, 5, 0}, 2, 4, 0},
                                           ReplaceBoid{1},
                                           Restart{},
                                           AddObstacle{rock},
                                           Attach{assignment(key::terrain_image, "a.png"), image}};
    LogWriter log;
    for (const Command& command : commands) log.noteCommand(command);
    log.noteHash(Future<std::uint64_t>::ready(1));
    const std::string entries = log.take();
    const std::string osc = net::encodeOsc({"/murmur/spawn", {std::int64_t{5}, 1.5, 2.5}});
    const auto tagged = [](Target target, const std::string& bytes) {
        return static_cast<char>(target) + bytes;
    };
    std::vector<std::string> all = {
        tagged(kFile, encodeFlockFile(smallFlock())),
        tagged(kLog, entries),
        tagged(kGltf, R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"skins":[{"joints":[0]}],
            "nodes":[{"children":[1],"scale":[1,2,3]},{"mesh":0,"skin":0}],"meshes":[{"primitives":[{"mode":5,
            "attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":2},"indices":1}]}],"accessors":[
            {"bufferView":0,"componentType":5121,"count":3,"type":"VEC3","sparse":{"count":1,
            "indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":3}}},
            {"bufferView":0,"componentType":5121,"count":4,"type":"SCALAR"},
            {"bufferView":0,"componentType":5121,"count":3,"type":"VEC4"}],
            "bufferViews":[{"buffer":0,"byteLength":12}],
            "buffers":[{"byteLength":12,"uri":"data:;base64,AAECAQAAAgIAAQEB"}]})"),
        tagged(kPly,
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
               "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
               "0 0 0\n1 0 0\n1 1 0.5\n0 1 0\n4 0 1 2 3\n"),
        tagged(kStl,
               "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1e1 0\n"
               "endloop\nendfacet\nendsolid a\n"),
        tagged(kSvg,
               R"svg(<svg viewBox="0 0 20 10"><style>.a{fill:url(#g);stroke:red;stroke-dasharray:2 1}</style>
            <linearGradient id="g"><stop offset="0" stop-color="#f80"/><stop offset="1"/></linearGradient>
            <symbol id="s" viewBox="0 0 4 4"><path class="a" d="M1 1h2a1 1 0 0 1 0 2c-1 1-2 0-2-1z"/></symbol>
            <use href="#s" width="9" height="9" transform="rotate(5)"/><circle cx="15" cy="5" r="3"/></svg>)svg"),
        tagged(kOsc, osc),
        tagged(kOsc, std::string("#bundle\0timetag!\0\0\0", 19) + static_cast<char>(osc.size()) + osc),
        tagged(kCsv, "step,id,x,y,vx,vy\n0,0,1.5,2,0,1\n1,0,\"3\",4,,\n"),
        tagged(kCsv, "Title\r\nX;Y;Z;species\r\n1,5;2;1 000,25;1\r\n"),
        tagged(kCsv, "frame,x1,y1,x2,y2\n0,1,2,3,4\n1,2,3,NaN,5\n"),
        tagged(kTracks, "frame,id,x,y\n0,1,1,2\n0,2,3,4\n1,1,2,2\n1,2,4,5\n2,2,5,5\n2,1,3,3\n"),
        tagged(kTracks, "bodyparts,a,a,a,a\ncoords,x,y,x,y\n0,1,2,3,4\n1,2,3,,5\n2,3,4,5,6\n"),
        tagged(kArray, std::string("\x93NUMPY\x01\x00\x3C\x00", 10) +
                           "{'descr': '<i2', 'fortran_order': False, 'shape': (3, 2, 2)}"
                           "twelve numbers of 16 bits"),
        tagged(kHostMessage, encode(net::HostMessage(
                                 net::Welcome{7, false, std::make_shared<const Snapshot>(smallFlock())}))),
        tagged(kHostMessage, encode(net::HostMessage(net::Log{entries}))),
        tagged(kGuestMessage, encode(net::GuestMessage(net::Status{5, 1, net::Sync::InStep, "gpu"}))),
        tagged(kGuestMessage, encode(net::GuestMessage(net::Requests{commands})))};
    for (const char* toml : {"species = [{ count = 2, flees = ['1'] }, { count = 1 }]",
                             "flock.count = 2\ntrack = [{ key = 'wind.velocity', steps = [0, 9], values = "
                             "[[0, 1], [2, 3]], ease = 'spline' }]",
                             "model = 'roost'\nworld.size = [9, 9, 9]\nflock.count = 2",
                             "model = 'starling'\nworld.size = [9, 9, 9]\n"
                             "species = [{ count = 2, flees = ['1'] }, { count = 1, chases = ['0'] }]",
                             "model = 'rule'\nflock.count = 2\nrule = { a = 2, text = 'uniform int a; struct "
                             "Memory { bool b; }; void respond(inout Boid self) {}' }"}) {
        ByteWriter out;
        encode(out, snapshotOf(toml));
        all.push_back(tagged(kSnapshot, out.bytes));
    }
    for (const BuiltinScene& builtin : builtinScenes()) {
        const std::string rule(readScene(std::string(builtin.toml), builtin.name).scene.rule().text());
        if (!rule.empty()) all.push_back(tagged(kRule, rule));
    }
    all.push_back(tagged(kRule, R"(#version 430
        #define TWICE(a) (a ## 1 + (a))
        #if defined(TWICE) && 2 > 1
        uniform mat2 turn = mat2(1); // [0, 2] Help.
        #endif
        struct Memory { uvec2 seeds[2]; };
        float a, a1 = 2.0;
        void respond(inout Boid self) {
            int i = 0;
            do { self.memory.seeds[self.id + i].yx ^= uvec2(i) << 3; } while (++i < 2);
            switch (self.id) { case 1: a = TWICE(a); default: self.velocity *= inverse(turn) * a; }
        })"));
    return all;
}

}  // namespace murmur::fuzz
