#include "platform/process.h"

#include <cxxabi.h>
#include <windows.h>
#include <xmmintrin.h>

namespace murmur::platform {
namespace {

/// Runs when the program or the library is loaded, before any other constructor.
[[gnu::constructor(101)]] void prepareRuntime() {
    // MinGW frees a thread's thread_local objects and runs their destructors in the order in which it first
    // needed each job. This puts the destructors first.
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
    // TBB's threads outlive a flock, and would crash if FreeLibrary took their code away.
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       reinterpret_cast<LPCWSTR>(&processId), &self);
}

}  // namespace

std::int64_t processId() {
    return GetCurrentProcessId();
}

// MinGW's functions cover only the x87 unit.
DefaultFloatMode::DefaultFloatMode() : callersVectorMode_(_mm_getcsr()) {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
    _mm_setcsr(_MM_MASK_MASK);
}

DefaultFloatMode::~DefaultFloatMode() {
    std::fesetenv(&callers_);
    _mm_setcsr(callersVectorMode_);
}

}  // namespace murmur::platform
