// Separation, alignment and cohesion: Reynolds, "Flocks, Herds, and Schools" (1987), in the steering
// form of Shiffman's "The Nature of Code".

// With steer.damping, one rule makes at most this fraction of the change that it wants in a step. Two boids
// that align with each other both move, so more than a half would take them past each other.
#define DAMPED_FRACTION 0.4F
// A pair nearer than this fraction of the radius pushes with the largest term, and others with less.
#define NEAREST_FRACTION (1.0F / 256.0F)
// A gain so large that every pair pushes with the largest term.
#define SATURATING_GAIN 1e18F

// A choice reads as its place in its key's list, in src/models/steer.inl.
#define FALLOFF_INVERSE 0.0F
#define ALIGN_BY_HEADING 0.0F

struct Senses {
    Ranges ranges;
    Foes foes;
    Real termPerSpeed;  // a copy, which llvmpipe need not load again for every pair
    Real termPerUnit;
    Real nearGain;
    Real farGain;
    Real nearFade;  // the fraction of a push that is lost for each squared unit of distance
    Vec heading;
    Real cone;
};

struct Sums {
    Contacts contacts;
    Hunt hunt;
    VectorSum velocity;
    VectorSum offset;
};

Mask isDamped(Int species) {
    return trait(species, steer_damping) != Real(0.0F);
}

Mask fallsOff(Int species) {
    return trait(species, steer_separation_falloff) == Real(FALLOFF_INVERSE);
}

Senses sensesOf(Boid boid) {
    Int species = speciesOf(boid.tag);
    Real sight = trait(species, steer_sight);
    Real radius = trait(species, steer_separation_radius);
    precise Real termAtRadius = constants.largestTerm * NEAREST_FRACTION;
    precise Real inverseGain = radius * termAtRadius;
    precise Real farGain = max(sight, trait(species, species_fear_radius)) * termAtRadius;
    precise Real termPerUnit = constants.largestTerm * ODD_FACTOR * reciprocal(sight);

    Senses senses;
    senses.ranges = rangesOf(boid, radius, sight);
    senses.foes = foesOf(boid);
    senses.termPerSpeed = Real(constants.termPerSpeed);
    senses.termPerUnit = termPerUnit;
    senses.nearGain = choose(fallsOff(species), inverseGain, Real(SATURATING_GAIN));
    senses.farGain = farGain;
    senses.nearFade = choose(isDamped(species), reciprocal(senses.ranges.nearSquared), Real(0.0F));
    senses.heading = unit(boid.velocity);
    senses.cone = coneOf(trait(species, steer_view_angle), senses.heading);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    sums.hunt = noHunt();
    sums.velocity = noVectorSum();
    sums.offset = noVectorSum();
    return sums;
}

Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask inSight = pair.squaredDistance < senses.ranges.farSquared;
    Mask inView = HAS(FEATURE_VIEW_CONE) ? inSight && isInView(pair, senses.heading, senses.cone) : inSight;
    Mask seen = isFlockmate(pair, senses.ranges) && inView;
    Real nearness = roughInverseRoot(pair.squaredDistance);

    Mask isFoe = Mask(false);
    if (mayBeFoe(pair, senses.foes)) {
        precise Real urgency = nearness * min(nearness * senses.farGain, Real(constants.largestTerm));
        isFoe = gatherFoe(sums.hunt, senses.foes, senses.ranges, pair, termIf(Mask(true), pair.offset, urgency), inView);
    }
    precise Real push = nearness * min(nearness * senses.nearGain, Real(constants.largestTerm));
    // A push that fades to nothing at the radius does not switch on and off as a neighbour crosses it.
    if (HAS(FEATURE_DAMPING)) push = push - push * min(pair.squaredDistance * senses.nearFade, Real(1.0F));
    Mask close = keepApart(sums.contacts, senses.ranges, pair, push);
    countIf(sums.contacts.seen, pair, seen);
    add(sums.velocity, pair, termIf(seen, pair.velocity, senses.termPerSpeed));
    add(sums.offset, pair, termIf(seen, pair.offset, senses.termPerUnit));
    return seen || close || isFoe;
}

