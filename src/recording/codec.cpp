#include "recording/codec.h"

#include "base/overloaded.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "recording/sections.h"

namespace murmur {
namespace {

/// murmur looks for an attachment's original file, so untrusted data must not point it at a network share.
void requireLocal(const std::string& name) {
    if (platform::isOnNetwork(name))
        throw InputError("it names a file on another machine, {}", printable(name));
}

constexpr std::uint64_t kMaxChanges = 1 << 20;

// These numbers are stored in files, so they must never change.
enum ValueTag : std::uint8_t {
    kNumber = 0,
    kInteger = 1,
    kFlag = 2,
    kText = 3,
    kVector = 4,
    kNames = 5,
    kNumbers = 6
};
enum CommandTag : std::uint8_t {
    kSetValues = 0,
    kSpawn = 1,
    kRestart = 2,
    kReplaceBoid = 3,
    kAddObstacle = 4,
    kRemoveObstacle = 5,
    kAttach = 6,
    kLoadScene = 7,
    kAddBoids = 8,
    kRemoveBoids = 9,
    kWriteBoids = 10,
    kReuseIds = 11,
    kWriteBoidsAndCells = 12
};

void putValue(ByteWriter& out, const Value& value) {
    std::visit(Overloaded{[&](double number) { putTag(out, kNumber).put(number); },
                          [&](std::int64_t number) { putTag(out, kInteger).put(number); },
                          [&](bool flag) { putTag(out, kFlag).put(flag); },
                          [&](const std::string& text) { putTag(out, kText).putArray(text); },
                          [&](const SharedRule& rule) { putTag(out, kText).putArray(rule.text()); },
                          [&](const Vector& vector) {
                              putTag(out, kVector).putArray(std::span(vector.numbers).first(vector.size));
                          },
                          [&](const NumberList& list) { putTag(out, kNumbers).putArray(list.numbers); },
                          [&](const Names& names) {
                              out.putCount(kNames);
                              putEach(out, names, [&](const std::string& name) { out.putArray(name); });
                          }},
               value);
}

Value getValue(ByteReader& in) {
    switch (in.getCount()) {
        case kNumber:
            return in.get<double>();
        case kInteger:
            return in.get<std::int64_t>();
        case kFlag:
            return in.getFlag();
        case kText:
            return in.getText();
        case kVector: {
            Vector vector;
            vector.size = static_cast<int>(in.getCount(3));
            for (int axis = 0; axis < vector.size; ++axis) vector.numbers[axis] = in.get<double>();
            return vector;
        }
        case kNumbers:
            return NumberList{in.getArray<double>()};
        case kNames:
            return getEach(in, kMaxColors, [&] { return in.getText(); });
        default:
            throw unknownPart("a kind of value");
    }
}

void put(ByteWriter& out, const Assignment& change) {
    out.putArray(change.path);
    putValue(out, change.value);
}

Assignment getAssignment(ByteReader& in) {
    std::string path = in.getText();
    Value value = Scene::parameterAt(path).checked(getValue(in));
    return {std::move(path), std::move(value)};
}

void put(ByteWriter& out, const std::vector<Assignment>& changes) {
    putEach(out, changes, [&](const Assignment& change) { put(out, change); });
}

std::vector<Assignment> getAssignments(ByteReader& in) {
    return getEach(in, kMaxChanges, [&] { return getAssignment(in); });
}

void put(ByteWriter& out, const Settings& settings) {
    std::vector<Assignment> all;
    for (const auto& [row, value] : settings.given()) all.push_back({parameters()[row].key, value});
    for (const auto& [name, value] : settings.uniforms()) all.push_back({anyUniform(name).key, value});
    put(out, all);
}

/// `item` is "species", "obstacle", or empty for a scene's own keys.
Settings getSettings(ByteReader& in, std::string_view item) {
    Settings settings;
    for (std::uint64_t left = in.getCount(kMaxChanges); left > 0; --left) {
        const std::string name = in.getText();
        const std::optional<Parameter> parameter = findParameter(name);
        if (!parameter || !parameter->fitsIn(item))
            throw unknownPart(fmt::format("a key '{}'", printable(name)));
        settings.set(*parameter, getValue(in));
    }
    return settings;
}

/// Keys at their defaults are written too, so that the scene means the same if a default ever changes. A
/// version that lacks one of them can skip it, because a new key's default is always the old behaviour.
void putDefaults(ByteWriter& out, const std::vector<const Parameter*>& rows) {
    putEach(out, rows, [&](const Parameter* parameter) {
        ByteWriter value;
        putValue(value, parameter->initial);
        out.putArray(parameter->key);
        out.putArray(value.bytes);
    });
}

void getDefaults(ByteReader& in, Settings& settings) {
    for (std::uint64_t left = in.getCount(kMaxChanges); left > 0; --left) {
        const std::optional<Parameter> parameter = findParameter(in.getText());
        ByteReader value = in.getPart();
        if (parameter && !parameter->belongsToItem()) settings.set(*parameter, getValue(value));
    }
}

void put(ByteWriter& out, const Track& track) {
    out.putArray(track.path);
    out.putCount(static_cast<std::uint64_t>(track.ease));
    out.put(track.loops);
    putEach(out, track.steps, [&](std::uint64_t step) { out.putCount(step); });
    putEach(out, track.values, [&](const Value& value) { putValue(out, value); });
}

Track getTrack(ByteReader& in) {
    Track track{in.getText(), {}, {}};
    const Parameter parameter = Scene::parameterAt(track.path);
    const std::uint64_t ease = in.getCount();
    if (ease >= kEaseNames.size()) throw unknownPart("a track's ease");
    track.ease = static_cast<Ease>(ease);
    track.loops = in.getFlag();
    track.steps = getEach(in, kMaxChanges, [&] { return in.getCount(); });
    track.values = getEach(in, kMaxChanges, [&] { return parameter.checked(getValue(in)); });
    return track;
}

std::vector<Settings> getItems(ByteReader& in, std::string_view item, int most) {
    return getEach(in, most, [&] { return getSettings(in, item); });
}

Events getEvents(ByteReader& in) {
    std::vector<Event> events = getEach(in, kMaxChanges, [&] {
        return Event{in.getCount(), getAssignments(in)};
    });
    if (!std::ranges::is_sorted(events, {}, &Event::step)) throw InputError("its events are out of order");
    return Events(std::move(events));
}

}  // namespace

void encode(ByteWriter& whole, const Scene& scene) {
    Settings changed;
    std::vector<const Parameter*> unchanged;
    for (const Parameter& parameter : parameters()) {
        if (parameter.belongsToItem()) continue;
        if (scene.value(parameter) == parameter.initial) {
            unchanged.push_back(&parameter);
        } else {
            changed.set(parameter, scene.value(parameter));
        }
    }
    for (const auto& [name, value] : scene.uniforms()) changed.set(anyUniform(name), value);
    const auto putItems = [](ByteWriter& out, const std::vector<Settings>& items) {
        putEach(out, items, [&](const Settings& item) { put(out, item); });
    };
    const auto putEvents = [&](ByteWriter& out) {
        putEach(out, scene.events.all(), [&](const Event& event) {
            out.putCount(event.step);
            put(out, event.changes);
        });
    };
    const auto putFiles = [&](ByteWriter& out) {
        putEach(out, scene.attachments, [&](const auto& entry) {
            out.putArray(entry.first);
            encode(out, *entry.second);
        });
    };
    const auto putTracks = [&](ByteWriter& out) {
        putEach(out, scene.tracks.all(), [&](const Track& track) { put(out, track); });
    };
    std::vector<Section> sections = {{"KEYS", [&](ByteWriter& out) { put(out, changed); }},
                                     {"dflt", [&](ByteWriter& out) { putDefaults(out, unchanged); }},
                                     {"SPEC", [&](ByteWriter& out) { putItems(out, scene.species); }},
                                     {"OBST", [&](ByteWriter& out) { putItems(out, scene.obstacles); }},
                                     {"EVNT", putEvents},
                                     {"FILE", putFiles},
                                     {"RULE", [&](ByteWriter& out) { out.putCount(scene.rulesVersion); }}};
    // This is omitted when empty, because a version that does not know the section must refuse the file.
    if (!scene.tracks.all().empty()) sections.push_back({"TRAK", putTracks});
    putSections(whole, sections);
}

Scene decodeScene(ByteReader& in) {
    Sections sections(in, {"KEYS", "dflt", "SPEC", "OBST", "EVNT", "FILE", "TRAK", "RULE"});
    Scene scene;
    static_cast<Settings&>(scene) = getSettings(sections["KEYS"], "");
    if (sections.has("dflt")) getDefaults(sections["dflt"], scene);
    // Every key is written, so a file that lacks this one predates it.
    if (!scene.has(parameterOf(key::flock_sampling))) scene.set(key::flock_sampling, "unweighted");
    const std::uint64_t rulesVersion = sections.has("RULE") ? sections["RULE"].getCount() : 2;
    if (rulesVersion > kRulesVersion) throw unknownPart(fmt::format("rules, of version {},", rulesVersion));
    scene.rulesVersion = static_cast<std::uint16_t>(rulesVersion);
    scene.species = getItems(sections["SPEC"], "species", kMaxSpecies);
    scene.obstacles = getItems(sections["OBST"], "obstacle", kMaxObstacles);
    scene.events = getEvents(sections["EVNT"]);
    ByteReader& files = sections["FILE"];
    for (std::uint64_t left = files.getCount(kMaxChanges); left > 0; --left) {
        const std::string name = files.getText();
        if (name.empty()) throw InputError("a file that it carries has no name");
        requireLocal(name);
        scene.attachments[name] = decodeAttachment(files);
    }
    if (sections.has("TRAK")) {
        ByteReader& tracks = sections["TRAK"];
        scene.tracks = Tracks(getEach(tracks, kMaxTracks, [&] { return getTrack(tracks); }));
    }
    scene.countSpecies();
    scene.conformUniforms();
    scene.validate();
    return scene;
}

void encode(ByteWriter& out, const Command& command) {
    std::visit(
        Overloaded{[&](const SetValues& set) { put(putTag(out, kSetValues), set.changes); },
                   [&](const Spawn& spawn) {
                       out.putCount(kSpawn);
                       for (const double number : spawn.center) out.put(number);
                       out.put(spawn.radius);
                       out.putCount(spawn.count);
                       out.putCount(spawn.species);
                   },
                   [&](const Restart&) { out.putCount(kRestart); },
                   [&](const ReuseIds&) { out.putCount(kReuseIds); },
                   [&](const ReplaceBoid& replace) { putTag(out, kReplaceBoid).putCount(replace.id); },
                   [&](const AddObstacle& add) { put(putTag(out, kAddObstacle), add.keys); },
                   [&](const RemoveObstacle& remove) { putTag(out, kRemoveObstacle).putCount(remove.index); },
                   [&](const Attach& attach) {
                       out.putCount(kAttach);
                       put(out, attach.file);
                       encode(out, *attach.content);
                   },
                   [&](const LoadScene& load) {
                       out.putCount(kLoadScene);
                       encode(out, load.scene);
                       out.put(load.restart);
                   },
                   [&](const AddBoids& add) { encode(putTag(out, kAddBoids), add.boids); },
                   [&](const RemoveBoids& remove) { putTag(out, kRemoveBoids).putArray(remove.indices); },
                   [&](const WriteBoids& write) {
                       const bool hasCells = write.boids.cells.grid.fields > 0;
                       encode(putTag(out, hasCells ? kWriteBoidsAndCells : kWriteBoids), write.boids);
                       if (hasCells) encode(out, write.boids.cells);
                   }},
        command);
}

Command decodeCommand(ByteReader& in) {
    switch (in.getCount()) {
        case kSetValues:
            return SetValues{getAssignments(in)};
        case kSpawn:
            return Spawn{{in.get<double>(), in.get<double>(), in.get<double>()},
                         in.get<double>(),
                         in.getSmallCount(kMaxBoids),
                         in.getSmallCount(kMaxSpecies)};
        case kRestart:
            return Restart{};
        case kReuseIds:
            return ReuseIds{};
        case kReplaceBoid:
            return ReplaceBoid{in.getSmallCount(kMaxIds)};
        case kAddObstacle:
            return AddObstacle{getSettings(in, "obstacle")};
        case kRemoveObstacle:
            return RemoveObstacle{in.getSmallCount(kMaxObstacles)};
        case kAttach: {
            Assignment file = getAssignment(in);
            // This is checked here too, because a source reads the name before the command is applied.
            if (Scene::parameterSetBy(file).kind != Kind::File)
                throw InputError("{} does not take a file", file.path);
            if (const auto* name = std::get_if<std::string>(&file.value)) requireLocal(*name);
            return Attach{std::move(file), decodeAttachment(in)};
        }
        case kLoadScene: {
            Scene scene = decodeScene(in);
            return LoadScene{std::move(scene), in.getFlag()};
        }
        case kAddBoids:
            return AddBoids{decodeBoids(in)};
        case kRemoveBoids:
            return RemoveBoids{in.getArray<std::uint32_t>()};
        case kWriteBoids:
            return WriteBoids{decodeBoids(in)};
        case kWriteBoidsAndCells: {
            WriteBoids write{decodeBoids(in)};
            write.boids.cells = decodeCells(in);
            return write;
        }
        default:
            throw unknownPart("a command");
    }
}

}  // namespace murmur
