#include "platform/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This header needs the types from windows.h.
#include <mmsystem.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace murmur::platform {

namespace {

/// After a double click, the console is this program's alone, and closes with it.
bool ownsConsole() {
    DWORD process = 0;
    return GetConsoleProcessList(&process, 1) == 1;
}

}  // namespace

void prepareProgram() {
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // When stderr is a pipe, messages would otherwise be buffered until the program ends.
    (void)std::setvbuf(stderr, nullptr, _IONBF, 0);
    // The code page belongs to the console, and so outlasts the program.
    static const UINT earlierCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)std::atexit([] { SetConsoleOutputCP(earlierCodePage); });
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(errors, &mode) != 0)
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // With QuickEdit, a click in the console starts a selection, and the next message waits until that ends.
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (DWORD mode = 0; ownsConsole() && GetConsoleMode(input, &mode) != 0)
        SetConsoleMode(input, (mode | ENABLE_EXTENDED_FLAGS) & ~ENABLE_QUICK_EDIT_MODE);
    timeBeginPeriod(1);
    // A folder of downloaded scenes must not be able to supply its own ffmpeg.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
}

bool errorsGoToTerminal() {
    // isatty() also says yes for NUL.
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void holdOwnTerminal() {
    if (!errorsGoToTerminal() || !ownsConsole()) return;
    (void)std::fputs("Press Enter to close.\n", stderr);
    (void)std::getchar();
}

}  // namespace murmur::platform
