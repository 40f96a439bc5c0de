// Long work is dispatched a piece at a time, so that no driver's watchdog takes it for a hang.
#include "sim/threads.glsl"

uniform int firstThread;
uniform int endThread;

// Past the end of any flock.
const int NO_SLOT = 1 << 30;

// The thread's number among all batches, or NO_SLOT if it has nothing to do.
int threadInBatch() {
    int thread = firstThread + threadIndex();
    return thread < endThread ? thread : NO_SLOT;
}
