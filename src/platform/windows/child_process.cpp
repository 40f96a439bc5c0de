#include "platform/child_process.h"

#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "platform/file_system.h"

namespace murmur::platform {
namespace {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

void require(BOOL succeeded) {
    if (succeeded == 0) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

Handle inheritableCopyOf(HANDLE handle) {
    HANDLE copy = nullptr;
    require(DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                            DUPLICATE_SAME_ACCESS));
    return Handle(copy);
}

/// Quotes an argument for the child's C runtime, which treats backslashes as special only before a quote.
std::wstring quoted(const std::string& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : Path(word).wstring()) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

}  // namespace

struct ChildProcess::Handles {
    Handle input;
    Handle process;
};

ChildProcess::ChildProcess(const std::vector<std::string>& words, std::FILE* log)
    : handles_(std::make_unique<Handles>()) {
    constexpr DWORD kPipeBytes = 1 << 20;
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, kPipeBytes));
    handles_->input.reset(writing);
    const Handle input = inheritableCopyOf(Handle(reading).get());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number.
    const Handle output = inheritableCopyOf(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(log))));

    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = input.get();
    start.StartupInfo.hStdOutput = output.get();
    start.StartupInfo.hStdError = output.get();
    // Without this list, the child would also inherit every socket.
    std::array<HANDLE, 2> inherited = {input.get(), output.get()};
    SIZE_T listBytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &listBytes);
    std::vector<std::byte> list(listBytes);
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
    require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &listBytes));
    require(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      inherited.data(), sizeof inherited, nullptr, nullptr));

    std::wstring line;
    for (const std::string& word : words) line += quoted(word) + L' ';
    PROCESS_INFORMATION child{};
    // The child gets its own hidden console, so Ctrl-C does not reach it.
    require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                           CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                           &start.StartupInfo, &child));
    DeleteProcThreadAttributeList(start.lpAttributeList);
    CloseHandle(child.hThread);
    handles_->process.reset(child.hProcess);
}

ChildProcess::~ChildProcess() {
    if (!handles_->process) return;
    TerminateProcess(handles_->process.get(), 1);
    finish();
}

bool ChildProcess::send(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const auto most = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXLONG));
        DWORD sent = 0;
        if (WriteFile(handles_->input.get(), bytes.data(), most, &sent, nullptr) == 0) return false;
        bytes = bytes.subspan(sent);
    }
    return true;
}

ChildProcess::Ending ChildProcess::finish() {
    handles_->input.reset();
    const Handle process = std::move(handles_->process);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD code = 1;
    GetExitCodeProcess(process.get(), &code);
    return {static_cast<int>(code), false};
}

}  // namespace murmur::platform
