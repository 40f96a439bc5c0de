/* murmur: flocks that give the same bits on every CPU and GPU. This is the library's whole interface, in C99.
 *
 *     murmur_flock* flock;
 *     if (murmur_open("hunt", NULL, &flock) != MURMUR_OK) puts(murmur_last_error());
 *
 * Errors    A call that fails leaves the flock as it was, and says why in murmur_last_error(). A null pointer
 *           is bad input unless a function allows it. So is a NaN or an infinity. The library never prints,
 *           exits, throws or installs a signal handler.
 * Threads   Any thread may make any call. Calls on one flock wait for each other; those on different flocks
 *           run side by side, but take turns on the GPU. Only closing and freeing need care: see there.
 *           In a child of fork(), flocks use one thread, and no GPU if the parent has used one.
 * Exactness The same calls give the same bits, whatever the backend, the number of threads, the locale and
 *           your rounding or flush mode. Each call leaves that mode as it found it.
 * Units     Positions are in world units, and velocities in units a step. A point is murmur_dimensions()
 *           numbers. In 2D, y points down; in 3D, up. If a scene is not your own, ask for its
 *           dimensions before you pass an array of points.
 * Indices   Calls take and give boids by index, from 0 with no gaps, and species and obstacles likewise.
 * Ids       Each boid also has an id for life, which its colour and random draws follow. Each new boid gets
 *           the next unused one, so ids equal indices until a boid is removed.
 */
#ifndef MURMUR_H
#define MURMUR_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define MURMUR_API __attribute__((visibility("default")))
#else
#define MURMUR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Messages ---- */

typedef enum murmur_status {
    MURMUR_OK = 0,
    MURMUR_FAILED = 1,    /* The input was fine, but the work failed: no memory, no GPU, a full disk. */
    MURMUR_BAD_INPUT = 2, /* A wrong argument, key, value or file. */
    MURMUR_TOO_SHORT = 3  /* Your array has too little room, so nothing was put in it. */
} murmur_status;

/* A scene, its boids and a step counter. */
typedef struct murmur_flock murmur_flock;

/* Why this thread's latest failed call failed, or "" if none has. It is valid until the next one fails. */
MURMUR_API const char* murmur_last_error(void);

/* The oldest notice that has not been taken, or null, as for a null flock. Notices tell of what worked, but
 * perhaps not as you expected: a key with no effect, a crowd that was sampled. Each comes once, and the
 * latest 64 are kept. The text is valid until this thread asks for another. */
MURMUR_API const char* murmur_next_notice(murmur_flock* flock);

/* Such as "0.2.0". */
MURMUR_API const char* murmur_version(void);

/* ---- Opening and closing ---- */

/* Start from murmur_default_options(). Later versions add fields at the end, with zero for their default. */
typedef struct murmur_options {
    size_t size; /* Of this struct, as your program was compiled. */
    /* "cpu" (or null), "gpu", "reference", or "auto" for a hardware GPU if it is exact. The CPU needs no
     * display or OpenGL. The GPU needs OpenGL 4.3; murmur uses it from a thread and a context of
     * its own, so yours is never touched. */
    const char* backend;
    /* "KEY=VALUE", as --set takes them, and then a null. */
    const char* const* settings;
    /* The most that the CPU uses, up to one a core, which is what 0 means. 1 starts no worker threads. */
    uint32_t threads;
    /* If not 0, murmur_picture() can draw the scene's trails, at the cost of some memory while stepping. */
    uint32_t keeps_trails;
} murmur_options;

static inline murmur_options murmur_default_options(void) {
    static murmur_options zeros;
    murmur_options options = zeros;
    options.size = sizeof options;
    return options;
}

/* `source` is a built-in scene's name, or the path of a .toml scene, a .glsl rule or a .flock file. A
 * recording plays its commands as you step, until you change the flock. Null options are the defaults. On
 * failure, all four of these set `*flock` to null. */
