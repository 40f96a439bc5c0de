#include "io/flock_file.h"

#include <zlib.h>

#include "io/codec.h"

namespace murmur {
namespace {

constexpr std::string_view kMagic =
    "\x89"
    "FLOCK\r\n";
constexpr std::uint32_t kVersion = 1;

constexpr std::string_view kSnapshot = "SNAP";
constexpr std::string_view kRecordingStart = "RECD";
constexpr std::string_view kLog = "LOGS";
constexpr std::string_view kEnd = "DONE";
constexpr std::size_t kChunkHeadBytes = 16;

constexpr double kSecondsBetweenWrites = 0.4;
constexpr std::uint64_t kTicksBetweenHashes = 60;

std::uint32_t checksumOf(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string chunkOf(std::string_view type, std::string_view content) {
    const std::string packed = compress(content);
    ByteWriter out{std::string(type)};
    out.put(std::uint64_t{packed.size()});
    out.put(checksumOf(out.bytes));
    out.bytes += packed;
    out.put(checksumOf(packed));
    return std::move(out.bytes);
}

std::string openingOf(std::string_view type, const Snapshot& snapshot) {
    ByteWriter head{std::string(kMagic)};
    head.put(kVersion);
    ByteWriter state;
    encode(state, snapshot);
    return head.bytes + chunkOf(type, state.bytes);
}

struct Chunk {
    std::string_view type;
    std::string content;
};

/// Nothing if the file stops before the chunk does.
std::optional<Chunk> takeChunk(ByteReader& in) {
    // A power cut can leave zeros where the last writes should be.
    if (in.rest().size() < kChunkHeadBytes || in.rest().find_first_not_of('\0') == std::string_view::npos)
        return std::nullopt;
    const std::uint32_t headChecksum = checksumOf(in.rest().substr(0, 12));
    const std::string_view type = in.take(4);
    const auto size = in.get<std::uint64_t>();
    if (in.get<std::uint32_t>() != headChecksum) throw InputError("a chunk's header fails its checksum");
    if (in.rest().size() < 4 || size > in.rest().size() - 4) return std::nullopt;
    const std::string_view packed = in.take(size);
    if (in.get<std::uint32_t>() != checksumOf(packed)) throw InputError("a chunk fails its checksum");
    return Chunk{type, decompress(packed, kLargestSnapshot)};
}

FlockFile readChunks(ByteReader& in) {
    std::optional<Chunk> chunk = takeChunk(in);
    if (!chunk) throw InputError("it is cut short");
    if (chunk->type != kSnapshot && chunk->type != kRecordingStart)
        throw InputError("it does not start with a state");
    ByteReader state(chunk->content);
    FlockFile file{decodeSnapshot(state), std::nullopt};
    if (chunk->type == kRecordingStart) file.recording.emplace();

    while ((chunk = takeChunk(in)) && chunk->type == kLog && file.recording)
        readLog(chunk->content, *file.recording);
    file.cutShort = !chunk;
    if (file.cutShort && !file.recording) throw InputError("it is cut short");
    if (chunk && (chunk->type != kEnd || !in.done()))
        throw InputError("it holds something unknown after its state");
    return file;
}

Path partOf(const Path& path) {
    Path part = path.string() + ".part";
    if (std::error_code absent; std::filesystem::exists(part, absent)) {
        throw InputError("{} is an unfinished recording; open it, move it or choose another name",
                         part.string());
    }
    return part;
}

}  // namespace

FlockFile decodeFlockFile(std::string_view bytes) {
    if (!bytes.starts_with(kMagic.substr(0, bytes.size())))
        throw InputError("not a .flock file: it does not start as one does");
    if (bytes.size() < kMagic.size() + sizeof kVersion)
        throw InputError("the file is damaged: it is cut short");
    ByteReader in(bytes.substr(kMagic.size()));
    if (const auto version = in.get<std::uint32_t>(); version != kVersion) {
        throw InputError(
            "its format version is {}, so it is damaged or from a later murmur; this one reads version {}",
            version, kVersion);
    }
    return at("the file is damaged", [&] { return readChunks(in); });
}

std::string encodeFlockFile(const Snapshot& snapshot) {
    return openingOf(kSnapshot, snapshot) + chunkOf(kEnd, "");
}

OutputPath claimSnapshot(OutputGuard& guard, const Path& path) {
    const std::string start = readStartOf(path, kMagic.size() + sizeof kVersion + kSnapshot.size());
    const bool isSnapshot = start.starts_with(kMagic) && start.ends_with(kSnapshot);
    return guard.claim(path, ".flock",
                       isSnapshot ? OutputGuard::Inputs::MayReplace : OutputGuard::Inputs::Keep);
}

Recorder::Recorder(const OutputPath& path, Simulation& simulation, Notify notify)
    : path_(path.path()), file_(path, partOf(path_)), simulation_(simulation), notify_(std::move(notify)) {
    file_.write(openingOf(kRecordingStart, simulation.snapshot()));
    file_.flush();
}

void Recorder::noteStep() {
    if (const std::string_view caveat = simulation_.backend().caveat();
        !caveat.empty() && caveat != caveat_) {
        caveat_ = caveat;
        log_.noteCaveat(caveat);
        notify_(fmt::format("{}, so the recording may not replay past step {}", caveat,
                            simulation_.stepCount() - 1));
    }
    log_.noteStep();
    if (log_.ticks() % kTicksBetweenHashes == 0) log_.noteHash(simulation_.hash());
    keepUp();
}

void Recorder::keepUp() {
    if (sinceWrite_.seconds() >= kSecondsBetweenWrites && log_.hasNews()) writeLog();
}

void Recorder::writeLog() {
    file_.write(chunkOf(kLog, log_.take()));
    file_.flush();
    sinceWrite_.lap();
}

void Recorder::finish() {
    const auto end = [&] {
        writeLog();
        file_.write(chunkOf(kEnd, ""));
        file_.commit();
    };
    doAll(
        notify_, [&] { log_.noteHash(simulation_.hash()); }, end);
}

}  // namespace murmur
