// Reads a boid for drawing, straight from the simulation's buffers (see sim/state.glsl). The host defines COLOR_BY from
// the key view.color: 0 is by id, 1 by heading, 2 by speed, 3 by crowding, 4 by a picture, and 5 by a rule's color().
#include "draw/view.glsl"
#include "common/constants.glsl"

uniform usamplerBuffer /* of uvec4 */ motion;
uniform usamplerBuffer /* of uvec4 */ previous;
uniform usamplerBuffer tags;
uniform usamplerBuffer ids;       // by index; without EXTRA_IDS, a boid's id equals its index
uniform usamplerBuffer neighbors;
uniform usamplerBuffer /* of uvec2 */ paints;  // the colour and the size that a user's rule gave each boid
uniform usamplerBuffer state;
uniform usamplerBuffer census;
uniform sampler2D palette;

// Where boids are born and die, only the GPU knows their number.
int countBoids() {
    return int(texelFetch(census, 0).x);
}

struct Look {
    vec3 place;
    vec3 left;     // where the last step started
    vec3 reached;  // where it ended
    vec3 moved;    // its displacement
    vec3 velocity;
    vec3 turn;  // the last step's change of velocity
    vec3 heading;
    float size;  // a factor on its species' size
    float opacity;
    uint index;
    uint id;
    int species;
    bool perched;
    bvec3 wrapped;  // the axes on which the last step crossed a wrapped edge
};

struct Stored {
    uvec3 position;
    vec3 velocity;
    uint rest;
};

// In 2D a boid is one texel, so both arguments are the same.
Stored storedIn(uvec4 first, uvec4 last) {
#if DIM == 2
    return Stored(uvec3(first.xy, 0U), vec3(uintBitsToFloat(first.zw), 0.0), 0U);
#else
    return Stored(first.xyz, uintBitsToFloat(last.xyz), last.w);
#endif
}

Stored storedNow(int slot) {
    return storedIn(texelFetch(motion, slot * (DIM - 1)), texelFetch(motion, slot * (DIM - 1) + DIM - 2));
}

Stored storedBefore(int slot) {
    return storedIn(texelFetch(previous, slot * (DIM - 1)), texelFetch(previous, slot * (DIM - 1) + DIM - 2));
}

// Returns a boid's position along the palette. Steps of the golden ratio spread the ids evenly.
// src/view/poses.cpp and src/export/boid_colors.cpp must agree with the functions of this file.
float fractionOfId(uint id) {
    return float((id * 0x9E3779B9U) >> 24U) / 255.0;
}

// Returns the horizontal direction that a boid faces at rest, which depends on its id.
vec3 restingWayOf(uint id) {
    vec2 own = normalize(vec2(fractionOfId(id), fractionOfId(id * 77U + 5U)) - 0.5);
    return DIM == 2 ? vec3(own, 0.0) : vec3(own.x, 0.0, own.y);
}

vec3 placeOf(uvec3 position) {
    // Across a wrapped world the difference needs 33 bits, so both positions drop their lowest bit.
    vec3 quanta = vec3(ivec3((position >> view.anchor.w) - (view.anchor.xyz >> view.anchor.w))) * float(1U + view.anchor.w);
    return view.anchorPlace.xyz + quanta * view.unitsPerQuantum.xyz;
}

Look lookAt(int slot) {
    Stored now = storedNow(slot);
    Stored before = storedBefore(slot);
    uint tag = texelFetch(tags, slot).x;

    Look look;
    look.index = tag & INDEX_MASK;
    look.id = DRAWS(EXTRA_IDS) ? texelFetch(ids, int(look.index)).x : look.index;
    look.species = int(floatBitsToUint(float(tag >> INDEX_BITS)) >> 23U) - 127;
    look.perched = now.rest > 0U;
    look.moved = vec3(ivec3(now.position - before.position)) * view.unitsPerQuantum.xyz;
    look.wrapped = notEqual(lessThan(ivec3(now.position - before.position), ivec3(0)), lessThan(now.position, before.position));
    if (view.anchor.w == 0U) look.wrapped = bvec3(false);
    float worldWidth = view.unitsPerQuantum.x * (view.anchor.w == 0U ? TWO_TO_THE_29 : TWO_TO_THE_32);
    bool jumped = DRAWS(EXTRA_JUMPS) && distance(look.moved, now.velocity) > LONGEST_HOP * worldWidth;
    if (jumped) {
        look.moved = now.velocity;
        look.wrapped = bvec3(false);
        before = now;
    }
    look.size = DRAWS(EXTRA_SIZES) ? uintBitsToFloat(texelFetch(paints, slot).y) : 1.0;
    look.opacity = COLOR_BY == 5 ? float(texelFetch(paints, slot).x >> 24U) / 255.0 : 1.0;
    look.reached = placeOf(now.position);
    // A trail has no gaps if each step starts with the very bits that the one before ended with.
    look.left = jumped || any(look.wrapped) ? look.reached - look.moved : placeOf(before.position);
    look.place = look.reached - look.moved * (1.0 - view.blend);
    look.velocity = mix(before.velocity, now.velocity, max(view.blend, 0.0));
    look.turn = now.velocity - before.velocity;
    // A boid that oscillates across its goal is drawn at the midpoint, always facing the same way.
    if (view.steadies > 0.0 && dot(now.velocity, before.velocity) < -0.7 * length(now.velocity) * length(before.velocity)) {
        look.place = look.reached - 0.5 * look.moved;
        look.velocity = look.turn * (dot(look.turn, restingWayOf(look.id)) < 0.0 ? -0.5 : 0.5);
        look.turn = vec3(0.0);
    }
    look.heading = dot(look.velocity, look.velocity) > 1e-20 ? normalize(look.velocity) : restingWayOf(look.id);
    return look;
}

