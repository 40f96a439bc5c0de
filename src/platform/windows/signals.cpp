#include "platform/terminal.h"

#include <windows.h>

#include <cstdlib>
#include <future>
#include <thread>

namespace murmur::platform {
namespace {

StopHandler stopHandler = nullptr;

/// Windows calls this handler on a new thread.
BOOL WINAPI onConsoleEvent(DWORD event) {
    const bool deliberate = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (stopHandler(deliberate)) return FALSE;
    // When the console is closed, returning ends the program. Waiting gives it five seconds to save.
    if (!deliberate) Sleep(INFINITE);
    return TRUE;
}

LRESULT CALLBACK onMessage(HWND window, UINT message, WPARAM ends, LPARAM reason) {
    if (message != WM_ENDSESSION || ends == 0) return DefWindowProcW(window, message, ends, reason);
    stopHandler(true);
    // Returning lets Windows end the program, so this waits for it to save and end by itself.
    Sleep(INFINITE);
    return 0;
}

/// A program that loads user32 or gdi32 gets no console event when Windows shuts down. Only its top-level
/// windows are notified, so this creates one that is never shown.
void listenForEndOfSession(std::promise<void> isReady) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = onMessage;
    kind.hInstance = GetModuleHandleW(nullptr);
    kind.lpszClassName = L"murmur.session";
    RegisterClassW(&kind);
    CreateWindowW(kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance, nullptr);
    isReady.set_value();
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

void catchStopRequests(StopHandler endsProgram) {
    stopHandler = endsProgram;
    std::promise<void> isReady;
    const std::future<void> ready = isReady.get_future();
    std::thread(listenForEndOfSession, std::move(isReady)).detach();
    // Two threads that both load the display's driver can deadlock, as they do under Wine.
    ready.wait();
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void exitAtOnce(std::string_view message) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message.data(), message.size(), &written, nullptr);
    TerminateProcess(GetCurrentProcess(), 1);
    std::abort();
}

}  // namespace murmur::platform