// One rule's force, from the change of velocity that it wants.
Vec steering(Vec change, Int species, Real weight) {
    if (HAS(FEATURE_DAMPING)) {
        precise Real fraction = min(DAMPED_FRACTION * reciprocal(abs(weight)), Real(1.0F));
        precise Vec gentler = change * choose(isDamped(species), fraction, Real(1.0F));
        change = gentler;
    }
    return limit(change, trait(species, steer_max_force));
}

Vec toward(Vec wanted, Boid boid, Real weight) {
    Int species = speciesOf(boid.tag);
    precise Vec change = unit(wanted) * trait(species, steer_max_speed) - boid.velocity;
    Vec full = steering(change, species, weight);
    precise Vec force = choose(isZero(wanted), Vec(0.0F), full) * weight;
    return force;
}

Vec alignmentOf(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Mask byHeading = trait(species, steer_alignment_mode) == Real(ALIGN_BY_HEADING);
    precise Real scale = toReal(sums.contacts.seen) * constants.termPerSpeed;
    precise Vec mean = valueOf(sums.velocity) * reciprocal(scale);
    precise Vec atFullSpeed = unit(valueOf(sums.velocity)) * trait(species, steer_max_speed);
    precise Vec change = choose(byHeading, atFullSpeed, mean) - boid.velocity;
    Real weight = trait(species, steer_alignment);
    Mask aimless = sums.contacts.seen == Int(0) || (byHeading && isZero(valueOf(sums.velocity)));
    Vec full = steering(change, species, weight);
    precise Vec force = choose(aimless, Vec(0.0F), full) * weight;
    return force;
}

// Damped, pushes that nearly cancel give a weak force, and not a full one in a direction that keeps changing.
Vec separationOf(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Vec away = valueOf(sums.contacts.away);
    precise Vec force = toward(away, boid, trait(species, steer_separation));
    if (HAS(FEATURE_DAMPING)) {
        Real pushesInLargestTerm = choose(fallsOff(species), Real(1.0F / NEAREST_FRACTION), Real(1.0F));
        precise Real pushesAtRadius = lengthOf(away) * pushesInLargestTerm * reciprocal(Real(constants.largestTerm));
        precise Real strength = min(2.0F * pushesAtRadius, Real(1.0F));
        force = force * choose(isDamped(species), strength, Real(1.0F));
    }
    return force;
}

Vec accelerationOf(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Vec separation = separationOf(boid, sums);
    Vec alignment = alignmentOf(boid, sums);
    Vec cohesion = toward(valueOf(sums.offset), boid, trait(species, steer_cohesion));
    precise Vec sum = EXPLAIN(separation) + EXPLAIN(alignment) + EXPLAIN(cohesion);
    if (HAS(FEATURE_FOOD)) {
        Vec food = toward(offsetToFood(boid), boid, tuned(food_weight));
        sum = sum + EXPLAIN(food);
    }
    if (HAS(FEATURE_SLOPE)) {
        precise Vec terrain = slopeAt(boid.position) * (tuned(terrain_weight) * trait(species, steer_max_force));
        sum = sum + EXPLAIN(terrain);
    }
    if (HAS(FEATURE_SPECIES)) {
        precise Vec escape = Vec(0.0F) - valueOf(sums.hunt.threats);
        precise Vec hunting = toward(escape, boid, trait(species, steer_flee)) +
                              toward(valueOf(sums.hunt.prey), boid, trait(species, steer_chase));
        sum = sum + EXPLAIN(hunting);
    }
    return sum;
}

Boid respond(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    precise Vec pushed = boid.velocity + accelerationOf(boid, sums);
    Vec velocity = limit(pushed, trait(species, steer_max_speed));
    Real slowest = trait(species, steer_min_speed);
    precise Real slowestSquared = slowest * slowest;
    precise Vec lengthened = unit(velocity) * slowest;
    boid.velocity = choose(dotOf(velocity, velocity) < slowestSquared, lengthened, velocity);
    return boid;
}
