#include "terminal/terminal.h"

#include <atomic>
#include <chrono>

#include "base/error.h"
#include "platform/terminal.h"

namespace murmur {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> wasInterrupted = false;
std::atomic<bool> nothingToSave = false;
std::atomic<Clock::time_point> firstInterrupt{Clock::time_point()};

bool noteInterrupt(bool deliberate) {
    if (nothingToSave) platform::exitAtOnce("murmur: interrupted\n");
    const Clock::time_point now = Clock::now();
    if (!wasInterrupted) firstInterrupt = now;
    wasInterrupted = true;
    // Programs such as `timeout` send the signal twice in quick succession, which counts as one request.
    return deliberate && now - firstInterrupt.load() >= std::chrono::milliseconds(500);
}

}  // namespace

void catchInterrupts() {
    platform::catchStopRequests(noteInterrupt);
}

bool interrupted() {
    return wasInterrupted;
}

void abandonIfInterrupted(std::string_view task, double done) {
    if (done < 1 && interrupted()) throw RunError("interrupted while {}", task);
}

NothingToSave::NothingToSave() {
    nothingToSave = true;
}

NothingToSave::~NothingToSave() {
    nothingToSave = false;
}

}  // namespace murmur
