// Long work is dispatched in batches, so that no driver's watchdog mistakes it for a hang.
#include "sim/threads.glsl"

uniform int firstThread;
uniform int endThread;

// This is larger than any slot.
const int NO_SLOT = 1 << 30;

// Returns the thread's index across all batches, or NO_SLOT if it has nothing to do.
int threadInBatch() {
    int thread = firstThread + threadIndex();
    return thread < endThread ? thread : NO_SLOT;
}
