#include "gl/dispatch.h"
#include "gl/batches.h"

namespace murmur::gl {
namespace {

constexpr std::size_t kMaxGroupsAcross = 65535;

/// Results are read as storage, through buffer textures, as uniform blocks, as indirect commands, and
/// by copies, clears and readbacks.
constexpr GLbitfield kConsumers = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                  GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                  GL_BUFFER_UPDATE_BARRIER_BIT;

template <class Work>
void labelled(const char* label, const Work& work) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, label);
    work();
    glMemoryBarrier(kConsumers);
    glPopDebugGroup();
}

void start(std::size_t threads) {
    const std::array<GLuint, 3> groups = groupsFor(threads);
    glDispatchCompute(groups[0], groups[1], groups[2]);
}

void start(IndirectDispatch indirect) {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, indirect.groups.name());
    glDispatchComputeIndirect(static_cast<GLintptr>(indirect.offset));
}

}  // namespace

std::array<GLuint, 3> groupsFor(std::size_t threads) {
    const std::size_t groups = (threads + kGroupSize - 1) / kGroupSize;
    const std::size_t rows = groups / (kMaxGroupsAcross + 1) + 1;
    return {static_cast<GLuint>((groups + rows - 1) / rows), static_cast<GLuint>(rows), 1};
}

void dispatch(const char* label, std::size_t threads) {
    if (threads == 0) return;
    labelled(label, [&] { start(threads); });
}

std::size_t BatchedWork::batchSize() const {
    return batchSizeOf(threads, workEach, kGroupSize);
}

void dispatchInBatches(const char* label, const Program& program, const BatchedWork& work,
                       std::optional<IndirectDispatch> indirect) {
    const std::size_t size = work.batchSize();
    program.set("batches", static_cast<int>((work.threads + size - 1) / size));
    labelled(label, [&] {
        inBatches(work.threads, work.workEach, kGroupSize, [&](std::size_t first, std::size_t /*count*/) {
            program.set("batch", static_cast<int>(first / size));
            if (indirect) {
                start(*indirect);
            } else {
                start(size);
            }
        });
    });
}

}  // namespace murmur::gl
