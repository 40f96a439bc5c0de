/* A game that leaves the FPU in an odd mode and has no UTF-8 manifest. It prints a hash for each backend. */
#include <inttypes.h>
#include <murmur.h>
#include <stdio.h>
#include <stdlib.h>
#include <xmmintrin.h>

static void check(murmur_status status) {
    if (status == MURMUR_OK) return;
    fprintf(stderr, "%s\n", murmur_last_error());
    exit(1);
}

static void play(const char* backend) {
    murmur_options options = murmur_default_options();
    options.backend = backend;
    murmur_flock* flock = NULL;
    uint64_t hash = 0;
    check(murmur_open("hunt", &options, &flock));
    check(murmur_step(flock, 20));
    check(murmur_hash(flock, &hash));
    check(murmur_save(flock, "été.flock"));
    murmur_close(flock);
    printf("%016" PRIx64 "\n", hash);
}

int main(void) {
    const unsigned oddMode = _MM_MASK_MASK | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON;
    _mm_setcsr(oddMode);
    play("cpu");
    play("gpu");
    return (_mm_getcsr() & ~_MM_EXCEPT_MASK) == oddMode ? 0 : 1;
}
