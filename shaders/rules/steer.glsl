// Separation, alignment and cohesion: Reynolds, "Flocks, Herds, and Schools" (1987), in the steering
// form of Shiffman's "The Nature of Code".

// With steer.damping, one rule makes at most this share of the change that it wants in a step. Two boids
// that align with each other both move, so more than a half would take them past each other.
#define DAMPED_SHARE 0.4F

Mask isDamped(Int kind) {
    return trait(kind, steer_damping) != Real(0.0F);
}

Word speciesSet(Real bits) {
    return asWord(toInt(bits)) << ID_BITS;
}

Senses sensesOf(Boid boid) {
    Int kind = speciesOf(boid.tag);
    Real sight = trait(kind, steer_sight);
    Real radius = trait(kind, steer_separation_radius);
    // A pair nearer than 1/256 of the radius pushes with a full share, and others with less.
    precise Real sharePerRadius = constants.pairShare * 0.00390625F;
    precise Real inverseGain = radius * sharePerRadius;
    precise Real farGain = sight * sharePerRadius;
    // The odd factor keeps round distances off the boundaries between integers.
    precise Real sharesPerUnit = constants.pairShare * 0.9871F * reciprocal(sight);

    Senses senses = noSenses();
    senses.nearSquared = squaredReach(radius);
    senses.farSquared = squaredReach(sight);
    senses.sharesPerUnit = sharesPerUnit;
    senses.nearGain = choose(trait(kind, steer_separation_falloff) == Real(0.0F), inverseGain, Real(1e18F));
    senses.farGain = farGain;
    if (HAS(FEATURE_DAMPING)) senses.nearFade = choose(isDamped(kind), reciprocal(senses.nearSquared), Real(0.0F));
    if (HAS(FEATURE_VIEW_CONE)) {
        senses.heading = unit(boid.velocity);
        senses.cone = coneOf(trait(kind, steer_view_angle), senses.heading);
    }
    if (HAS(FEATURE_SPECIES)) {
        senses.flocks = speciesSet(trait(kind, species_flocks));
        senses.flees = speciesSet(trait(kind, species_flees));
        senses.chases = speciesSet(trait(kind, species_chases));
    }
    return senses;
}

void gather(INOUT(Sums) sums, Senses senses, Pair pair) {
    Mask close = pair.counts && pair.squaredDistance < senses.nearSquared;
    Mask inSight = pair.counts && pair.squaredDistance < senses.farSquared;
    Mask seen = inSight;
    if (HAS(FEATURE_VIEW_CONE)) seen = seen && isInView(senses, pair);
    Real nearness = roughInverseRoot(pair.squaredDistance);

    if (HAS(FEATURE_SPECIES)) {
        if (mayMatter((pair.tag & (senses.flees | senses.chases)) != Word(0U))) {
            precise Real urgency = nearness * min(nearness * senses.farGain, Real(constants.pairShare));
            IVec share = shareIf(inSight, pair.offset, urgency);
            sums.threats = sums.threats + choose((pair.tag & senses.flees) != Word(0U), share, IVec(0));
            sums.prey = sums.prey + choose(seen && (pair.tag & senses.chases) != Word(0U), share, IVec(0));
        }
        Mask flockmate = (pair.tag & senses.flocks) != Word(0U);
        close = close && flockmate;
        seen = seen && flockmate;
    }
    precise Real push = nearness * min(nearness * senses.nearGain, Real(constants.pairShare));
    // A push that fades to nothing at the radius does not switch on and off as a neighbour crosses it.
    if (HAS(FEATURE_DAMPING)) push = push - push * min(pair.squaredDistance * senses.nearFade, Real(1.0F));
    sums.away = sums.away - shareIf(close, pair.offset, push);
    sums.coincident = sums.coincident + oneIf(close && pair.squaredDistance == Real(0.0F));
    sums.heading = sums.heading + shareIf(seen, pair.velocity, senses.sharesPerSpeed);
    sums.center = sums.center + shareIf(seen, pair.offset, senses.sharesPerUnit);
    sums.seen = sums.seen + oneIf(seen);
}

