/* What a game pays for 5,000 boids through murmur.h, in microseconds: frame [THREADS]
 * The parts are timed in turn within each frame, and each figure is a median. */
#define _POSIX_C_SOURCE 199309L
#include <murmur.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { BOIDS = 5000, FRAMES = 600 };
enum { STEP, READ, NEIGHBORS, SNAPSHOT, MOVE, RESTORE, PARTS };

static double times[PARTS][FRAMES];
static float positions[3 * BOIDS];
static float velocities[3 * BOIDS];
static uint32_t ids[BOIDS];

/* Since it was last called, given what the call between returned. */
static double lap(murmur_status status) {
    static double before;
    if (status != MURMUR_OK) {
        fprintf(stderr, "%s\n", murmur_last_error());
        exit(1);
    }
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const double microseconds = 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
    const double taken = microseconds - before;
    before = microseconds;
    return taken;
}

static int compare(const void* first, const void* second) {
    return (*(const double*)first > *(const double*)second) -
           (*(const double*)first < *(const double*)second);
}

static void timeScene(const char* scene, uint32_t threads) {
    const char* settings[] = {"flock.count=5000", NULL};
    murmur_options options = murmur_default_options();
    options.settings = settings;
    options.threads = threads;
    murmur_flock* flock = NULL;
    lap(murmur_open(scene, &options, &flock));
    for (int frame = 0; frame < FRAMES; ++frame) {
        times[STEP][frame] = lap(murmur_step(flock, 1));
        times[READ][frame] = lap(murmur_read(flock, positions, velocities, BOIDS));
    }

    murmur_obstacle ball = {.radius = 9, .moving = 1};
    uint32_t index = 0;
    lap(murmur_add_obstacle(flock, &ball, &index));
    for (int frame = 0; frame < FRAMES; ++frame) {
        murmur_snapshot* snapshot = NULL;
        uint32_t count = 0;
        ball.center[0] = frame;
        times[SNAPSHOT][frame] = lap(murmur_take_snapshot(flock, &snapshot));
        times[NEIGHBORS][frame] = lap(murmur_neighbors(flock, ball.center, 50, ids, BOIDS, &count));
        times[MOVE][frame] = lap(murmur_move_obstacle(flock, index, ball.center));
        times[RESTORE][frame] = lap(murmur_restore(flock, snapshot));
        murmur_free_snapshot(snapshot);
        lap(murmur_step(flock, 1));
    }
    murmur_close(flock);

    printf("%-12s", scene);
    for (int part = 0; part < PARTS; ++part) {
        qsort(times[part], FRAMES, sizeof(double), compare);
        printf("%10.0f", times[part][FRAMES / 2]);
    }
    printf("%10.2f\n", 1 + times[READ][FRAMES / 2] / times[STEP][FRAMES / 2]);
}

int main(int count, char** arguments) {
    const char* scenes[] = {"valleys", "classic", "hunt", "murmuration", "roost", "turtles"};
    printf("scene             step      read neighbors  snapshot      move   restore (step + read) / step\n");
    for (size_t scene = 0; scene < sizeof scenes / sizeof *scenes; ++scene)
        timeScene(scenes[scene], count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 0);
    return 0;
}
