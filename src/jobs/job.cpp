#include "jobs/job.h"

#include "base/stopwatch.h"

namespace murmur {

Job::Job(JobSetup& setup)
    : simulation_(setup.source.start(std::move(setup.backend), setup.context)),
      playback_(*simulation_, setup.source.recording),
      steps_(setup.steps) {
    noticeAbandonedParts(setup.guard, setup.context.notify);
}

void Job::advance() {
    try {
        stepAndWrite();
    } catch (const std::exception&) {
        failed_ = true;
        throw;
    }
}

void Job::step(bool waits) {
    const Stopwatch watch;
    playback_.step();
    if (waits || done() || stepsDone() == 1) simulation_->backend().finish();
    time_.add(watch.milliseconds());
}

}  // namespace murmur
