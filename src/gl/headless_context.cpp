#include "gl/headless_context.h"

#include <dlfcn.h>
#include <glad/egl.h>

#include <array>

#include "base/error.h"
#include "gl/driver.h"

namespace murmur::gl {
namespace {

/// glad's own EGL loader wants a display first, and choosing one is the job here.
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

/// One for each device; Mesa's surfaceless platform stands in where none is listed.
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

}  // namespace

int HeadlessContext::deviceCount() {
    return static_cast<int>(displays().size());
}

HeadlessContext::HeadlessContext(std::optional<int> device) {
    std::vector<EGLDisplay> candidates = displays();
    if (device && !candidates.empty()) {
        if (*device >= std::ssize(candidates)) {
            throw InputError("the devices are numbered 0 to {}", candidates.size() - 1)
                .about(Trouble::NoSuchDevice);
        }
        candidates = {candidates[*device]};
    }
    for (const int major : {4, 3}) {
        for (EGLDisplay display : candidates) {
            if (open(display, major)) return;
        }
    }
    throw RunError(
        "no OpenGL driver answers through EGL; install one (on Debian, libegl1 and libgl1-mesa-dri)");
}

bool HeadlessContext::open(void* display, int major) {
    if (egl().initialize(display, nullptr, nullptr) == EGL_FALSE ||
        egl().bindApi(EGL_OPENGL_API) == EGL_FALSE)
        return false;
    const auto create = [&](EGLint onReset) {
        const std::array<EGLint, 11> wanted = {EGL_CONTEXT_MAJOR_VERSION,
                                               major,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                               onReset,
                                               debugWanted() ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
                                               EGL_TRUE,
                                               EGL_NONE};
        return egl().createContext(display, nullptr, nullptr, wanted.data());
    };
    // Not every driver can tell of a reset.
    EGLContext context = create(EGL_LOSE_CONTEXT_ON_RESET);
    if (context == nullptr) context = create(EGL_NO_RESET_NOTIFICATION);
    if (context == nullptr) return false;
    if (egl().makeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) {
        egl().destroyContext(display, context);
        return false;
    }
    display_ = display;
    context_ = context;
    loadFunctions(egl().find);
    return true;
}

HeadlessContext::~HeadlessContext() {
    egl().makeCurrent(display_, nullptr, nullptr, nullptr);
    egl().destroyContext(display_, context_);
}

}  // namespace murmur::gl
