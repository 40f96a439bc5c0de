// Static obstacles are stored as a distance field, so the cost does not depend on how many there are. Boids only ever
// occupy open cells. A move is made in hops, each taken only if the clearances at its two ends cover all of it.

#define OBSTACLE_HOPS 8
#define ESCAPE_ATTEMPTS 8
#define CARRYING_HOPS 256
// A boid that slides along a surface rises from it at this slope, until it is SLIDING_SKINS times fieldSkin away.
#define SLIDING_LIFT 0.25F
#define SLIDING_SKINS 4.0F
#define DETOUR_SKINS 64.0F

struct FieldCell {
    Real clearance;  // no point of the cell is nearer to an obstacle
    Word detail;     // three 10-bit numbers: the outward normal if the cell is open, or else an open cell's coordinates
};

Int fieldIndexOf(Position position) {
    Int index = Int(0);
    for (int axis = DIM - 1; axis >= 0; --axis) {
        precise Real place = (fractionOfBox(position[axis]) + constants.fieldMargin) * constants.fieldCellsPerBox[axis];
        index = index * constants.fieldSize[axis] + min(toInt(place), Int(constants.fieldSize[axis] - 1));
    }
    return index;
}

FieldCell fieldAt(Position position) {
    Int index = fieldIndexOf(position);
    FieldCell cell;
    cell.clearance = fromBits(fetchField(index, 0));
    cell.detail = fetchField(index, 1);
    return cell;
}

Mask isOpen(FieldCell cell) {
    return cell.clearance >= Real(constants.fieldSkin);
}

Real detailOf(FieldCell cell, int axis) {
    return toReal(asInt((cell.detail >> uint(10 * axis)) & 0x3FFU));
}

Vec normalOf(FieldCell cell) {
    precise Vec normal = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) normal[axis] = (detailOf(cell, axis) - 512.0F) * ONE_OVER_511;
    return normal;
}

FieldCell stillObstacleAt(Position position) {
    if (HAS(FEATURE_FIELD)) return fieldAt(position);
    FieldCell cell;
    cell.clearance = Real(FARTHEST);
    cell.detail = Word(0U);
    return cell;
}

// Returns the nearest obstacle, from the field or from the moving obstacles that are not `ignored`.
FieldCell obstacleAt(Position position, MovingSet ignored) {
    FieldCell cell = stillObstacleAt(position);
    if (!HAS(FEATURE_MOVING_OBSTACLES)) return cell;
    Real nearest = Real(FARTHEST);
    Vec outward = Vec(0.0F);
    for (int index = 0; index < constants.movingObstacles; ++index) {
        Vec way = Vec(0.0F);
        Real clearance = clearanceOfMoving(index, offsetFromMoving(index, position), way);
        clearance = choose(isInSet(ignored, index), Real(FARTHEST), clearance);
        outward = choose(clearance < nearest, way, outward);
        nearest = min(clearance, nearest);
    }
    precise Vec parts = unit(outward) * Real(511.0F) + Vec(512.5F);
    Word normal = Word(0U);
    for (int axis = 0; axis < DIM; ++axis) normal = normal | asWord(toInt(parts[axis])) << uint(10 * axis);
    Mask isNearer = nearest < cell.clearance;
    cell.detail = choose(isNearer, normal, cell.detail);
    cell.clearance = choose(isNearer, nearest, cell.clearance);
    return cell;
}

// Returns a free position for a boid that starts inside an obstacle, or has one placed on top of it.
Position wayOut(FieldCell cell, Word id) {
    Position position = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) {
        // An open cell's normal, if read as coordinates, could overflow an Int.
        Real openCell = choose(isOpen(cell), Real(0.0F), detailOf(cell, axis));
        precise Real place = openCell + 0.5F + 0.4F * randomSigned(id, DRAW_PLACE + uint(axis));
        precise Real fraction = place * reciprocal(Real(constants.fieldCellsPerBox[axis])) - constants.fieldMargin;
        precise Real level = fraction * TWO_TO_THE_29;
        position[axis] = coordinateAt(toInt(level));
    }
    return position;
}

// Returns cheap noise, which keeps a boid from meeting a surface exactly head on for ever.
Vec jitterOf(Word id, uint purpose) {
    Word bits = randomBits(id, purpose);
    FieldCell noise;
    noise.clearance = Real(0.0F);
    noise.detail = bits;
    return normalOf(noise);
}

// Returns a turn along and away from the nearest surface, if the boid would meet it within avoid.distance.
Vec dodgeObstacles(Boid boid, FieldCell here, Vec heading) {
    Vec normal = normalOf(here);
    precise Real approach = 0.0F - dotOf(heading, normal);
    precise Real urgency = approach - here.clearance * reciprocal(tuned(avoid_distance));
    if (!mayMatter(urgency > Real(0.0F))) return Vec(0.0F);
    precise Vec sideways = heading + normal * approach + jitterOf(idOf(boid.tag), DRAW_DODGE) * Real(0.01F);
    precise Real strength = choose(isOpen(here), max(urgency, Real(0.0F)), Real(0.0F)) * tuned(avoid_turn);
    precise Vec dodge = (unit(sideways) + normal) * strength;
    return dodge;
}

