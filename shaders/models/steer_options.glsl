// The details behind steer.glsl: the keys that vary its three rules, and the scales of its integer sums.

// With steer.damping, one rule makes at most this fraction of the change that it wants in a step. Two boids
// that align with each other both move, so more than a half would take them past each other.
#define DAMPED_FRACTION 0.4F
// A pair nearer than this fraction of the radius pushes with the largest term, and others with less.
#define NEAREST_FRACTION (1.0F / 256.0F)
// A gain so large that every pair pushes with the largest term.
#define SATURATING_GAIN 1e18F

// A choice key reads as the index of its value in the list in src/models/steer.inl.
#define FALLOFF_INVERSE 0.0F
#define ALIGN_BY_HEADING 0.0F

// What a boid works out once, before it looks at its neighbours.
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

Mask isDamped(Int species) {
    return trait(species, steer_damping) != Real(0.0F);
}

Mask fallsOff(Int species) {
    return trait(species, steer_separation_falloff) == Real(FALLOFF_INVERSE);
}

Mask alignsByHeading(Int species) {
    return trait(species, steer_alignment_mode) == Real(ALIGN_BY_HEADING);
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

Mask canSee(IN(Senses) senses, IN(Pair) pair) {
    Mask inSight = pair.squaredDistance < senses.ranges.farSquared;
    return HAS(FEATURE_VIEW_CONE) ? inSight && isInView(pair, senses.heading, senses.cone) : inSight;
}

// Returns the scale that makes a pair's offset as long as `gain` over its distance, up to the largest term.
Real inverseFalloff(IN(Pair) pair, Real gain) {
    Real nearness = roughInverseRoot(pair.squaredDistance);
    precise Real scale = nearness * min(nearness * gain, Real(constants.largestTerm));
    return scale;
}

Mask gatherHunt(INOUT(Hunt) hunt, IN(Senses) senses, IN(Pair) pair, Mask inView) {
    if (!mayBeFoe(pair, senses.foes)) return Mask(false);
    IVec term = termIf(Mask(true), pair.offset, inverseFalloff(pair, senses.farGain));
    return gatherFoe(hunt, senses.foes, senses.ranges, pair, term, inView);
}

Real pushOf(IN(Senses) senses, IN(Pair) pair) {
    precise Real push = inverseFalloff(pair, senses.nearGain);
    // A push that fades to nothing at the radius does not switch on and off as a neighbour crosses it.
    if (HAS(FEATURE_DAMPING)) push = push - push * min(pair.squaredDistance * senses.nearFade, Real(1.0F));
    return push;
}

Vec damped(Vec change, Int species, Real weight) {
    if (!HAS(FEATURE_DAMPING)) return change;
    precise Real fraction = min(DAMPED_FRACTION * reciprocal(abs(weight)), Real(1.0F));
    precise Vec gentler = change * choose(isDamped(species), fraction, Real(1.0F));
    return gentler;
}

// When damped, pushes that nearly cancel give a weak force, and not a full one in a direction that keeps changing.
Vec softenedIfWeak(Vec separation, IN(Sums) sums, Int species) {
    if (!HAS(FEATURE_DAMPING)) return separation;
    Real pushesInLargestTerm = choose(fallsOff(species), Real(1.0F / NEAREST_FRACTION), Real(1.0F));
    precise Real pushesAtRadius = lengthOf(valueOf(sums.contacts.away)) * pushesInLargestTerm * reciprocal(Real(constants.largestTerm));
    precise Real strength = min(2.0F * pushesAtRadius, Real(1.0F));
    precise Vec softened = separation * choose(isDamped(species), strength, Real(1.0F));
    return softened;
}

// Returns the neighbours' heading at full speed, or their mean velocity, depending on steer.alignment_mode.
Vec neighborsVelocity(IN(Sums) sums, Int species) {
    precise Vec atFullSpeed = unit(valueOf(sums.velocity)) * trait(species, steer_max_speed);
    if (!HAS(FEATURE_SPEED_OPTIONS)) return atFullSpeed;
    precise Real scale = toReal(sums.contacts.seen) * constants.termPerSpeed;
    precise Vec mean = valueOf(sums.velocity) * reciprocal(scale);
    return choose(alignsByHeading(species), atFullSpeed, mean);
}

Mask hasNoneToAlignWith(IN(Sums) sums, Int species) {
    Mask cancels = isZero(valueOf(sums.velocity));
    return HAS(FEATURE_SPEED_OPTIONS) ? sums.contacts.seen == Int(0) || (alignsByHeading(species) && cancels) : cancels;
}

Vec withinSpeedLimits(Vec wanted, Int species) {
    Vec velocity = limit(wanted, trait(species, steer_max_speed));
    if (!HAS(FEATURE_SPEED_OPTIONS)) return velocity;
    Real slowest = trait(species, steer_min_speed);
    precise Real slowestSquared = slowest * slowest;
    precise Vec lengthened = unit(velocity) * slowest;
    return choose(dotOf(velocity, velocity) < slowestSquared, lengthened, velocity);
}
