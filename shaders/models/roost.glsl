// A pull toward the whole flock, after Anthony Steed's boids for DIVE. Its parameters are per second,
// while velocities are kept per step. Perching is in move.glsl.

struct Senses {
    Ranges ranges;
    Real termPerUnit;
};

struct Sums {
    Contacts contacts;
};

Senses sensesOf(Boid boid) {
    Real distance = tuned(roost_proximity_distance);
    precise Real termPerUnit = constants.largestTerm * ODD_FACTOR * reciprocal(distance);
    Senses senses;
    senses.ranges = rangesOf(boid, distance, Real(0.0F));
    senses.termPerUnit = termPerUnit;
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    return sums;
}

Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask close = keepApart(sums.contacts, senses.ranges, pair, senses.termPerUnit);
    countIf(sums.contacts.seen, pair, close);
    return close;
}

Boid respond(Boid boid, IN(Sums) sums) {
    Real dt = reciprocal(tuned(world_rate));
    Real flying = totalOf(TOTAL_FLYING);
    precise Real toMean = reciprocal(max(flying, Real(1.0F))) * PER_TALLY_UNIT;
    precise Vec toCenter = (totalsOf(TOTAL_FLYING_PLACE) - toReal(coarsePlace(boid.position)) * flying) * toMean;
    for (int axis = 0; axis < DIM; ++axis) toCenter[axis] = toCenter[axis] * reciprocal(Real(constants.boxesPerUnit[axis]));
    precise Vec meanVelocity = totalsOf(TOTAL_FLYING_VELOCITY) * (toMean * constants.speedCeiling);
    precise Vec crowding = valueOf(sums.contacts.away) * reciprocal(sensesOf(boid).termPerUnit);

    precise Vec proximity = crowding * (tuned(roost_proximity) * dt * dt);
    precise Vec inertia = meanVelocity * (tuned(roost_inertia) * dt);
    precise Vec pull = toCenter * (tuned(roost_pull) * dt * dt);
    precise Vec pushed = boid.velocity + (EXPLAIN(proximity) + EXPLAIN(inertia) + EXPLAIN(pull));
    precise Real fastest = tuned(roost_max_speed) * dt;
    boid.velocity = limit(pushed, fastest);
    return boid;
}
