#include "platform/process.h"

#include <cxxabi.h>
#include <windows.h>
#include <winsock2.h>
#include <xmmintrin.h>
#include <system_error>

namespace murmur::platform {
namespace {

/// Runs when the program or the library is loaded, before any other constructor.
[[gnu::constructor(101)]] void prepareRuntime() {
    // At thread exit, MinGW frees thread_local storage and runs its destructors in the order in which each
    // job was first needed. Registering a destructor now makes the destructors run first.
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
    // Pin this module, since TBB's threads outlive a flock and would crash if FreeLibrary unloaded it.
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       reinterpret_cast<LPCWSTR>(&processId), &self);
}

}  // namespace

std::int64_t processId() {
    return GetCurrentProcessId();
}

// MinGW's fenv functions cover only the x87 unit, so the SSE mode is set separately.
DefaultFloatMode::DefaultFloatMode() : callersVectorMode_(_mm_getcsr()) {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
    _mm_setcsr(_MM_MASK_MASK);
}

DefaultFloatMode::~DefaultFloatMode() {
    std::fesetenv(&callers_);
    _mm_setcsr(callersVectorMode_);
}

std::string lastSocketError() {
    return std::system_category().message(WSAGetLastError());
}

}  // namespace murmur::platform
