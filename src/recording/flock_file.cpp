#include "recording/flock_file.h"

#include <zlib.h>

#include "base/overloaded.h"
#include "base/text.h"
#include "recording/codec.h"
#include "recording/command_log.h"
#include "recording/sections.h"

namespace murmur {
namespace {

constexpr std::string_view kMagic =
    "\x89"
    "FLOCK\r\n";

constexpr std::string_view kHead = "HEAD";
constexpr std::string_view kSnapshot = "SNAP";
constexpr std::string_view kRecordingStart = "RECD";
constexpr std::string_view kLog = "LOGS";
constexpr std::string_view kEnd = "DONE";
constexpr std::size_t kChunkHeadBytes = 16;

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
    head.put(kFormatVersion);
    ByteWriter versions;
    putSections(versions, {{"RULE", [](ByteWriter& out) { out.putCount(kRulesVersion); }}});
    ByteWriter state;
    encode(state, snapshot);
    return head.bytes + chunkOf(kHead, versions.bytes) + chunkOf(type, state.bytes);
}

struct Chunk {
    std::string_view type;
    std::string content;
};

/// Returns nothing if the file ends before the chunk does.
std::optional<Chunk> takeAnyChunk(ByteReader& in) {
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

std::optional<Chunk> takeChunk(ByteReader& in) {
    for (;;) {
        std::optional<Chunk> chunk = takeAnyChunk(in);
        if (!chunk ||
            std::ranges::count(std::array{kHead, kSnapshot, kRecordingStart, kLog, kEnd}, chunk->type) > 0)
            return chunk;
        if (!maySkip(chunk->type)) throw unknownPart(fmt::format("a chunk '{}'", printable(chunk->type)));
    }
}

Chunk requireChunk(ByteReader& in) {
    std::optional<Chunk> chunk = takeChunk(in);
    if (!chunk) throw InputError("it is cut short");
    return std::move(*chunk);
}

void requireKnownRules(ByteReader& in) {
    if (in.version() == 1) return;
    const Chunk head = requireChunk(in);
    if (head.type != kHead) throw InputError("it lacks its header");
    ByteReader content(head.content);
    const std::uint64_t rules = Sections(content, {"RULE"})["RULE"].getCount();
    if (rules > kRulesVersion) throw unknownPart(fmt::format("rules, of version {},", rules));
}

FlockFile readChunks(ByteReader& in) {
    FlockFile file;
    requireKnownRules(in);
    const Chunk first = requireChunk(in);
    if (first.type != kSnapshot && first.type != kRecordingStart)
        throw InputError("it does not start with a state");
    ByteReader state(first.content, in.version());
    file.snapshot = decodeSnapshot(state);
    if (first.type == kRecordingStart) file.recording.emplace();

    std::optional<Chunk> chunk = takeChunk(in);
    for (; chunk && chunk->type == kLog && file.recording; chunk = takeChunk(in))
        readLog(ByteReader(chunk->content, in.version()), *file.recording);
    file.cutShort = !chunk;
    if (file.cutShort && !file.recording) throw InputError("it is cut short");
    if (chunk && (chunk->type != kEnd || !in.done()))
        throw InputError("it holds something unknown after its state");
    return file;
}

/// Returns whether these first bytes of a file belong to a snapshot, in any format version.
bool startsAsSnapshot(std::string_view start) {
    if (!start.starts_with(kMagic) || start.size() < kMagic.size() + sizeof kFormatVersion) return false;
    ByteReader in(start.substr(kMagic.size() + sizeof kFormatVersion));
    try {
        if (in.rest().starts_with(kHead)) takeAnyChunk(in);
    } catch (const InputError&) {
        return false;
    }
    return in.rest().starts_with(kSnapshot);
}

}  // namespace

FlockFile decodeFlockFile(std::string_view bytes) {
    if (!bytes.starts_with(kMagic.substr(0, bytes.size())))
        throw InputError("not a .flock file: it does not start as one does");
    if (bytes.size() < kMagic.size() + sizeof kFormatVersion)
        throw InputError("the file is damaged: it is cut short");
    ByteReader head(bytes.substr(kMagic.size()));
    const auto version = head.get<std::uint32_t>();
    try {
        if (version == 0) throw InputError("its format version is 0");
        if (version > kFormatVersion) throw unknownPart(fmt::format("a format, of version {},", version));
        ByteReader in(head.rest(), version);
        return readChunks(in);
    } catch (const InputError& error) {
        // The checksums have passed, so an unknown name was written on purpose.
        const bool isNewer = error.cause == Cause::UnknownName;
        throw InputError(
            "{}: {}",
            isNewer ? "it is newer than this murmur, and needs a later version" : "the file is damaged",
            error.what())
            .about(error.cause, error.key);
    }
}

std::string encodeFlockFile(Snapshot snapshot) {
    snapshot.scene = PortableNames().of(std::move(snapshot.scene));
    return openingOf(kSnapshot, snapshot) + encodeEnding();
}

std::string encodeFlockFile(Snapshot start, const Recording& recording) {
    LogWriter log;
    const std::string opening = encodeRecordingOpening(log.startingFrom(std::move(start)));
    for (const Recording::Entry& entry : recording.entries) {
        log.noteSteps(entry.tick - log.ticks());
        std::visit(Overloaded{[&](const Command& command) { log.noteCommand(command); },
                              [&](const Recording::HashCheck& check) {
                                  log.noteHash(Future<std::uint64_t>::ready(check.hash));
                              },
                              [&](const Recording::Caveat& caveat) { log.noteCaveat(caveat.text); }},
                   entry.what);
    }
    log.noteSteps(recording.ticks - log.ticks());
    return opening + encodeLog(log.take()) + encodeEnding();
}

OutputPath claimSnapshot(OutputGuard& guard, const Path& path) {
    const bool isSnapshot = startsAsSnapshot(readStartOf(path, 4096));
    return guard.claim(path, ".flock",
                       isSnapshot ? OutputGuard::Inputs::MayReplace : OutputGuard::Inputs::Keep);
}

std::string encodeRecordingOpening(const Snapshot& start) {
    return openingOf(kRecordingStart, start);
}

std::string encodeLog(std::string_view entries) {
    return chunkOf(kLog, entries);
}

std::string encodeEnding() {
    return chunkOf(kEnd, "");
}

}  // namespace murmur
