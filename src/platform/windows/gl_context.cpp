// This uses WGL directly, because a hidden GLFW window would change an embedding program's DPI scaling.

#include "platform/gl_context.h"

#include <windows.h>
// These headers need the types from windows.h.
#include <GL/gl.h>
#include <GL/wglext.h>

#include <array>

namespace murmur::platform {
namespace {

struct WglContext final : GlContext {
    explicit WglContext(HWND parent)
        : window(CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, parent, nullptr, nullptr, nullptr)) {}

    HWND window;
    HDC surface = window == nullptr ? nullptr : GetDC(window);
    HGLRC context = nullptr;

    /// Makes `next` current, and deletes the previous context.
    bool adopt(HGLRC next) {
        wglMakeCurrent(nullptr, nullptr);
        if (context != nullptr) wglDeleteContext(context);
        context = next;
        return context != nullptr && wglMakeCurrent(surface, context) != 0;
    }

    ~WglContext() override {
        adopt(nullptr);
        ReleaseDC(window, surface);
        DestroyWindow(window);
    }
};

std::unique_ptr<GlContext> openUnder(HWND parent, const GlRequest& wishes) {
    auto made = std::make_unique<WglContext>(parent);
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    format.cColorBits = 24;
    if (made->surface == nullptr ||
        SetPixelFormat(made->surface, ChoosePixelFormat(made->surface, &format), &format) == 0)
        return nullptr;
    // A legacy context is needed to look up the function that creates a core context.
    if (!made->adopt(wglCreateContext(made->surface))) return nullptr;
    const auto create =
        reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(GlContext::find("wglCreateContextAttribsARB"));
    const std::array<int, 11> wanted = {
        WGL_CONTEXT_MAJOR_VERSION_ARB,
        wishes.major,
        WGL_CONTEXT_MINOR_VERSION_ARB,
        3,
        WGL_CONTEXT_PROFILE_MASK_ARB,
        WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
        WGL_CONTEXT_FLAGS_ARB,
        wishes.debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0,
        wishes.reportsResets ? WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : 0,
        WGL_LOSE_CONTEXT_ON_RESET_ARB,
        0};
    if (create == nullptr || !made->adopt(create(made->surface, nullptr, wanted.data()))) return nullptr;
    return made;
}

}  // namespace

const char* const GlContext::kNoDriver =
    "no driver offers OpenGL 3.3; install the one from the maker of your graphics card";

int GlContext::deviceCount() {
    // Windows chooses the GPU. Its built-in OpenGL 1.1 driver does not count as a device.
    static const int count = open(0, {.major = 3}) ? 1 : 0;
    return count;
}

std::unique_ptr<GlContext> GlContext::open(int /*device*/, const GlRequest& wishes) {
    // Prefer a message-only window: nothing reads its messages, so broadcasts would hang on an ordinary one.
    std::unique_ptr<GlContext> context = openUnder(HWND_MESSAGE, wishes);
    return context ? std::move(context) : openUnder(nullptr, wishes);
}

GlContext::Function GlContext::find(const char* name) {
    // The functions of OpenGL 1.1 are in the system's library, and the driver gives the rest.
    const PROC old = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<Function>(old != nullptr ? old : wglGetProcAddress(name));
}

}  // namespace murmur::platform
