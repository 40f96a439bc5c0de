#include "process/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "base/error.h"

namespace murmur {
namespace {

std::atomic<bool> wasInterrupted = false;
std::atomic<bool> nothingToSave = false;
std::atomic<std::int64_t> firstMilliseconds = 0;

void noteInterrupt(int signal) {
    if (nothingToSave) {
        constexpr std::string_view kMessage = "murmur: interrupted\n";
        (void)!write(STDERR_FILENO, kMessage.data(), kMessage.size());
        _exit(1);
    }
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    if (!wasInterrupted) firstMilliseconds = milliseconds;
    wasInterrupted = true;
    // Programs such as `timeout` send the signal twice at once, which is not someone insisting.
    const bool insists = (signal == SIGINT || signal == SIGTERM) && milliseconds - firstMilliseconds >= 500;
    if (!insists) return;
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

}  // namespace

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = noteInterrupt;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    for (const int signal : {SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2}) {
        // Under nohup the run must go on.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    (void)std::signal(SIGPIPE, SIG_IGN);
    (void)std::signal(SIGXFSZ, SIG_IGN);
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
