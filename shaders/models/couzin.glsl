// Couzin, Krause, James, Ruxton and Franks, "Collective Memory and Spatial Sorting in Animal Groups"
// (2002). The orientation and attraction sums are each normalised before they are added. The goal is from
// Couzin, Krause, Franks and Levin, "Effective Leadership and Decision-Making in Animal Groups on the Move" (2005).

struct Senses {
    Ranges ranges;
    Foes foes;
    Real middleSquared;  // where orientation gives way to attraction
    Vec heading;
    Real cone;
};

struct Sums {
    Contacts contacts;
    Hunt hunt;
    VectorSum heading;
    VectorSum toward;
    Int close;
    Int oriented;
};

Senses sensesOf(Boid boid) {
    Int species = speciesOf(boid.tag);
    precise Real middle = trait(species, couzin_repulsion_radius) + trait(species, couzin_orientation_width);
    precise Real outer = middle + trait(species, couzin_attraction_width);
    Senses senses;
    senses.ranges = rangesOf(boid, trait(species, couzin_repulsion_radius), outer);
    senses.foes = foesOf(boid);
    senses.middleSquared = squaredReach(middle);
    senses.heading = unit(boid.velocity);
    senses.cone = coneOf(trait(species, couzin_view_angle), senses.heading);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    sums.hunt = noHunt();
    sums.heading = noVectorSum();
    sums.toward = noVectorSum();
    sums.close = Int(0);
    sums.oriented = Int(0);
    return sums;
}

Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask inView = pair.squaredDistance < senses.ranges.farSquared && isInView(pair, senses.heading, senses.cone);
    precise Real termPerUnit = inverseRoot(pair.squaredDistance) * constants.largestTerm;
    Mask isFoe = Mask(false);
    if (mayBeFoe(pair, senses.foes)) {
        isFoe = gatherFoe(sums.hunt, senses.foes, senses.ranges, pair, termIf(Mask(true), pair.offset, termPerUnit), inView);
    }

    Mask close = keepApart(sums.contacts, senses.ranges, pair, termPerUnit);
    Mask seen = isFlockmate(pair, senses.ranges) && inView && !close;
    Mask orients = seen && pair.squaredDistance < senses.middleSquared;
    if (mayMatter(orients)) add(sums.heading, pair, termIf(orients, unit(pair.velocity), Real(constants.largestTerm)));
    add(sums.toward, pair, termIf(seen && !orients, pair.offset, termPerUnit));
    countIf(sums.contacts.seen, pair, close || seen);
    countIf(sums.close, pair, close);
    countIf(sums.oriented, pair, orients);
    return close || seen || isFoe;
}

// Returns the unit vector that a boid wants to follow. An animal that is too close to another ignores all else.
Vec wantedBy(Boid boid, IN(Sums) sums, Vec heading) {
    Int species = speciesOf(boid.tag);
    Mask repelled = sums.close > Int(0);
    IVec own = termIf(sums.oriented > Int(0), unit(boid.velocity), Real(constants.largestTerm));
    Vec repulsion = unit(valueOf(sums.contacts.away));
    Vec orientation = unit(choose(repelled, Vec(0.0F), valueOf(plus(sums.heading, own))));
    Vec attraction = unit(choose(repelled, Vec(0.0F), valueOf(sums.toward)));
    precise Vec social = EXPLAIN(repulsion) + EXPLAIN(orientation) + EXPLAIN(attraction);

    precise Vec urge = Vec(0.0F);
    if (HAS(FEATURE_FOOD)) {
        precise Vec goal = unit(offsetToFood(boid)) * choose(repelled, Real(0.0F), trait(species, couzin_goal));
        urge = urge + EXPLAIN(goal);
    }
    if (HAS(FEATURE_SPECIES)) {
        Vec hunting = choose(repelled, Vec(0.0F), huntingUrge(sums.hunt, trait(species, couzin_flee), trait(species, couzin_chase)));
        urge = urge + EXPLAIN(hunting);
    }
    return swayed(choose(dotOf(social, social) < Real(CANCELLED_SQUARE), heading, unit(social)), urge);
}

// Turns `heading` toward `aim` by at most `sharpest` turns. Both are unit vectors.
Vec turnedToward(Vec heading, Vec aim, Real sharpest) {
    Real ahead = dotOf(aim, heading);
    precise Vec aside = aim - heading * ahead;
    Vec side = choose(dotOf(aside, aside) < Real(CANCELLED_SQUARE), across(heading), unit(aside));
    precise Vec turned = heading * cosineOf(sharpest) + side * sineOf(sharpest);
    // The sine of the remaining angle can tell small turns apart, which its cosine could not.
    precise Real leftOver = dotOf(aim, side) * cosineOf(sharpest) - ahead * sineOf(sharpest);
    Mask withinReach = leftOver <= Real(0.0F) && (ahead > Real(0.0F) || sharpest > Real(0.25F));
    return unit(choose(withinReach, aim, turned));
}

Boid respond(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Vec heading = headingOr(Vec(0.0F), boid);
    precise Vec noisy = wantedBy(boid, sums, heading) + randomGaussian(idOf(boid.tag), DRAW_NOISE) * trait(species, couzin_noise);
    Vec aim = choose(isZero(noisy), heading, unit(noisy));
    precise Real sharpest = trait(species, couzin_max_turn) * TURNS_PER_DEGREE;
    Real speed = ownSpeed(boid, trait(species, couzin_speed), trait(species, couzin_variation));
    precise Vec velocity = turnedToward(heading, aim, sharpest) * speed;
    boid.velocity = velocity;
    return boid;
}
