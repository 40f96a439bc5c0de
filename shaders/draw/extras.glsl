// Effects that only some scenes draw. They are compiled out of other scenes' programs, because a software driver pays
// for both sides of a branch. The preamble defines EXTRAS as a mask of these bits.
#define EXTRA_CLOUDS 1
#define EXTRA_WATER 2
#define EXTRA_STONE 4
#define EXTRA_NATURAL_GROUND 8
#define EXTRA_FISH 16
#define EXTRA_ALPHA 32
#define EXTRA_IDS 64
#define EXTRA_BLANK 128           // a 2D backdrop has no terrain or static obstacles
#define EXTRA_DEFERRED_WATER 256  // see scenery/surface.glsl
#define EXTRA_SIZES 512           // a user's rule has size()
#define EXTRA_JUMPS 1024          // it sets positions
#define ALL_EXTRAS 2047

#define DRAWS(extra) ((EXTRAS & (extra)) != 0)
