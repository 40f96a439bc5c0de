// The device's calls that concern the whole context: its limits, errors, fences and timestamps.

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.h"
#include "device/opengl/objects.h"

namespace murmur::device {
namespace {

/// This is GL_CONTEXT_LOST from OpenGL 4.5. glGetError() may keep returning it forever.
constexpr GLenum kContextLostError = 0x0507;

/// A driver reports a reset only while it is in progress, but the context stays unusable afterward.
bool contextWasLost = false;
GLDEBUGPROC errorHandler = nullptr;

double limitOf(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<double>(value);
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

struct GlTimestamp : Object {
    GlTimestamp() {
        glGenQueries(1, &name);
        glQueryCounter(name, GL_TIMESTAMP);
    }
    ~GlTimestamp() override { glDeleteQueries(1, &name); }

    [[nodiscard]] bool isDone() const override {
        GLint ready = 0;
        glGetQueryObjectiv(name, GL_QUERY_RESULT_AVAILABLE, &ready);
        return ready != 0;
    }
};

}  // namespace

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
    // A core profile draws nothing without a vertex array. This empty one lives as long as the context.
    GLuint noAttributes = 0;
    glGenVertexArrays(1, &noAttributes);
    glBindVertexArray(noAttributes);
}

GLuint nameOf(const Object* object) {
    return object != nullptr ? object->name : 0;
}

Object* unlessOutOfMemory(std::unique_ptr<Object> object) {
    for (GLenum error = glGetError(); error != GL_NO_ERROR && error != kContextLostError;
         error = glGetError()) {
        if (error == GL_OUT_OF_MEMORY) object.reset();
    }
    return object.release();
}

void destroy(Object* object) {
    delete object;
}

double factOf(Fact fact) {
    const bool computes = GLAD_GL_VERSION_4_3 != 0;
    switch (fact) {
        case Fact::Computes:
            return computes ? 1 : 0;
        case Fact::LargestStorageBlock:
            return computes ? limitOf(GL_MAX_SHADER_STORAGE_BLOCK_SIZE) : 0;
        case Fact::StorageBlocks:
            return computes ? limitOf(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS) : 0;
        case Fact::LargestBufferTexture:
            return limitOf(GL_MAX_TEXTURE_BUFFER_SIZE);
        case Fact::Samples:
            return limitOf(GL_MAX_SAMPLES);
        case Fact::LargestPicture: {
            std::array<GLint, 2> viewport{};
            glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
            return std::min({static_cast<double>(std::ranges::min(viewport)), limitOf(GL_MAX_TEXTURE_SIZE),
                             limitOf(GL_MAX_RENDERBUFFER_SIZE)});
        }
        case Fact::IsSoftware:  // Only the renderer's name tells.
        case Fact::IsAsynchronous:
        case Fact::Recoveries:
            break;
    }
    return 0;
}

void describe(Description description, char* text, std::size_t room) {
    const auto* found = reinterpret_cast<const char*>(
        glGetString(description == Description::Renderer ? GL_RENDERER : GL_VERSION));
    text[std::string_view(found != nullptr ? found : "").copy(text, room - 1)] = 0;
}

bool isLost() {
    if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) contextWasLost = true;
    return contextWasLost;
}

bool recover() {
    return false;
}

void flush() {
    glFlush();
}

bool GlFence::isDone() const {
    return glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

void GlFence::wait() const {
    constexpr GLuint64 kNanoseconds = 100'000'000;
    while (glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, kNanoseconds) == GL_TIMEOUT_EXPIRED) {
        if (isLost()) return;
    }
}

Object* placeFence() {
    auto fence = std::make_unique<GlFence>();
    fence->place();
    return fence.release();
}

bool isDone(const Object* object) {
    return object->isDone();
}

void waitFor(const Object* object) {
    object->wait();
}

Object* placeTimestamp() {
    return new GlTimestamp;
}

double millisecondsBetween(const Object* earlier, const Object* later) {
    GLint64 start = 0;
    GLint64 end = 0;
    glGetQueryObjecti64v(earlier->name, GL_QUERY_RESULT, &start);
    glGetQueryObjecti64v(later->name, GL_QUERY_RESULT, &end);
    return static_cast<double>(end - start) / 1e6;
}

}  // namespace murmur::device