MURMUR_API murmur_status murmur_open(const char* source, const murmur_options* options, murmur_flock** flock);

/* From a scene in TOML. Files that it names are relative to the current folder. */
MURMUR_API murmur_status murmur_open_text(const char* scene, const murmur_options* options,
                                          murmur_flock** flock);

/* From what a .glsl file would hold. Its uniforms are the keys "rule.NAME". To swap in another rule and keep
 * the boids, set "rule.text" or "rule.file". */
MURMUR_API murmur_status murmur_open_rule(const char* rule, const murmur_options* options,
                                          murmur_flock** flock);

/* From the contents of a .flock file, such as murmur_snapshot_bytes() gives. */
MURMUR_API murmur_status murmur_open_bytes(const void* bytes, size_t size, const murmur_options* options,
                                           murmur_flock** flock);

/* No other call on this flock may be running, or follow. Null is allowed. */
MURMUR_API void murmur_close(murmur_flock* flock);

/* ---- Stepping ---- */

/* Takes all the steps, or none. On the CPU it allocates nothing after the first few, except where an event or
 * a recording may change the scene, or more than 20,000 boids may not be sampled, or trails are kept. A GPU
 * may still be working when it returns; calls that need the result wait for it. */
MURMUR_API murmur_status murmur_step(murmur_flock* flock, uint64_t steps);

/* For a null flock, these give 0 or "". */
MURMUR_API uint64_t murmur_step_count(const murmur_flock* flock);
MURMUR_API uint32_t murmur_count(const murmur_flock* flock); /* Of boids. */
MURMUR_API uint32_t murmur_obstacle_count(const murmur_flock* flock);
MURMUR_API int murmur_dimensions(const murmur_flock* flock);      /* 2 or 3. */
MURMUR_API const char* murmur_backend(const murmur_flock* flock); /* "cpu", "gpu" or "reference". */

/* Of every bit of every boid, but not of keys or obstacles. The command line prints it as 16 hexadecimal
 * digits. */
MURMUR_API murmur_status murmur_hash(murmur_flock* flock, uint64_t* hash);

/* By its name in the command line's JSON: "polarization", "milling", "mean_speed", "mean_neighbors",
 * "perched", "crowded", or, as 0 or 1, "exact" and "sampled". "mean_neighbors" and "crowded" describe the
 * last step, so after boids are changed or restored they are 0 until the next. "sampled" is of every step
 * that this flock has taken, even those that were undone. The statistics of structure take longer, and are
 * NaN where the flock does not define them: "nearest_distance", "groups", "largest_group", "extent",
 * "correlation_length", "anisotropy" and "elongation". A rule's totals are statistics too. */
MURMUR_API murmur_status murmur_statistic(murmur_flock* flock, const char* name, double* value);

/* The name of one of a rule's totals as a statistic, such as "total_place_x", or null past the last. The text
 * is valid until this thread asks for another. */
MURMUR_API const char* murmur_total_name(const murmur_flock* flock, uint32_t index);

/* ---- Keys ----
 *
 * `murmur manual keys` lists them. Those of species and obstacles are named as "species.shark.max_speed" and
 * "obstacle.2.radius". While the flock is just as its scene starts it, a change to a key or an obstacle makes
 * that start anew, as if the scene had been written so. Otherwise the flock goes on from where it is; only a
 * switch between 2D and 3D starts it again. */

/* As --set: the value is TOML, with quotes optional for text. */
MURMUR_API murmur_status murmur_set(murmur_flock* flock, const char* key, const char* value);

/* As TOML, which murmur_set() takes back. The text is valid until this thread gets another. */
MURMUR_API murmur_status murmur_get(murmur_flock* flock, const char* key, const char** value);

/* For keys that are a number, a flag (0 or 1), a vector, or a rule's matrix or array, which is flat. A vector
 * of no numbers is left automatic. */
MURMUR_API murmur_status murmur_set_numbers(murmur_flock* flock, const char* key, const double* numbers,
                                            uint32_t count);
