#include "platform/signals.h"

#include <windows.h>

#include <cstdlib>

namespace murmur::platform {
namespace {

StopHandler stopHandler = nullptr;

/// Windows calls it on a new thread.
BOOL WINAPI onConsoleEvent(DWORD event) {
    const bool deliberate = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (stopHandler(deliberate)) return FALSE;
    // When the console is closed, returning ends the program. Waiting gives it five seconds to save.
    if (!deliberate) Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void catchStopRequests(StopHandler endsProgram) {
    stopHandler = endsProgram;
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void exitAtOnce(std::string_view message) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message.data(), message.size(), &written, nullptr);
    TerminateProcess(GetCurrentProcess(), 1);
    std::abort();
}

}  // namespace murmur::platform
