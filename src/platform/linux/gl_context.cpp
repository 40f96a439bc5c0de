#include "platform/gl_context.h"

#include <dlfcn.h>
#include <glad/egl.h>

#include <array>
#include <vector>

namespace murmur::platform {
namespace {

/// EGL is loaded at run time, so that the CPU backend works on a machine with no GL libraries.
struct Egl {
    void* library = dlopen("libEGL.so.1", RTLD_NOW);
    PFNEGLGETPROCADDRESSPROC find =
        library == nullptr ? nullptr
                           : reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));

    template <class Function>
    Function load(const char* name) const {
        return find == nullptr ? nullptr : reinterpret_cast<Function>(find(name));
    }

    PFNEGLQUERYDEVICESEXTPROC queryDevices = load<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC platformDisplay =
        load<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    PFNEGLINITIALIZEPROC initialize = load<PFNEGLINITIALIZEPROC>("eglInitialize");
    PFNEGLBINDAPIPROC bindApi = load<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLCREATECONTEXTPROC createContext = load<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    PFNEGLDESTROYCONTEXTPROC destroyContext = load<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    PFNEGLMAKECURRENTPROC makeCurrent = load<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
};

const Egl& egl() {
    static const Egl functions;
    return functions;
}

/// Returns one display per device, or Mesa's surfaceless display if no device is listed.
std::vector<EGLDisplay> displays() {
    std::vector<EGLDisplay> found;
    if (egl().platformDisplay == nullptr) return found;
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (egl().queryDevices != nullptr) egl().queryDevices(devices.size(), devices.data(), &count);
    for (int i = 0; i < count; ++i)
        found.push_back(egl().platformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    if (found.empty())
        found.push_back(egl().platformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    std::erase(found, nullptr);
    return found;
}

struct EglContext final : GlContext {
    EGLDisplay display = nullptr;
    EGLContext context = nullptr;

    ~EglContext() override {
        if (context == nullptr) return;
        egl().makeCurrent(display, nullptr, nullptr, nullptr);
        egl().destroyContext(display, context);
    }
};

}  // namespace

const char* const GlContext::kNoDriver =
    "no OpenGL driver answers through EGL; install one (on Debian, libegl1 and libgl1-mesa-dri)";

int GlContext::deviceCount() {
    return static_cast<int>(displays().size());
}

std::unique_ptr<GlContext> GlContext::open(int device, const GlRequest& wishes) {
    auto made = std::make_unique<EglContext>();
    made->display = displays().at(device);
    if (egl().initialize(made->display, nullptr, nullptr) == EGL_FALSE ||
        egl().bindApi(EGL_OPENGL_API) == EGL_FALSE)
        return nullptr;
    const std::array<EGLint, 11> wanted = {
        EGL_CONTEXT_MAJOR_VERSION,
        wishes.major,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
        wishes.reportsResets ? EGL_LOSE_CONTEXT_ON_RESET : EGL_NO_RESET_NOTIFICATION,
        wishes.debug ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
        EGL_TRUE,
        EGL_NONE};
    made->context = egl().createContext(made->display, nullptr, nullptr, wanted.data());
    if (made->context == nullptr ||
        egl().makeCurrent(made->display, nullptr, nullptr, made->context) == EGL_FALSE)
        return nullptr;
    return made;
}

GlContext::Function GlContext::find(const char* name) {
    return egl().find(name);
}

}  // namespace murmur::platform
