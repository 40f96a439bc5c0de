// Runs one of the functions that a user's rule has for a cell.
#include "sim/batch.glsl"
#include "sim/dialect.glsl"
#include "models/rule_support.glsl"
#include USER_RULE

int countCells() {
    return constants.cellCounts.x * constants.cellCounts.y * (DIM == 2 ? 1 : constants.cellCounts.z);
}

vec4 resultFor(int cell) {
    // A uniform is read through a boid's tag, though here its value does not matter.
    Boid nobody;
    nobody.tag = 0U;
    vec4 result = vec4(0.0);
    runOnCell(nobody, cell, result);
    return result;
}
