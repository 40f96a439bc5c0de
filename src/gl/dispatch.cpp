#include "gl/dispatch.h"
#include "gl/pieces.h"

namespace murmur::gl {
namespace {

constexpr std::size_t kMostGroupsAcross = 65535;

/// Results are read as storage, through buffer textures, as uniform blocks, as indirect commands, and
/// by copies, clears and readbacks.
constexpr GLbitfield kConsumers = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                  GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                  GL_BUFFER_UPDATE_BARRIER_BIT;

template <class Launch>
void labelled(const char* label, const Launch& launch) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, label);
    launch();
    glMemoryBarrier(kConsumers);
    glPopDebugGroup();
}

}  // namespace

std::array<GLuint, 3> groupsFor(std::size_t threads) {
    const std::size_t groups = (threads + kGroupSize - 1) / kGroupSize;
    const std::size_t rows = groups / (kMostGroupsAcross + 1) + 1;
    return {static_cast<GLuint>((groups + rows - 1) / rows), static_cast<GLuint>(rows), 1};
}

void dispatch(const char* label, std::size_t threads) {
    if (threads == 0) return;
    const std::array<GLuint, 3> groups = groupsFor(threads);
    labelled(label, [&] { glDispatchCompute(groups[0], groups[1], groups[2]); });
}

void dispatchInPieces(const char* label, const Program& program, std::size_t threads, double workEach) {
    labelled(label, [&] {
        inPieces(threads, workEach, kGroupSize, [&](std::size_t first, std::size_t count) {
            program.set("firstThread", static_cast<int>(first));
            program.set("endThread", static_cast<int>(first + count));
            const std::array<GLuint, 3> groups = groupsFor(count);
            glDispatchCompute(groups[0], groups[1], groups[2]);
        });
    });
}

void dispatchIndirect(const char* label, const Buffer& groups, std::size_t offset) {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, groups.name());
    labelled(label, [&] { glDispatchComputeIndirect(static_cast<GLintptr>(offset)); });
}

}  // namespace murmur::gl
