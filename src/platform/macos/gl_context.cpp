// This uses CGL directly, because GLFW needs the main thread on macOS, and a library cannot rely on that.

#include "platform/gl_context.h"

#include <OpenGL/OpenGL.h>
#include <dlfcn.h>

#include <array>

namespace murmur::platform {
namespace {

struct CglContext final : GlContext {
    CGLContextObj context = nullptr;

    ~CglContext() override {
        CGLSetCurrentContext(nullptr);
        if (context != nullptr) CGLDestroyContext(context);
    }
};

}  // namespace

const char* const GlContext::kNoDriver = "macOS offers no OpenGL 3.3 here";

int GlContext::deviceCount() {
    return 1;
}

std::unique_ptr<GlContext> GlContext::open(int /*device*/, const GlRequest& wishes) {
    // macOS supports at most OpenGL 4.1, which it returns for any request for 3.2.
    if (wishes.major > 3) return nullptr;
    const std::array wanted = {kCGLPFAOpenGLProfile,
                               static_cast<CGLPixelFormatAttribute>(kCGLOGLPVersion_3_2_Core),
                               kCGLPFAAllowOfflineRenderers, CGLPixelFormatAttribute{}};
    CGLPixelFormatObj format = nullptr;
    GLint screens = 0;
    if (CGLChoosePixelFormat(wanted.data(), &format, &screens) != kCGLNoError || format == nullptr)
        return nullptr;
    auto made = std::make_unique<CglContext>();
    CGLCreateContext(format, nullptr, &made->context);
    CGLDestroyPixelFormat(format);
    if (made->context == nullptr || CGLSetCurrentContext(made->context) != kCGLNoError) return nullptr;
    return made;
}

GlContext::Function GlContext::find(const char* name) {
    static void* const library = dlopen("/System/Library/Frameworks/OpenGL.framework/OpenGL", RTLD_NOW);
    return reinterpret_cast<Function>(dlsym(library, name));
}

}  // namespace murmur::platform