float lengthOf(Look look) {
    return view.speciesLook[look.species].x * look.size;
}

int shapeOf(Look look) {
    return look.size * look.opacity == 0.0 ? SHAPE_NONE : int(view.speciesLook[look.species].y);
}

// Returns the boid's length on screen, in pixels.
float pixelsOf(Look look, vec4 clip) {
    return lengthOf(look) * view.tile.z / max(clip.w, 1e-20);
}

vec3 colorOf(Look look, int slot) {
    if (COLOR_BY == 5) return vec3(uvec3(texelFetch(paints, slot).x) >> uvec3(0U, 8U, 16U) & 0xFFU) / 255.0;
    // For a picture, the palette holds the colour of each of the shape's homes.
    uint home = (look.id * 0x9E3779B9U) >> 16U;
    if (COLOR_BY == 4) return texelFetch(palette, ivec2(home & 0xFFU, home >> 8U), 0).rgb;
#if COLOR_BY == 0
    float fraction = fractionOfId(look.id);
#elif COLOR_BY == 1
    float fraction = atan(look.heading[DIM - 1], look.heading.x + 1e-20) / TAU + 0.5;
#elif COLOR_BY == 2
    float fraction = length(look.velocity) / view.topSpeed;
#else
    float fraction = log2(1.0 + float(texelFetch(neighbors, slot).x & uint(NEIGHBORS_SAMPLED - 1)) / 4.0) / 5.0;
#endif
    vec3 color = texelFetch(palette, ivec2(clamp(fraction, 0.0, 1.0) * 255.0 + 0.5, 0), 0).rgb;
    vec4 own = view.speciesColor[look.species];
    return COLOR_BY == 0 && own.a > 0.0 ? own.rgb * (0.8 + 0.2 * fraction) : color;
}

#if DIM == 3
bool isTrueToLife(Look look) {
    return view.speciesLook[look.species].w > 0.0;
}

// Returns the boid's orientation, with columns toward its left wing, its back and its nose. The bank angle comes from
// the model if it has one. Otherwise the boid rolls into a turn as a bird does.
mat3 bearingOf(Look look, int slot) {
    // A vertical heading does not define a left side, so the resting direction is used instead.
    vec3 level = dot(look.heading.xz, look.heading.xz) > 1e-12 ? look.heading : restingWayOf(look.id);
    vec3 left = normalize(cross(vec3(0.0, 1.0, 0.0), level));
    vec3 up = cross(look.heading, left);
    float turnRate = dot(look.turn, left) / max(length(look.velocity), 0.2 * view.topSpeed) * view.stepsPerSecond;
    float bank = look.perched ? 0.0 : atan(0.7 * turnRate) * 0.85;
    if (view.bankStride > 0) bank = -uintBitsToFloat(texelFetch(state, slot * view.bankStride).x);
    return mat3(left * cos(bank) - up * sin(bank), up * cos(bank) + left * sin(bank), look.heading);
}

// Returns how far the wings are folded back for a dive, from 0 to 1.
float tuckOf(Look look) {
    return isTrueToLife(look) ? smoothstep(0.25, 0.65, -look.heading.y) : 0.0;
}

// Returns the wing position, from -1 (down) to 1 (up). Each bird has its own beat, and glides now and then, more often
// when it sinks or banks.
float flapOf(Look look, mat3 bearing) {
    float own = fractionOfId(look.id);
    float beats = view.speciesLook[look.species].z + floor(own * 4.0) * 0.25;
    float mood = sin(TAU * ((isTrueToLife(look) ? 0.625 : 0.25) * view.seconds + 7.0 * own)) + 2.0 * look.heading.y;
    if (isTrueToLife(look)) mood -= 0.4 + 2.5 * bearing[0].y * bearing[0].y + 2.0 * tuckOf(look);
    float gliding = isTrueToLife(look) ? 0.05 : 0.2;
    return look.perched ? 0.0 : mix(gliding, sin(TAU * (beats * view.seconds + 13.0 * own)), smoothstep(-0.7, 0.0, mood));
}
#endif