// Reflects a direction in the surface, or turns it outward if it only grazes the surface.
Vec deflected(Vec way, Vec normal) {
    precise Real outward = max(-2.0F * dotOf(way, normal), Real(0.5F));
    precise Vec turned = way + normal * outward;
    return unit(turned);
}

FieldCell obstacleAt(Position position) {
    return obstacleAt(position, movingSetOf(Word(0U), Word(0U)));
}

FieldCell eitherCell(Mask wanted, FieldCell a, FieldCell b) {
    a.clearance = choose(wanted, a.clearance, b.clearance);
    a.detail = choose(wanted, a.detail, b.detail);
    return a;
}

Mask isSafeHop(Position from, FieldCell here, Position to, FieldCell there) {
    precise Real covered = here.clearance + there.clearance;
    return isOpen(there) && lengthOf(offsetBetween(from, to)) <= covered;
}

// Moves a boid the distance `left` along `way`, sliding around any obstacle that is not `ignored`. If there is no short
// way around, the boid stops where it met the obstacle.
void carry(INOUT(Boid) boid, Vec way, Real left, MovingSet ignored) {
    Position position = boid.position;
    FieldCell here = obstacleAt(position, ignored);
    Mask isDue = left > Real(0.0F) && isOpen(here);
    // The boid keeps to the side that it first picks, because the field's normals are too rough to pick again.
    precise Vec side = jitterOf(idOf(boid.tag), DRAW_DODGE) * Real(0.01F);
    Real refusals = Real(0.0F);
    Mask hasMet = Mask(false);
    precise Real longestDetour = 8.0F * left + DETOUR_SKINS * constants.fieldSkin;
    for (int hop = 0; hop < CARRYING_HOPS && anyLane(isDue); ++hop) {
        Vec normal = normalOf(here);
        Mask slides = refusals > Real(0.0F) || (hasMet && here.clearance < left && dotOf(way, normal) < Real(0.0F));
        precise Vec wanted = way + side;
        precise Vec alongSurface = wanted - normal * dotOf(wanted, normal);
        // A hop is only as long as the clearance, so the boid stays a little way off the surface.
        precise Real standOff = SLIDING_SKINS * Real(constants.fieldSkin);
        precise Real lift = (refusals + toReal(oneIf(here.clearance < standOff))) * SLIDING_LIFT;
        precise Vec lifted = unit(alongSurface) + normal * lift;
        Vec heading = choose(slides, unit(lifted), way);
        precise Real longest = here.clearance + 0.9F * constants.fieldSkin;
        Real stride = min(longest, choose(slides, max(left, standOff), left));
        precise Vec leap = heading * stride;
        Move move;
        moveBy(position, leap, move);
        FieldCell there = obstacleAt(move.position, ignored);
        Mask taken = isDue && isSafeHop(position, here, move.position, there);
        position = choose(taken, move.position, position);
        here = eitherCell(taken, there, here);
        side = choose(taken && slides, unit(alongSurface), side);
        precise Real rest = left - stride * choose(slides, dotOf(heading, way), Real(1.0F));
        left = choose(taken, rest, left);
        boid.position = choose(taken && (left <= Real(0.0F) || !hasMet), position, boid.position);
        precise Real oneMore = refusals + 1.0F;
        refusals = choose(taken, Real(0.0F), oneMore);
        hasMet = hasMet || !taken;
        isDue = isDue && left > Real(0.0F) && lengthOf(offsetBetween(boid.position, position)) < longestDetour;
    }
}

// Returns the fraction of its own motion by which a wall or box must carry a boid. The boid was at `start` when the
// wall began to move, and is now at `position`. `motion` is set to the wall's motion at the boid.
Real sweepOf(int index, Position start, Position position, OUT(Vec) motion) {
    Vec offset = offsetFromMoving(index, start);
    precise Vec shifted = offset + vecOf(constants.movingShifts[index]);
    // This is where the boid would be if it had moved with the wall.
    Vec attached = turnedBy(shifted, Real(constants.movingTurns[index][2]), Real(constants.movingTurns[index][3]));
    precise Vec wallsMotion = attached - offset;
    motion = wallsMotion;
    Vec outward = Vec(0.0F);
    Real clearance = clearanceOfMoving(index, attached, outward);
    Vec normal = unit(outward);
    Real closing = dotOf(wallsMotion, normal);
    precise Real remaining = clearance - closing + dotOf(offsetBetween(start, position), normal);
    precise Real nearest = 1.25F * Real(constants.fieldSkin);
    precise Real least = 0.001F * Real(constants.fieldSkin);
    precise Real fraction = (1.5F * constants.fieldSkin - remaining) * reciprocal(max(closing, least));
    return choose(clearance > Real(0.0F) && remaining < nearest && closing > least, min(fraction, Real(1.0F)), Real(0.0F));
}

bool hasMoved(int index) {
    vec4 shift = constants.movingShifts[index];
    return shift[0] != 0.0F || shift[1] != 0.0F || shift[2] != 0.0F || constants.movingTurns[index][3] != 0.0F;
}

