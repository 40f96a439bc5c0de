#include "io/command_log.h"

#include "base/text.h"
#include "io/codec.h"

namespace murmur {
namespace {

enum EntryKind : std::uint8_t { kCommand, kHash, kProgress, kCaveat };

}  // namespace

void LogWriter::noteCommand(const Command& command) {
    waiting_.putCount(ticks_);
    waiting_.putCount(kCommand);
    encode(waiting_, command);
}

void LogWriter::noteHash(std::uint64_t hash) {
    waiting_.putCount(ticks_);
    waiting_.putCount(kHash);
    waiting_.put(hash);
}

void LogWriter::noteCaveat(std::string_view text) {
    waiting_.putCount(ticks_);
    waiting_.putCount(kCaveat);
    waiting_.putArray(text);
}

std::string LogWriter::take() {
    waiting_.putCount(ticks_);
    waiting_.putCount(kProgress);
    ticksTaken_ = ticks_;
    return std::exchange(waiting_.bytes, {});
}

void readLog(std::string_view bytes, Recording& recording) {
    for (ByteReader in(bytes); !in.done();) {
        const std::uint64_t tick = in.getCount();
        if (tick < recording.ticks) throw InputError("its commands are out of order");
        recording.ticks = tick;
        const std::uint64_t kind = in.getCount(kCaveat);
        if (kind == kCommand) recording.add(decodeCommand(in));
        if (kind == kHash) recording.add(Recording::HashCheck{in.get<std::uint64_t>()});
        if (kind == kCaveat) recording.add(Recording::Caveat{printable(in.getText(), 300)});
    }
}

}  // namespace murmur