/* `count` may be null. Otherwise it is set to how many there are, even if that is more than `most`. */
MURMUR_API murmur_status murmur_get_numbers(murmur_flock* flock, const char* key, double* numbers,
                                            uint32_t most, uint32_t* count);

/* ---- Boids ----
 *
 * Arrays are in order of index, and either of a pair may be null. `stride` is the distance in bytes from one
 * boid's numbers to the next's, such as the size of your own struct; 0 means that they are packed. Reading
 * needs room for murmur_count() boids. On the CPU it allocates nothing, except after the flock has grown. */

/* murmur_read_floats() with a stride of 0. */
MURMUR_API murmur_status murmur_read(murmur_flock* flock, float* positions, float* velocities,
                                     uint32_t most_boids);
/* Positions are kept more finely than a float holds, so they are rounded to the nearest. */
MURMUR_API murmur_status murmur_read_floats(murmur_flock* flock, float* positions, float* velocities,
                                            size_t stride, uint32_t most_boids);
MURMUR_API murmur_status murmur_read_doubles(murmur_flock* flock, double* positions, double* velocities,
                                             size_t stride, uint32_t most_boids);
/* One number a boid in each: its species, and the steps that it has left on its perch. */
MURMUR_API murmur_status murmur_read_integers(murmur_flock* flock, uint32_t* species, uint32_t* rests,
                                              size_t stride, uint32_t most_boids);
/* Each boid's id. */
MURMUR_API murmur_status murmur_read_ids(murmur_flock* flock, uint32_t* ids, size_t stride,
                                         uint32_t most_boids);
/* Each boid's colour as it is drawn, before any light: red, green, blue and opacity, each from 0 to 1. Only
 * a rule's color() gives an opacity below 1. It needs no OpenGL, but it allocates. */
MURMUR_API murmur_status murmur_read_colors(murmur_flock* flock, float* colors, size_t stride,
                                            uint32_t most_boids);
/* The name of one number of a rule's Memory or of a model's own state, such as "spin.x" or "bank", or null
 * past the last. The text is valid until this thread asks for another. */
MURMUR_API const char* murmur_memory_name(murmur_flock* flock, uint32_t index);
/* Its type, "float", "int", "uint" or "bool", or null past the last. */
MURMUR_API const char* murmur_memory_type(const murmur_flock* flock, uint32_t index);
/* That number of each boid. */
MURMUR_API murmur_status murmur_read_memory(murmur_flock* flock, uint32_t index, double* numbers,
                                            size_t stride, uint32_t most_boids);

/* The name of one number of a rule's Cell, such as "grass", or null past the last. The text is valid until
 * this thread asks for another. */
MURMUR_API const char* murmur_cell_name(const murmur_flock* flock, uint32_t index);
/* How many cells there are along x, y or z, which are axes 0 to 2. That is 1 for z in 2D, and 0 without
 * cells. */
MURMUR_API uint32_t murmur_cells_along(const murmur_flock* flock, uint32_t axis);
/* That number of each cell, in the order [z][y][x]. */
MURMUR_API murmur_status murmur_read_cells(murmur_flock* flock, uint32_t index, double* numbers,
                                           size_t most_cells);

/* `boids` must be murmur_count(). A number that equals what would be read changes no bit. Other positions
 * are rounded to about a billionth of the world, and velocities to floats. A position outside a wrapped world
 * comes round, with a notice; one that walls would keep a boid from is bad input, as is a velocity component
 * over 100,000. The step counter goes on. */
MURMUR_API murmur_status murmur_write_floats(murmur_flock* flock, const float* positions,
                                             const float* velocities, size_t stride, uint32_t boids);
MURMUR_API murmur_status murmur_write_doubles(murmur_flock* flock, const double* positions,
                                              const double* velocities, size_t stride, uint32_t boids);