// One rule's force, from the change of velocity that it wants.
Vec steering(Vec change, Int kind, Real weight) {
    if (HAS(FEATURE_DAMPING)) {
        precise Real share = min(DAMPED_SHARE * reciprocal(abs(weight)), Real(1.0F));
        precise Vec gentler = change * choose(isDamped(kind), share, Real(1.0F));
        change = gentler;
    }
    return limit(change, trait(kind, steer_max_force));
}

Vec toward(Vec wanted, Boid boid, Real weight) {
    Int kind = speciesOf(boid.tag);
    precise Vec change = unit(wanted) * trait(kind, steer_max_speed) - boid.velocity;
    Vec full = steering(change, kind, weight);
    precise Vec force = choose(isZero(wanted), Vec(0.0F), full) * weight;
    return force;
}

Vec alignmentOf(Boid boid, Sums sums) {
    Int kind = speciesOf(boid.tag);
    Mask byHeading = trait(kind, steer_alignment_mode) == Real(0.0F);
    precise Real shares = toReal(sums.seen) * constants.sharesPerSpeed;
    precise Vec mean = toReal(sums.heading) * reciprocal(shares);
    precise Vec atFullSpeed = unit(toReal(sums.heading)) * trait(kind, steer_max_speed);
    precise Vec change = choose(byHeading, atFullSpeed, mean) - boid.velocity;
    Real weight = trait(kind, steer_alignment);
    Mask aimless = sums.seen == Int(0) || (byHeading && isZero(toReal(sums.heading)));
    Vec full = steering(change, kind, weight);
    precise Vec force = choose(aimless, Vec(0.0F), full) * weight;
    return force;
}

// Damped, pushes that nearly cancel give a weak force, and not a full one in a direction that keeps changing.
Vec separationOf(Boid boid, Sums sums) {
    Int kind = speciesOf(boid.tag);
    precise Vec force = toward(toReal(sums.away), boid, trait(kind, steer_separation));
    if (HAS(FEATURE_DAMPING)) {
        Real radiusPushesInShare = choose(trait(kind, steer_separation_falloff) == Real(0.0F), Real(256.0F), Real(1.0F));
        precise Real radiusPushes = lengthOf(toReal(sums.away)) * radiusPushesInShare * reciprocal(Real(constants.pairShare));
        precise Real strength = min(2.0F * radiusPushes, Real(1.0F));
        force = force * choose(isDamped(kind), strength, Real(1.0F));
    }
    return force;
}

Forces forcesOn(Boid boid, Sums sums) {
    Int kind = speciesOf(boid.tag);
    Forces forces = noForces();
    forces.separation = separationOf(boid, sums);
    forces.alignment = alignmentOf(boid, sums);
    forces.cohesion = toward(toReal(sums.center), boid, trait(kind, steer_cohesion));
    if (HAS(FEATURE_FOOD)) {
        Vec offset = offsetToTarget(boid.position, constants.foodAnchor, constants.foodBeyond);
        forces.food = toward(offset, boid, tuned(food_weight));
    }
    if (HAS(FEATURE_SLOPE)) {
        precise Vec terrain = slopeAt(boid.position) * (tuned(terrain_weight) * trait(kind, steer_max_force));
        forces.terrain = terrain;
    }
    if (HAS(FEATURE_SPECIES)) {
        precise Vec species = toward(toReal(IVec(0) - sums.threats), boid, trait(kind, steer_flee)) +
                              toward(toReal(sums.prey), boid, trait(kind, steer_chase));
        forces.species = species;
    }
    return forces;
}

Vec respond(Boid boid, Forces forces) {
    Int kind = speciesOf(boid.tag);
    precise Vec pushed = boid.velocity + sumOf(forces);
    Vec velocity = limit(pushed, trait(kind, steer_max_speed));
    Real slowest = trait(kind, steer_min_speed);
    precise Real slowestSquared = slowest * slowest;
    precise Vec lengthened = unit(velocity) * slowest;
    return choose(dotOf(velocity, velocity) < slowestSquared, lengthened, velocity);
}
