#include "device/dispatch.h"
#include "device/batches.h"

namespace murmur::device {
namespace {

constexpr std::size_t kMaxGroupsAcross = 65535;

void start(const char* label, std::size_t threads) {
    const std::array<std::uint32_t, 3> groups = groupsFor(threads);
    dispatchGroups(label, groups[0], groups[1]);
}

}  // namespace

std::array<std::uint32_t, 3> groupsFor(std::size_t threads) {
    const std::size_t groups = (threads + kGroupSize - 1) / kGroupSize;
    const std::size_t rows = groups / (kMaxGroupsAcross + 1) + 1;
    return {static_cast<std::uint32_t>((groups + rows - 1) / rows), static_cast<std::uint32_t>(rows), 1};
}

void dispatch(const char* label, std::size_t threads) {
    if (threads == 0) return;
    start(label, threads);
    barrier();
}

void dispatch(const char* label, const IndirectDispatch& indirect) {
    dispatchIndirect(label, indirect.groups.object(), indirect.offset);
    barrier();
}

std::size_t BatchedWork::batchSize() const {
    return batchSizeOf(threads, workEach, kGroupSize);
}

void dispatchInBatches(const char* label, const Program& program, const BatchedWork& work,
                       std::optional<IndirectDispatch> indirect) {
    if (work.threads == 0) return;
    const std::size_t size = work.batchSize();
    program.set("batches", static_cast<int>((work.threads + size - 1) / size));
    inBatches(work.threads, work.workEach, kGroupSize, [&](std::size_t first, std::size_t /*count*/) {
        program.set("batch", static_cast<int>(first / size));
        if (indirect) {
            dispatchIndirect(label, indirect->groups.object(), indirect->offset);
        } else {
            start(label, size);
        }
    });
    barrier();
}

}  // namespace murmur::device