/* Packed arrays of boids. Start from murmur_default_boids(). Later versions add fields at the end. */
typedef struct murmur_boids {
    size_t size; /* Of this struct, as your program was compiled. */
    uint32_t count;
    const double* positions;
    const double* velocities;
    const uint32_t* species;
    /* An array or a null for each name that murmur_memory_name() gives. An int takes whole numbers, and a
     * bool 0 or 1. */
    const double* const* memory;
    /* Only for murmur_write(): an array or a null for each name that murmur_cell_name() gives, and the number
     * of cells in each array. */
    const double* const* cells;
    size_t cell_count;
} murmur_boids;

static inline murmur_boids murmur_default_boids(void) {
    static murmur_boids zeros;
    murmur_boids boids = zeros;
    boids.size = sizeof boids;
    return boids;
}

/* As murmur_write_doubles(), with species, memory and cells too. What is null stays as it is. The species'
 * counts follow. */
MURMUR_API murmur_status murmur_write(murmur_flock* flock, const murmur_boids* boids);

/* Adds these boids after the others. Only the positions are needed: without species they are of the first,
 * and velocities and memory that are null start as those of a spawned boid would. */
MURMUR_API murmur_status murmur_add(murmur_flock* flock, const murmur_boids* boids);

/* Adds boids of a species (0 if the scene has none) at random in a ball, after the others. The center must
 * be a position that could be written. Where the ball crosses a wall, they start at the wall. */
MURMUR_API murmur_status murmur_spawn(murmur_flock* flock, const double* center, double radius,
                                      uint32_t count, uint32_t species);

/* Removes these boids, given in any order and each once. From the highest index to the lowest, the boid
 * that is then last takes the freed index, and keeps its id. So your own array follows with
 * `mine[index] = mine[--count]`, highest index first. */
MURMUR_API murmur_status murmur_remove(murmur_flock* flock, const uint32_t* indices, uint32_t count);

/* The indices, lowest first, of the boids at most `radius` from a point, round wrapped edges too. `count` is
 * set to how many there are, even if that is more than `most`; with a `most` of 0, `indices` may be null. It
 * looks at every boid. */
MURMUR_API murmur_status murmur_neighbors(murmur_flock* flock, const double* point, double radius,
                                          uint32_t* indices, uint32_t most, uint32_t* count);

/* ---- Obstacles ---- */

/* The keys of an [[obstacle]]. It will not grow: murmur_set() reaches any that later versions add. */
typedef struct murmur_obstacle {
    const char* shape; /* "circle" (or null), "sphere", "box" or "wall". */
    double center[3];  /* In 2D, the third of this and of `size` must be 0. */
    double radius;     /* A circle's, or half a wall's thickness. */
    double size[3];    /* A box's sides, or the line along a wall; with zeros, a box is twice the radius. */
    uint32_t moving;   /* If not 0, it is cheap to move at every step. Up to 64 may be. */
} murmur_obstacle;

/* It gets the next index, which is put in `index` unless that is null. */
MURMUR_API murmur_status murmur_add_obstacle(murmur_flock* flock, const murmur_obstacle* obstacle,
                                             uint32_t* index);
MURMUR_API murmur_status murmur_move_obstacle(murmur_flock* flock, uint32_t index, const double* center);
/* The index of each later obstacle falls by one. */
MURMUR_API murmur_status murmur_remove_obstacle(murmur_flock* flock, uint32_t index);

/* ---- Snapshots ---- */

/* A flock at one moment: its keys, obstacles, boids and step counter. It may outlive the flock. */
typedef struct murmur_snapshot murmur_snapshot;

/* Copies the boids, and shares the scene's files. On failure it sets `*snapshot` to null. */
MURMUR_API murmur_status murmur_take_snapshot(murmur_flock* flock, murmur_snapshot** snapshot);

/* Puts any flock back to a snapshot, which can be used again. The flock keeps its options. */
MURMUR_API murmur_status murmur_restore(murmur_flock* flock, const murmur_snapshot* snapshot);

