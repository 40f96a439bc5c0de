#include "recording/recorder.h"

#include "recording/flock_file.h"

namespace murmur {
namespace {

constexpr double kSecondsBetweenWrites = 0.4;
constexpr std::uint64_t kTicksBetweenHashes = 60;

Path partOf(const Path& path) {
    Path part = path.string() + ".part";
    if (std::error_code absent; std::filesystem::exists(part, absent)) {
        throw InputError("{} is an unfinished recording; open it, move it or choose another name",
                         part.string());
    }
    return part;
}

}  // namespace

Recorder::Recorder(const OutputPath& path, Simulation& simulation)
    : path_(path.path()), file_(path, partOf(path_)), simulation_(simulation) {
    file_.write(encodeRecordingOpening(log_.startingFrom(simulation.snapshot())));
    file_.flush();
}

void Recorder::noteStep() {
    if (const std::string_view caveat = simulation_.backend().caveat();
        !caveat.empty() && caveat != caveat_) {
        caveat_ = caveat;
        log_.noteCaveat(caveat);
        simulation_.context().notify(fmt::format("{}, so the recording may not replay past step {}", caveat,
                                                 simulation_.stepCount() - 1));
    }
    log_.noteSteps(1);
    if (log_.ticks() % kTicksBetweenHashes == 0) log_.noteHash(simulation_.futureHash());
    keepUp();
}

void Recorder::keepUp() {
    if (sinceWrite_.seconds() >= kSecondsBetweenWrites && log_.hasNews()) writeLog();
}

void Recorder::writeLog() {
    file_.write(encodeLog(log_.take()));
    file_.flush();
    sinceWrite_.restart();
}

void Recorder::finish() {
    const auto end = [&] {
        writeLog();
        file_.write(encodeEnding());
        file_.commit();
    };
    doAll(
        simulation_.context().notify, [&] { log_.noteHash(simulation_.futureHash()); },
        [&] { log_.settle(); }, end);
}

}  // namespace murmur
