// The GLSL side of the models' dialect; src/dialect/rule_struct.inl is the C++ side. kernelRecipe() writes a preamble
// that defines the variant, such as DIM and FEATURES, and a constant for each parameter's row.
#include "sim/threads.glsl"
#include "common/features.glsl"
#include "common/constants.glsl"
#include "common/search_layout.glsl"

#define Real float
#define Int int
#define Word uint
#define Mask bool
#if DIM == 2
#define Vec vec2
#define IVec ivec2
#define Position uvec2
#else
#define Vec vec3
#define IVec ivec3
#define Position uvec3
#endif

#define IN(Type) Type
#define INOUT(Type) inout Type
#define OUT(Type) out Type
#define EXPLAIN(force) (force)
// SWITCHED features are compiled in and turned on by a uniform, so that a window or a track never waits for a compiler.
uniform int switchedOn;
#define HAS_ALWAYS(feature) ((FEATURES & (feature)) != 0U)
#define HAS(feature) (HAS_ALWAYS(feature) || ((SWITCHED & (feature)) != 0U && (uint(switchedOn) & (feature)) != 0U))
#define choose(wanted, a, b) ((wanted) ? (a) : (b))
#define anyLane(mask) (mask)
#define mayMatter(mask) (mask)
#define bitsOf floatBitsToUint
#define fromBits uintBitsToFloat

float toReal(int value) { return float(value); }
Vec toReal(IVec value) { return Vec(value); }
int toInt(float value) { return int(value); }
IVec toInt(Vec value) { return IVec(value); }
int asInt(uint bits) { return int(bits); }
IVec asInt(Position bits) { return IVec(bits); }
uint asWord(int value) { return uint(value); }

// There are only two uniform blocks, because a branch on a third crashes Zink on Mesa 22.3's lavapipe.
layout(binding = STEP_UNIFORM_BLOCK, std140) uniform Step {
    StepConstants constants;
    vec4 tuning[TUNING_VECTORS];
    uvec4 totals[ALL_TOTAL_CHANNELS / 2];
    // These four are the census. A dispatch may have spare threads, so each checks its slot against the count.
    int boidCount;
    int measuringShift;  // the step measures its work at each multiple of this power of two
    uint nextId;
    uint refusals;
    // If the ids are not in the order of the indices, each boid's rank by id starts here among them. Otherwise it is 0.
    int firstIdRank;
};
layout(binding = SEARCH_UNIFORM_BLOCK, std140) uniform Search { SearchLayout search; };

layout(binding = IDS_UNIT) uniform usamplerBuffer ids;
layout(binding = SLOPES_UNIT) uniform usamplerBuffer slopeMap;
layout(binding = HEIGHTS_UNIT) uniform usamplerBuffer heightMap;
layout(binding = FIELD_UNIT) uniform usamplerBuffer /* of uvec2 */ obstacleField;
layout(binding = SHAPE_UNIT) uniform usamplerBuffer shapeTable;
layout(binding = PICTURES_UNIT) uniform usamplerBuffer pictures;
layout(binding = CLAIMS_UNIT) uniform usamplerBuffer claimTable;
layout(binding = CELLS_UNIT) uniform usamplerBuffer cellTable;

// These are macros so that a row is a constant index.
#define tuned(row) (tuning[(row) / 4][(row) % 4])
#define trait(species, row) (tuning[(HAS(FEATURE_SPECIES) ? (species) * (TUNING_STRIDE / 4) : 0) + (row) / 4][(row) % 4])

#define uniformWord(tag, index) constants.ruleWords[(HAS_ALWAYS(FEATURE_SPECIES) ? (speciesOf(tag) + 1) * constants.ruleStride : 0) + ((index) >> 2)][(index) & 3]
#define uniformWordAt uniformWord

uint fetchId(int index) { return texelFetch(ids, index).x; }
uint fetchSlope(int index) { return texelFetch(slopeMap, index).x; }
uint fetchHeight(int index) { return texelFetch(heightMap, index).x; }
uint fetchField(int cell, int word) { return texelFetch(obstacleField, cell)[word]; }
uint fetchShape(int index) { return texelFetch(shapeTable, index).x; }
uint fetchTexel(int index) { return texelFetch(pictures, index).x; }
uint fetchClaim(int index) { return texelFetch(claimTable, index).x; }
uint fetchCell(int index) { return texelFetch(cellTable, index).x; }
// Without acts the two are equal. Reading the other frees a register during the search, in the kernel that has fewest.
int countBoids() { return IS_CROWDED != 0 && HAS_ACTS == 0 ? constants.flockCount : boidCount; }
uint totalWord(int channel, int word) { return totals[channel / 2][channel % 2 * 2 + word]; }

#include "common/common.glsl"
