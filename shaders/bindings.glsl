// Buffer bindings and layouts, shared by the shaders and C++. A _UNIT is a texture unit that a buffer is read through,
// and a _BLOCK is a storage or uniform block. OpenGL guarantees only eight storage blocks, so buffers that no pass uses
// together share a number.

#define MOTION_UNIT 0
#define TAGS_UNIT 1
#define RANKS_UNIT 2
#define BIN_STARTS_UNIT 3
#define SAMPLE_INFO_UNIT 4
#define NEIGHBORS_UNIT 5
#define PREVIOUS_UNIT 5
#define SCANNED_UNIT 6
#define SCAN_TOTALS_UNIT 7
#define SLOPES_UNIT 8
#define HEIGHTS_UNIT 9
#define FIELD_UNIT 10
#define STATE_UNIT 11
#define IDS_UNIT 12
#define FINDINGS_UNIT 13
#define SHAPE_UNIT 14
#define CELLS_UNIT 15
#define PICTURES_UNIT 16
#define CLAIMS_UNIT 17
#define KEPT_SUMS_UNIT 18
#define ACTS_UNIT 19
#define DEPOSITS_UNIT 20
#define CHILDREN_UNIT 21
#define MOVES_UNIT 22
#define ACT_MARK_STARTS_UNIT 23

#define MOTION_BLOCK 0
#define TAGS_BLOCK 1
#define RANKS_BLOCK 2
#define COUNTS_BLOCK 3
#define FINDINGS_BLOCK 4
#define NEIGHBORS_BLOCK 5
#define CROWDS_BLOCK 5
#define SAMPLE_INFO_BLOCK 5
#define STATE_BLOCK 6
#define SCAN_BLOCK 7
#define MOTION_IN_BLOCK 7
#define RESULT_BLOCK 7

// A rule with acts does not count its boids for the next sort, which frees two blocks of the step.
#define ACTS_BLOCK 2
#define CLAIMS_BLOCK 2
#define PREVIOUS_BLOCK 2
#define CHILDREN_BLOCK 3
#define KEPT_SUMS_BLOCK 3
#define DEPOSITS_BLOCK 3
#define IDS_BLOCK 3
#define CELLS_BLOCK 4
#define MOVES_BLOCK 4

// The buffer of acts starts with the largest deposit of each field. shaders/sim/act_records.glsl describes the rest.
#define FIRST_COUNT 4
// The buffer of moves starts with a census, which shaders/life/census.glsl describes.
#define CENSUS_WORDS 4
#define FIRST_MOVE 12
#define WORDS_OF_MOVE 2

#define STEP_UNIFORM_BLOCK 0
#define SEARCH_UNIFORM_BLOCK 1
#define VIEW_UNIFORM_BLOCK 2

// To forecast its work, the step measures that of at most this many boids.
#define MEASURED_BOIDS 512

// The step reads boids in groups of up to four, so it may read this many slots past the flock's end.
#define SLOTS_PAST_END 3

// In a pass that computes totals, each thread sums this many boids.
#define BOIDS_PER_SUM 64

// Word offsets in a probe's record of a boid. The high bits of PROBED_REST hold the sample info. The velocity follows
// the position, and the state words follow that.
#define PROBED_TAG 0
#define PROBED_ID 1
#define PROBED_REST 2
#define PROBED_POSITION 3

// Bindings for drawing. Samplers are set by name, as OpenGL 3.3 requires, except for those of draw/list.comp.
#define SLOT_OF_INDEX_UNIT 5
#define MARKS_UNIT 6
#define MARK_STARTS_UNIT 7

#define SLOT_OF_INDEX_BLOCK 0
#define MARKS_BLOCK 1
#define MARK_COUNTS_BLOCK 2
#define ORDER_BLOCK 0
#define COMMAND_BLOCK 1
#define INK_BLOCK 0

// A page of trails has this many strokes in each row, at two texels each.
#define STROKES_IN_ROW 512
