// Long work is dispatched a piece at a time, so that no driver's watchdog takes it for a hang.
#include "sim/threads.glsl"

uniform int firstThread;
uniform int endThread;

// Among all pieces; or -1 for a thread that has nothing to do.
int threadInBatch() {
    int thread = firstThread + threadIndex();
    return thread < endThread ? thread : -1;
}
