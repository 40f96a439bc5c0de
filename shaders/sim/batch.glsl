// Long work is dispatched in batches, so that no driver's watchdog mistakes it for a hang. The batches take workgroups
// in turn, so that they share a crowd's work evenly.
#include "sim/threads.glsl"

uniform int batch;
uniform int batches;

// This is larger than any slot.
const int NO_SLOT = 1 << 30;

// Returns the thread's index across all batches, which may be past the end of the work.
int threadInBatch() {
    return (groupIndex() * batches + batch) * GROUP_SIZE + int(gl_LocalInvocationID.x);
}
