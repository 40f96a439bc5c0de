#include "platform/terminal.h"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace murmur::platform {
namespace {

StopHandler stopHandler = nullptr;

void onSignal(int signal) {
    if (!stopHandler(signal == SIGINT || signal == SIGTERM)) return;
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

}  // namespace

void catchStopRequests(StopHandler endsProgram) {
    stopHandler = endsProgram;
    struct sigaction action {};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    for (const int signal : {SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2}) {
        // Leave an ignored signal ignored, so that a run under nohup continues.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    (void)std::signal(SIGPIPE, SIG_IGN);
    (void)std::signal(SIGXFSZ, SIG_IGN);
}

void exitAtOnce(std::string_view message) {
    (void)!write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
}

}  // namespace murmur::platform