// A wall or box that has moved or turned keeps each boid on its original side, however thin or fast it is. It carries
// the boid along its own motion, so that the segments of one wall agree. It may even push the boid into a ball, which
// then gives way.
void sweepByMovingWalls(INOUT(Boid) boid) {
    Position start = boid.position;
    MovingSet ignored = movingSetOf(Word(0U), Word(0U));
    Vec motion = Vec(0.0F);
    for (int index = 0; index < constants.movingObstacles; ++index) {
        if (hasMoved(index)) addToSet(ignored, index, sweepOf(index, start, start, motion) > Real(0.0F));
    }
    if (!anyLane((ignored.low | ignored.high) != Word(0U))) return;
    MovingSet sweepers = ignored;
    MovingSet around = movingObstaclesAt(start);
    ignored = movingSetOf(ignored.low | around.low | Word(constants.movingBallsLow),
                          ignored.high | around.high | Word(constants.movingBallsHigh));
    for (int index = 0; index < constants.movingObstacles; ++index) {
        if (!anyLane(isInSet(sweepers, index))) continue;
        Real fraction = sweepOf(index, start, boid.position, motion);
        precise Real distance = fraction * lengthOf(motion);
        carry(boid, unit(motion), choose(isInSet(sweepers, index), distance, Real(0.0F)), ignored);
    }
}

// Pushes a boid out of the moving obstacles that it is in, by the shortest way or else any free one, but never through
// another obstacle. Returns the obstacles that it is still in, which `here` then leaves out.
MovingSet leaveMovingObstacles(INOUT(Boid) boid, INOUT(FieldCell) here) {
    MovingSet around = movingObstaclesAt(boid.position);
    FieldCell others = obstacleAt(boid.position, around);
    Mask stuck = !isOpen(here);
    precise Real depth = choose(stuck, (1.5F * constants.fieldSkin - here.clearance) * 1.01F, Real(0.0F));
    Vec way = normalOf(here);
    for (int attempt = 0; attempt < ESCAPE_ATTEMPTS && anyLane(stuck); ++attempt) {
        precise Vec leap = unit(way) * depth;
        Move move;
        moveBy(boid.position, leap, move);
        FieldCell there = obstacleAt(move.position);
        precise Real covered = others.clearance + obstacleAt(move.position, around).clearance;
        Mask isFree = stuck && depth <= covered && isOpen(there);
        boid.position = choose(isFree, move.position, boid.position);
        here = eitherCell(isFree, there, here);
        stuck = stuck && !isFree;
        way = jitterOf(idOf(boid.tag), DRAW_PLACE + uint(attempt));
        depth = depth * 1.5F;
    }
    here = eitherCell(stuck, others, here);
    return movingSetOf(choose(stuck, around.low, Word(0U)), choose(stuck, around.high, Word(0U)));
}

// Returns whether the boid met the ground. Any distance that remains after the last hop is dropped.
Mask moveAmongObstacles(INOUT(Boid) boid, FieldCell here, Vec distance) {
    if (HAS(FEATURE_FIELD) && anyLane(!isOpen(here))) {
        FieldCell still = fieldAt(boid.position);
        boid.position = choose(isOpen(still), boid.position, wayOut(still, idOf(boid.tag)));
        here = obstacleAt(boid.position);
    }
    // A boid that is wedged in a moving obstacle flies on through that obstacle until it is free.
    MovingSet ignored = movingSetOf(Word(0U), Word(0U));
    if (HAS(FEATURE_MOVING_OBSTACLES) && anyLane(!isOpen(here))) ignored = leaveMovingObstacles(boid, here);
    precise Real left = lengthOf(distance);
    Vec way = unit(distance);
    Mask moving = Mask(true);
    Mask landed = Mask(false);
    int hop = 0;
    do {
        precise Real stride = min(left, here.clearance + 0.9F * constants.fieldSkin);
        precise Vec leap = way * stride;
        Move move;
        moveBy(boid.position, leap, move);
        FieldCell there = obstacleAt(move.position, ignored);
        Mask safe = isSafeHop(boid.position, here, move.position, there);
        Mask taken = moving && safe;

        Vec inward = choose(taken, move.inward, Vec(0.0F));
        way = pointInward(way, inward);
        boid.velocity = pointInward(boid.velocity, inward);
        boid.position = choose(taken, move.position, boid.position);
        landed = landed || (taken && move.landed);
        left = left - choose(taken, stride, Real(0.0F));
        Mask blocked = moving && !safe;
        if (anyLane(blocked)) {
            precise Vec rough = normalOf(here) + jitterOf(idOf(boid.tag), DRAW_DODGE + uint(hop)) * Real(0.2F);
            Vec rebound = deflected(way, unit(rough));
            precise Vec velocity = rebound * lengthOf(boid.velocity);
            way = choose(blocked, rebound, way);
            boid.velocity = choose(blocked, velocity, boid.velocity);
        }
        here = eitherCell(taken, there, here);
        moving = moving && left > Real(0.0F) && !(landed && Mask(HAS(FEATURE_PERCH)));
        ++hop;
    } while (hop < OBSTACLE_HOPS && anyLane(moving));
    return landed;
}