/* As a .flock file, to store or to send; any later murmur opens it. It holds what remains of a
 * recording that was playing. The bytes are valid until the snapshot is freed. */
MURMUR_API murmur_status murmur_snapshot_bytes(murmur_snapshot* snapshot, const void** bytes, size_t* size);

/* No other call on this snapshot may be running, or follow. Null is allowed. */
MURMUR_API void murmur_free_snapshot(murmur_snapshot* snapshot);

/* Writes a snapshot to a path that ends in .flock. An older file stays until the new one is whole. It
 * leaves out what remains of a recording, with a notice. */
MURMUR_API murmur_status murmur_save(murmur_flock* flock, const char* path);

/* ---- Pictures ---- */

/* Draws the flock as `murmur render` does: 3 bytes a pixel, red first, top row first. A side is 1 to 16,384
 * pixels. It needs OpenGL 3.3, but no display. Trails go back to when boids were last written,
 * added, removed or restored, and are drawn by running those steps again. */
MURMUR_API murmur_status murmur_picture(murmur_flock* flock, uint32_t width, uint32_t height, uint8_t* pixels,
                                        size_t most_bytes);

/* ---- Measuring ----
 *
 * As `murmur measure`, for real animals and simulated ones. It needs no flock. */

/* The statistics of each frame of some trajectories. */
typedef struct murmur_measurement murmur_measurement;

/* Start from murmur_default_measure_options(). Later versions add fields at the end. */
typedef struct murmur_measure_options {
    size_t size;             /* Of this struct, as your program was compiled. */
    const char* const* only; /* "COLUMN=VALUE", as --only takes them, and then a null. */
    double wrap[3];          /* The size of a world whose edges wrap, or zeros. In 2D the third is 0. */
    uint32_t largest_group;  /* If not 0, each frame's largest group alone is measured. */
    uint32_t threads;        /* As in murmur_options. */
    const char* columns;     /* Such as "id=tag,frame=Slice", as --columns takes them, or null. */
    uint64_t no_wrap;        /* If not 0, animals that jump across their range are no error: --wrap none. */
} murmur_measure_options;

static inline murmur_measure_options murmur_default_measure_options(void) {
    static murmur_measure_options zeros;
    murmur_measure_options options = zeros;
    options.size = sizeof options;
    return options;
}

/* `paths` ends with a null. They are one CSV or NPY file, or several CSVs with an animal each. Null options
 * are the defaults. On failure, both of these set `*measurement` to null. */
MURMUR_API murmur_status murmur_measure_files(const char* const* paths, const murmur_measure_options* options,
                                              murmur_measurement** measurement);
/* By frame, then by animal: 2 or 3 columns of position, or 4 or 6 with the velocity. A NaN is a gap. */
MURMUR_API murmur_status murmur_measure_array(const double* numbers, uint32_t frames, uint32_t animals,
                                              uint32_t columns, const murmur_measure_options* options,
                                              murmur_measurement** measurement);

/* For a null measurement, these give 0 or null. */
MURMUR_API uint32_t murmur_measured_frames(const murmur_measurement* measurement);
MURMUR_API uint32_t murmur_measured_animals(const murmur_measurement* measurement);
/* How the input was read, and what was left out; null past the last. It lasts as the measurement does. */
MURMUR_API const char* murmur_measured_notice(const murmur_measurement* measurement, uint32_t index);

/* "count", "polarization", "milling", "mean_speed" or a statistic of structure: its mean over the frames that
 * define it, and its value or NaN in each. Either of `mean` and `by_frame` may be null. */
MURMUR_API murmur_status murmur_measured(const murmur_measurement* measurement, const char* name,
                                         double* mean, double* by_frame, uint32_t most_frames);

/* No other call on this measurement may be running, or follow. Null is allowed. */
MURMUR_API void murmur_free_measurement(murmur_measurement* measurement);

#ifdef __cplusplus
}
#endif

#endif
