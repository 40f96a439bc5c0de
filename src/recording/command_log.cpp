#include "recording/command_log.h"

#include "base/text.h"
#include "recording/codec.h"
#include "recording/sections.h"

namespace murmur {
namespace {

/// From kFirstNote on, an entry is a size and its bytes, which a reader may skip.
enum EntryKind : std::uint8_t { kCommand = 0, kHash = 1, kProgress = 2, kFirstNote = 64, kCaveat = 64 };

}  // namespace

Snapshot LogWriter::startingFrom(Snapshot snapshot) {
    snapshot.scene = names_.of(std::move(snapshot.scene));
    return snapshot;
}

ByteWriter& LogWriter::beginEntry(std::uint64_t kind) {
    ByteWriter& out = held_.empty() ? ready_ : held_.back().after;
    out.putCount(ticks_);
    out.putCount(kind);
    return out;
}

void LogWriter::noteCommand(const Command& command) {
    encode(beginEntry(kCommand), names_.of(command));
}

void LogWriter::noteHash(Future<std::uint64_t> hash) {
    held_.push_back({ticks_, std::move(hash)});
}

void LogWriter::noteCaveat(std::string_view text) {
    beginEntry(kCaveat).putArray(text);
}

void LogWriter::releaseFirst(std::optional<std::uint64_t> hash) {
    if (hash) {
        ready_.putCount(held_.front().tick);
        ready_.putCount(kHash);
        ready_.put(*hash);
    }
    ready_.bytes += held_.front().after.bytes;
    held_.pop_front();
}

void LogWriter::settle() {
    try {
        while (!held_.empty()) releaseFirst(held_.front().hash.wait());
    } catch (const std::exception&) {
        while (!held_.empty()) releaseFirst(std::nullopt);
        throw;
    }
}

std::string LogWriter::take() {
    while (!held_.empty()) {
        const std::optional<std::uint64_t> hash = held_.front().hash.poll();
        if (!hash) break;
        releaseFirst(hash);
    }
    ticksTaken_ = held_.empty() ? ticks_ : held_.front().tick;
    ready_.putCount(ticksTaken_);
    ready_.putCount(kProgress);
    return std::exchange(ready_.bytes, {});
}

void readLog(ByteReader in, Recording& recording) {
    while (!in.done()) {
        const std::uint64_t tick = in.getCount();
        if (tick < recording.ticks) throw InputError("its commands are out of order");
        recording.ticks = tick;
        const std::uint64_t kind = in.getCount();
        if (kind == kCommand) {
            recording.add(decodeCommand(in));
        } else if (kind == kHash) {
            recording.add(Recording::HashCheck{in.get<std::uint64_t>()});
        } else if (kind >= kFirstNote) {
            const std::string note = in.getText();
            if (kind == kCaveat) recording.add(Recording::Caveat{printable(note, 300)});
        } else if (kind != kProgress) {
            throw unknownPart("a kind of entry");
        }
    }
}

}  // namespace murmur
