#include "gl/driver.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"

namespace murmur::gl {
namespace {

/// A driver reports a reset only while it is in progress, but the context stays unusable afterward.
bool contextWasLost = false;
GLDEBUGPROC errorHandler = nullptr;

std::string textOf(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::int64_t limitOf(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return value;
}

void GLAD_API_PTR stopOnError(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                              GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    // These two are not bugs: both are caught, and reported to the user.
    const bool handled = source == GL_DEBUG_SOURCE_SHADER_COMPILER ||
                         std::string_view(message).starts_with("GL_OUT_OF_MEMORY");
    if (handled || (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)) return;
    fmt::print(stderr, "murmur: OpenGL error: {}\n", message);
    std::abort();
}

}  // namespace

bool isSoftwareRenderer(std::string_view renderer) {
    // Match anywhere in the name, because a layer such as zink puts its own name first.
    constexpr std::array kNames = {"llvmpipe", "softpipe", "swiftshader", "software r", "basic render"};
    const std::string name = lowercase(renderer);
    return std::ranges::any_of(kNames,
                               [&](const char* part) { return name.find(part) != std::string::npos; });
}

const char* ContextLost::what() const noexcept {
    return "the graphics driver reset the GPU, and the flock on it was lost. Work that takes too long can "
           "cause that: try fewer boids, a simpler mesh or the cpu backend";
}

void requireContext() {
    if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) contextWasLost = true;
    if (contextWasLost) throw ContextLost();
}

Driver queryDriver() {
    Driver driver;
    driver.renderer = textOf(GL_RENDERER);
    driver.version = textOf(GL_VERSION);
    driver.computes = limitOf(GL_MAJOR_VERSION) * 10 + limitOf(GL_MINOR_VERSION) >= 43;
    driver.software = isSoftwareRenderer(driver.renderer);
    driver.largestBufferTexture = limitOf(GL_MAX_TEXTURE_BUFFER_SIZE);
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    driver.largestPicture =
        std::min({viewport[0], viewport[1], static_cast<int>(limitOf(GL_MAX_TEXTURE_SIZE)),
                  static_cast<int>(limitOf(GL_MAX_RENDERBUFFER_SIZE))});
    driver.samples = static_cast<int>(limitOf(GL_MAX_SAMPLES));
    if (driver.computes) {
        driver.largestStorageBlock = limitOf(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
        driver.storageBlocks = static_cast<int>(limitOf(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS));
    }
    return driver;
}

void stopAtErrorsIfAsked() {
    const char* wanted = std::getenv("MURMUR_GL_DEBUG");
    if (wanted != nullptr && std::string_view(wanted) == "1") errorHandler = stopOnError;
}

bool debugWanted() {
    return errorHandler != nullptr;
}

void loadFunctions(GLADloadfunc find) {
    if (gladLoadGL(find) == 0 || GLAD_GL_VERSION_3_3 == 0)
        throw RunError("the driver does not offer OpenGL 3.3");
    contextWasLost = false;
    if (debugWanted() && glDebugMessageCallback != nullptr) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(errorHandler, nullptr);
    }
}

}  // namespace murmur::gl
