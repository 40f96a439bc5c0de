#include "io/codec.h"

#include <zstd.h>

#include <cmath>

#include "base/overloaded.h"
#include "base/text.h"
#include "io/start_csv.h"

namespace murmur {
namespace {

template <class Items, class PutOne>
void putEach(ByteWriter& out, const Items& items, const PutOne& putOne) {
    out.putCount(items.size());
    for (const auto& item : items) putOne(item);
}

template <class GetOne>
auto getEach(ByteReader& in, std::uint64_t most, const GetOne& getOne) {
    std::vector<decltype(getOne())> items;
    for (std::uint64_t left = in.getCount(most); left > 0; --left) items.push_back(getOne());
    return items;
}

constexpr std::uint64_t kMostChanges = 1 << 20;

void put(ByteWriter& out, const Assignment& change) {
    out.putArray(change.path);
    out.putCount(change.value.index());
    std::visit(
        Overloaded{[&](auto number) { out.put(number); },
                   [&](const std::string& text) { out.putArray(text); },
                   [&](const Vector& vector) { out.putArray(std::span(vector.numbers).first(vector.size)); },
                   [&](const Names& names) {
                       putEach(out, names, [&](const std::string& name) { out.putArray(name); });
                   }},
        change.value);
}

Value getValue(ByteReader& in) {
    switch (in.getCount(std::variant_size_v<Value> - 1)) {
        case 0:
            return in.get<double>();
        case 1:
            return in.get<std::int64_t>();
        case 2:
            return in.getFlag();
        case 3:
            return in.getText();
        case 4: {
            Vector vector;
            vector.size = static_cast<int>(in.getCount(3));
            for (int axis = 0; axis < vector.size; ++axis) vector.numbers[axis] = in.get<double>();
            return vector;
        }
        default:
            return getEach(in, kMostSpecies, [&] { return in.getText(); });
    }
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
    return getEach(in, kMostChanges, [&] { return getAssignment(in); });
}

void put(ByteWriter& out, const Settings& settings) {
    putEach(out, settings.given(), [&](const auto& entry) {
        put(out, Assignment{parameters()[entry.first].key, entry.second});
    });
}

/// `item` is "species", "obstacle", or empty for a scene's own keys.
Settings getSettings(ByteReader& in, std::string_view item) {
    Settings settings;
    for (std::uint64_t left = in.getCount(kMostChanges); left > 0; --left) {
        const std::string name = in.getText();
        const Parameter* parameter = findParameter(name);
        const bool fits =
            parameter != nullptr &&
            (item.empty() ? !parameter->belongsToItem()
                          : parameter->group == item || (item == "species" && parameter->group == "steer"));
        if (!fits)
            throw InputError("it has a key '{}' that this version of murmur does not know", printable(name));
        settings.set(*parameter, getValue(in));
    }
    return settings;
}

enum AttachmentKind : std::uint8_t { kGreys, kStartTable, kMesh, kGreysAndMore };

void put(ByteWriter& out, const Attachment& attachment) {
    std::visit(Overloaded{[&](const GreyImage& image) {
                              const bool hasMore = !image.walls.empty() || !image.elevations.empty();
                              out.putCount(hasMore ? kGreysAndMore : kGreys);
                              out.putCount(image.width);
                              out.putCount(image.height);
                              out.putArray(image.pixels);
                              if (!hasMore) return;
                              out.putArray(image.walls);
                              out.putArray(image.elevations);
                          },
                          [&](const StartTable& table) {
                              out.putCount(kStartTable);
                              out.putCount(table.dimensions());
                              out.putArray(table.numbers());
                          },
                          [&](const Mesh& mesh) {
                              out.putCount(kMesh);
                              out.putArray(mesh.corners);
                          }},
               attachment);
}

bool isSound(const GreyImage& image) {
    const auto fills = [&](const GreyImage::Levels& levels) {
        return std::ssize(levels) == static_cast<std::ptrdiff_t>(image.width) * image.height;
    };
    return !image.pixels.empty() && fills(image.pixels) && fills(image.asWalls()) &&
           fills(image.asHeights(true));
}

bool isSound(const StartTable& table) {
    bool sound = table.dimensions() >= 2 && table.numbers().size() % table.columns() == 0;
    for (std::size_t i = 0; sound && i < table.numbers().size(); ++i)
        sound = fitsStartColumn(table.numbers()[i], i % table.columns(), table.dimensions());
    return sound;
}

bool isSound(const Mesh& mesh) {
    return !mesh.corners.empty() && mesh.corners.size() % 9 == 0 &&
           mesh.corners.size() / 9 <= Mesh::kMostTriangles &&
           std::ranges::all_of(mesh.corners, [](float number) { return std::abs(number) <= 1; });
}

Attachment getContent(ByteReader& in) {
    const auto small = [&](int most) { return static_cast<int>(in.getCount(most)); };
    const int kind = small(kGreysAndMore);
    if (kind == kStartTable) return StartTable{small(3), in.getArray<double>()};
    if (kind == kMesh) return Mesh{in.getArray<float>()};
    GreyImage image{small(GreyImage::kLongestSide), small(GreyImage::kLongestSide),
                    in.getArray<std::uint16_t>()};
    if (kind == kGreysAndMore) {
        image.walls = in.getArray<std::uint16_t>();
        image.elevations = in.getArray<std::uint16_t>();
    }
    return image;
}

SharedAttachment getAttachment(ByteReader& in) {
    Attachment attachment = getContent(in);
    if (!std::visit([](const auto& content) { return isSound(content); }, attachment))
        throw InputError("a file that it carries is damaged");
    return std::make_shared<const Attachment>(std::move(attachment));
}

void put(ByteWriter& out, const Scene& scene) {
    // Every key is written, so the scene means the same if a default ever changes.
    Settings complete;
    for (const Parameter& parameter : parameters()) {
        if (!parameter.belongsToItem()) complete.set(parameter, scene.value(parameter));
    }
    put(out, complete);
    for (const auto* items : {&scene.species, &scene.obstacles})
        putEach(out, *items, [&](const Settings& item) { put(out, item); });
    putEach(out, scene.events.all(), [&](const Event& event) {
        out.putCount(event.step);
        put(out, event.changes);
    });
    putEach(out, scene.attachments, [&](const auto& entry) {
        out.putArray(entry.first);
        put(out, *entry.second);
    });
}

Scene getScene(ByteReader& in) {
    Scene scene;
    static_cast<Settings&>(scene) = getSettings(in, "");
    scene.species = getEach(in, kMostSpecies, [&] { return getSettings(in, "species"); });
    scene.obstacles = getEach(in, kMostObstacles, [&] { return getSettings(in, "obstacle"); });
    scene.events = Events(getEach(in, kMostChanges, [&] {
        return Event{in.getCount(), getAssignments(in)};
    }));
    if (!std::ranges::is_sorted(scene.events.all(), {}, &Event::step))
        throw InputError("its events are out of order");
    for (std::uint64_t left = in.getCount(kMostChanges); left > 0; --left) {
        const std::string name = in.getText();
        if (name.empty()) throw InputError("a file that it carries has no name");
        scene.attachments[name] = getAttachment(in);
    }
    scene.countSpecies();
    scene.validate();
    return scene;
}

}  // namespace

void encode(ByteWriter& out, const Command& command) {
    out.putCount(command.index());
    std::visit(
        Overloaded{[&](const SetValues& set) { put(out, set.changes); },
                   [&](const Spawn& spawn) {
                       for (const double number : spawn.center) out.put(number);
                       out.put(spawn.radius);
                       out.putCount(spawn.count);
                       out.putCount(spawn.species);
                   },
                   [](const Restart&) {}, [&](const ReplaceBoid& replace) { out.putCount(replace.id); },
                   [&](const AddObstacle& add) { put(out, add.keys); },
                   [&](const RemoveObstacle& remove) { out.putCount(remove.index); },
                   [&](const Attach& attach) {
                       put(out, attach.file);
                       put(out, *attach.content);
                   },
                   [&](const LoadScene& load) {
                       put(out, load.scene);
                       out.put(load.restart);
                   }},
        command);
}

Command decodeCommand(ByteReader& in) {
    switch (in.getCount(std::variant_size_v<Command> - 1)) {
        case 0:
            return SetValues{getAssignments(in)};
        case 1:
            return Spawn{{in.get<double>(), in.get<double>(), in.get<double>()},
                         in.get<double>(),
                         in.getSmallCount(kMostBoids),
                         in.getSmallCount(kMostSpecies)};
        case 2:
            return Restart{};
        case 3:
            return ReplaceBoid{in.getSmallCount(kMostBoids)};
        case 4:
            return AddObstacle{getSettings(in, "obstacle")};
        case 5:
            return RemoveObstacle{in.getSmallCount(kMostObstacles)};
        case 6: {
            Assignment file = getAssignment(in);
            if (Scene::parameterAt(file.path).kind != Kind::File)
                throw InputError("{} does not take a file", file.path);
            return Attach{std::move(file), getAttachment(in)};
        }
        default: {
            Scene scene = getScene(in);
            return LoadScene{std::move(scene), in.getFlag()};
        }
    }
}

void encode(ByteWriter& out, const Snapshot& snapshot) {
    put(out, snapshot.scene);
    out.putCount(snapshot.step);
    out.putArray(snapshot.flock.words());
}

Snapshot decodeSnapshot(ByteReader& in) {
    Snapshot snapshot;
    snapshot.scene = getScene(in);
    snapshot.step = in.getCount();
    const std::uint64_t words =
        std::uint64_t{snapshot.scene.count()} * Flock(snapshot.scene.dimensions(), 0).stride();
    if (in.getCount() != words)
        throw InputError("its state does not have the scene's {} boids", snapshot.scene.count());
    const std::string_view bytes = in.take(words * sizeof(std::uint32_t));
    snapshot.flock = Flock(snapshot.scene.dimensions(), snapshot.scene.count());
    bytes.copy(reinterpret_cast<char*>(snapshot.flock.words().data()), bytes.size());
    snapshot.flock.requireFits(snapshot.scene);
    return snapshot;
}

std::string compress(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) throw RunError("cannot compress: {}", ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

std::string decompress(std::string_view bytes, std::size_t mostBytes) {
    const unsigned long long claimed = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (claimed >= ZSTD_CONTENTSIZE_ERROR) throw InputError("its compressed data is damaged");
    if (claimed > mostBytes)
        throw InputError("it claims {} MiB of data; the limit is {} MiB", claimed >> 20, mostBytes >> 20);

    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    std::string plain;
    for (std::size_t left = 1; left != 0;) {
        const std::size_t done = plain.size();
        plain.resize(std::min<std::size_t>(claimed + 1, 2 * std::max(done, bytes.size())));
        ZSTD_outBuffer output{plain.data(), plain.size(), done};
        left = ZSTD_decompressStream(stream.get(), &output, &input);
        if (ZSTD_isError(left) != 0 || output.pos > claimed || (left != 0 && output.pos < output.size)) {
            throw InputError("its compressed data is damaged");
        }
        plain.resize(output.pos);
    }
    return plain;
}

}  // namespace murmur
