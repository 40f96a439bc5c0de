// Reads the terrain. The host makes its heights from noise (src/world/noise.cpp) or from a picture, and stores each
// texel's gradient in a second texture. Both are filtered by hand, because texture filtering differs between drivers.

struct Texels {
    Int first;  // the texel at the low corner
    Real right;
    Real down;
};

// Maps are at least 2 x 2. Past a face, the terrain is its own mirror image.
Texels texelsAt(Position position) {
    Int corner[2];
    precise Real part[2];
    for (int side = 0; side < 2; ++side) {
        precise Real fraction = fractionOfBox(position[side * (DIM - 1)]);
        if (HAS(FEATURE_SOFT)) fraction = 1.0F - abs(1.0F - abs(fraction));
        Int last = Int(constants.terrainSize[side] - 1);
        precise Real texel = fraction * constants.terrainMapping[side] + constants.terrainMapping[side + 2];
        texel = min(max(texel, Real(0.0F)), toReal(last));
        corner[side] = min(toInt(texel), last - 1);
        part[side] = texel - toReal(corner[side]);
    }
    Texels found;
    found.first = corner[1] * constants.terrainSize[0] + corner[0];
    found.right = part[0];
    found.down = part[1];
    return found;
}

// Bilinear interpolation among four texels.
Real blend(Texels at, Int topLeft, Int topRight, Int bottomLeft, Int bottomRight) {
    precise Real top = toReal(topLeft) + toReal(topRight - topLeft) * at.right;
    precise Real bottom = toReal(bottomLeft) + toReal(bottomRight - bottomLeft) * at.right;
    precise Real value = top + (bottom - top) * at.down;
    return value;
}

// A slope texel holds two 16-bit numbers, each offset by 32768.
Int slopePart(Word texel, int side) {
    return asInt(side == 0 ? texel & 0xFFFFU : texel >> 16U) - 32768;
}

// The way downhill, which is minus the gradient, as a fraction of the steepest slope on the map.
Vec slopeAt(Position position) {
    // Fetch the four texels round the boid.
    Texels at = texelsAt(position);
    Int below = at.first + constants.terrainSize[0];
    Word a = fetchSlope(at.first);
    Word b = fetchSlope(at.first + 1);
    Word c = fetchSlope(below);
    Word d = fetchSlope(below + 1);
    // Blend them along each side of the map, which is x and y in 2D, and x and z in 3D.
    precise Vec slope = Vec(0.0F);
    for (int side = 0; side < 2; ++side) {
        int axis = side * (DIM - 1);
        slope[axis] = ONE_OVER_32767 * blend(at, slopePart(a, side), slopePart(b, side), slopePart(c, side), slopePart(d, side));
        if (HAS(FEATURE_SOFT)) {
            // Outside the box, slopes lead only inward, or they could hold boids against the edge's push.
            Int level = levelOf(position[axis]);
            Real inward = choose(level < Int(0), max(slope[axis], Real(0.0F)), min(slope[axis], Real(0.0F)));
            slope[axis] = choose(level < Int(0) || level > Int(WALLED_BOX), inward, slope[axis]);
        }
    }
    return slope;
}

// The level of the ground under a position; the floor where there are no hills.
Int groundAt(Position position) {
    if (!HAS(FEATURE_GROUND)) return Int(0);
    Texels at = texelsAt(position);
    Int below = at.first + constants.terrainSize[0];
    Real height = blend(at, asInt(fetchHeight(at.first)), asInt(fetchHeight(at.first + 1)),
                        asInt(fetchHeight(below)), asInt(fetchHeight(below + 1)));
    precise Real level = height * ONE_OVER_65535 * constants.groundQuanta;
    return min(toInt(level), Int(WALLED_BOX - 1));
}
