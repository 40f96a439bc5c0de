// Gathers a flock into a shape. Each boid has a home there, and homes are spread evenly, so every part gets its share
// however the model clumps. A boid flies to its home and then roams near it, turning back at the shape's edge.

// Turn rates in radians per step, at a weight of 1. The model's turn is limited to OWN_TURN, so homing wins.
#define OWN_TURN 0.06F
#define HOMING_TURN 0.2F
// Until it is home, a boid also covers this fraction of the distance in each step, so that a large world gathers too.
#define HURRY 0.012F
#define EDDY_STRENGTH 0.6F

Real clampedToOne(Real value) {
    return min(max(value, Real(0.0F)), Real(1.0F));
}

// `place` is in world units from the shape's centre. Outside the shape's box, this returns an empty border cell.
Word shapeCellAt(Vec place) {
    Int index = Int(0);
    for (int axis = DIM - 1; axis >= 0; --axis) {
        Real size = toReal(Int(constants.shapeSize[axis]));
        precise Real cell = min(max(place[axis] * constants.shapeCellsPerUnit[axis] + 0.5F * size, Real(0.0F)), size - 1.0F);
        index = index * constants.shapeSize[axis] + toInt(cell);
    }
    return fetchShape(index + SHAPE_HOMES);
}

// Returns which letter or other connected part a cell is in, or 0 for none.
Word partOf(Word cell) {
    return cell >> SHAPE_PART_BIT;
}

// Unpacks one byte per axis into a vector whose components run from -1 to 1.
Vec bytesOf(Word bits) {
    precise Vec vector = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) vector[axis] = (toReal(asInt((bits >> uint(8 * axis)) & 0xFFU)) - 128.0F) * (1.0F / 128.0F);
    return vector;
}

// Multiples of the golden ratio spread any number of boids evenly over the homes.
Vec homeOf(Word id) {
    Word home = fetchShape(asInt((id * 0x9E3779B9U) >> 16U));
    Vec jitter = bytesOf(scramble(id));
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        Real cell = toReal(asInt((home >> (SHAPE_HOME_BITS * uint(axis))) & ((1U << SHAPE_HOME_BITS) - 1U)));
        place[axis] = (cell + 0.5F + 0.45F * jitter[axis] - 0.5F * toReal(Int(constants.shapeSize[axis]))) * constants.shapeCell[axis];
    }
    return place;
}

// Returns slow swirls, which braid the paths home into streams.
Vec eddyAt(Position position) {
    precise Vec eddy = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real turns = fractionOfBox(position[(axis + 1) % DIM]) * (axis == 0 ? 2.0F : 3.0F) + constants.shapeEddyPhase;
        eddy[axis] = sineOf(turns) * EDDY_STRENGTH;
    }
    return eddy;
}

// Turns back a boid that would leave its part, and returns how far it moves. If there is no room, it stays put.
Vec keptInPart(INOUT(Boid) boid, Mask isHeld, Vec place, Word part, Vec leap) {
    precise Vec ahead = place + leap;
    Word there = shapeCellAt(ahead);
    Mask leaves = isHeld && partOf(there) != part;
    if (!mayMatter(leaves)) return leap;
    precise Vec rough = bytesOf(there) + jitterOf(idOf(boid.tag), DRAW_SHAPE) * Real(0.2F);
    Vec rebound = deflected(unit(leap), unit(rough));
    precise Vec velocity = rebound * lengthOf(boid.velocity);
    precise Vec back = rebound * lengthOf(leap);
    precise Vec instead = place + back;
    boid.velocity = choose(leaves, velocity, boid.velocity);
    return choose(leaves, choose(partOf(shapeCellAt(instead)) == part, back, Vec(0.0F)), leap);
}

// Adjusts the velocity that the model chose, and returns how far the boid moves. `before` is last step's velocity.
Vec moveInShape(INOUT(Boid) boid, Vec before, Vec wind) {
    Real weight = tuned(shape_weight);
    Real grip = min(weight, Real(1.0F));
    precise Vec place = Vec(0.0F) - offsetToTarget(boid.position, constants.shapeAnchor, constants.shapeBeyond);
    Vec home = homeOf(idOf(boid.tag));
    Word part = partOf(shapeCellAt(home));
    precise Vec toHome = home - place;
    Real away = lengthOf(toHome);
    precise Real leashes = away * reciprocal(Real(constants.shapeLeash));
    Mask isHome = partOf(shapeCellAt(place)) == part && leashes < Real(3.0F);
    precise Real astray = choose(isHome, clampedToOne(leashes - 1.0F), Real(1.0F));
    precise Real far = clampedToOne((leashes - 3.0F) * 0.1F);

    precise Real nearPace = choose(isHome, Real(constants.shapeStir), max(Real(constants.shapeStir), Real(constants.shapeCruise) * 0.25F));
    precise Real pace = nearPace + (constants.shapeCruise - nearPace) * far;
    precise Real speed = lengthOf(boid.velocity) * (1.0F - grip) + pace * grip;

    // The turn tightens near home. Otherwise a fast boid could overshoot, or circle a small part for ever.
    precise Real tightness = HOMING_TURN + 4.0F * speed * reciprocal(away);
    precise Real homing = min(weight * astray * tightness, Real(2.0F));
    precise Real freedom = OWN_TURN + 2.0F * (1.0F - grip) * (1.0F - grip);
    Vec was = headingOr(before, boid);
    precise Vec ownTurn = choose(isZero(boid.velocity), Vec(0.0F), unit(boid.velocity) - was);
    precise Vec aim = unit(toHome) + eddyAt(boid.position) * far;
    precise Vec turned = was + limit(ownTurn, freedom) + unit(aim) * homing;
    Vec heading = choose(dotOf(turned, turned) < Real(CANCELLED_SQUARE), was, unit(turned));

    precise Real stride = speed + choose(isHome, Real(0.0F), away) * min(HURRY * weight, Real(0.2F)) * clampedToOne(dotOf(heading, unit(aim)));
    precise Vec velocity = heading * speed;
    precise Vec leap = heading * stride + wind * (1.0F - grip);
    boid.velocity = velocity;
    // As the weight falls from 0.7 to 0.2, boids slip out one by one.
    precise Real firmness = 4.0F * weight - 1.8F;
    return keptInPart(boid, isHome && lifelongSigned(idOf(boid.tag)) < firmness, place, part, leap);
}
