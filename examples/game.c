/* A lockstep game loop. The player is a moving obstacle, steered over a network whose packets come late. The
 * game guesses at input that it lacks, and rolls back when the guess was wrong. */
#include <inttypes.h>
#include <murmur.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOIDS = 5000, FRAMES = 240, LAG = 6, COLUMNS = 72, ROWS = 20 };

typedef struct Sprite {
    float position[2];
    float velocity[2];
    int texture; /* The game's own fields are left alone. */
} Sprite;

static Sprite sprites[BOIDS];
static double player[FRAMES + 1][2] = {{640, 360}};

static void check(murmur_status status) {
    if (status == MURMUR_OK) return;
    fprintf(stderr, "%s\n", murmur_last_error());
    exit(1);
}

static int stickAt(int frame) {
    return frame < 0 ? 0 : frame / 50 % 2 * 2 - 1;
}

static void advance(murmur_flock* flock, uint32_t obstacle, int frame, int stick) {
    player[frame + 1][0] = player[frame][0] + 4 * stick;
    player[frame + 1][1] = player[frame][1];
    check(murmur_move_obstacle(flock, obstacle, player[frame + 1]));
    check(murmur_step(flock, 1));
}

static void draw(void) {
    char screen[ROWS][COLUMNS];
    memset(screen, ' ', sizeof screen);
    for (int id = 0; id < BOIDS; ++id) {
        const int row = (int)(sprites[id].position[1] * ROWS / 720) % ROWS;
        const int column = (int)(sprites[id].position[0] * COLUMNS / 1280) % COLUMNS;
        screen[row][column] = sprites[id].velocity[0] < 0 ? '<' : '>';
    }
    for (int row = 0; row < ROWS; ++row) printf("%.*s\n", COLUMNS, screen[row]);
}

static uint64_t play(int lag) {
    murmur_flock* flock = NULL;
    check(murmur_open_text("flock.count = 5000\nworld.size = [1280, 720]\nsteer.sight = 30", NULL, &flock));
    const murmur_obstacle body = {.center = {640, 360}, .radius = 90, .moving = 1};
    uint32_t obstacle = 0;
    check(murmur_add_obstacle(flock, &body, &obstacle));

    murmur_snapshot* before[FRAMES] = {NULL};
    for (int frame = 0; frame < FRAMES; ++frame) {
        /* The newest input that has arrived stands in for all that follow. */
        const int known = frame - lag;
        const int first = stickAt(known) == stickAt(known - 1) ? frame : known;
        if (first < frame) check(murmur_restore(flock, before[first]));
        for (int redone = first; redone <= frame; ++redone) {
            murmur_free_snapshot(before[redone]);
            check(murmur_take_snapshot(flock, &before[redone]));
            advance(flock, obstacle, redone, stickAt(known));
        }
        if (known >= 0) murmur_free_snapshot(before[known]);
        check(murmur_read_floats(flock, sprites[0].position, sprites[0].velocity, sizeof(Sprite), BOIDS));
    }
    for (int frame = FRAMES - lag; frame < FRAMES; ++frame) murmur_free_snapshot(before[frame]);

    uint64_t hash = 0;
    check(murmur_hash(flock, &hash));
    murmur_close(flock);
    return hash;
}

int main(void) {
    const uint64_t late = play(LAG);
    const uint64_t onTime = play(0);
    draw();
    printf("with rollbacks %016" PRIx64 "\nwithout        %016" PRIx64 "\n", late, onTime);
    return late == onTime ? 0 : 1;
}
