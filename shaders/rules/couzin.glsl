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
    IVec heading;
    IVec toward;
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
    sums.heading = IVec(0);
    sums.toward = IVec(0);
    sums.close = Int(0);
    sums.oriented = Int(0);
    return sums;
}

void gather(INOUT(Sums) sums, Senses senses, Pair pair) {
    Mask inRange = pair.counts && pair.squaredDistance < senses.ranges.farSquared;
    Mask inView = inRange && isInView(pair, senses.heading, senses.cone);
    precise Real termPerUnit = inverseRoot(pair.squaredDistance) * constants.largestTerm;
    if (mayBeFoe(pair, senses.foes)) gatherFoe(sums.hunt, senses.foes, pair, termIf(inRange, pair.offset, termPerUnit), inView);

    Mask close = isFlockmate(pair, senses.ranges) && pair.squaredDistance < senses.ranges.nearSquared;
    Mask seen = isFlockmate(pair, senses.ranges) && inView && !close;
    Mask orients = seen && pair.squaredDistance < senses.middleSquared;
    sums.contacts.away = sums.contacts.away - termIf(close, pair.offset, termPerUnit);
    sums.contacts.coincident = sums.contacts.coincident + oneIf(close && pair.squaredDistance == Real(0.0F));
    sums.contacts.seen = sums.contacts.seen + oneIf(close || seen);
    sums.heading = sums.heading + termIf(orients, unit(pair.velocity), Real(constants.largestTerm));
    sums.toward = sums.toward + termIf(seen && !orients, pair.offset, termPerUnit);
    sums.close = sums.close + oneIf(close);
    sums.oriented = sums.oriented + oneIf(orients);
}

// A unit vector. An animal that is too close to another heeds nothing else.
Vec wantedBy(Boid boid, Sums sums, Vec heading) {
    Int species = speciesOf(boid.tag);
    Mask repelled = sums.close > Int(0);
    IVec own = termIf(sums.oriented > Int(0), unit(boid.velocity), Real(constants.largestTerm));
    Vec repulsion = unit(toReal(sums.contacts.away));
    Vec orientation = unit(toReal(choose(repelled, IVec(0), sums.heading + own)));
    Vec attraction = unit(toReal(choose(repelled, IVec(0), sums.toward)));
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

// Both are unit vectors, and `sharpest` is in turns.
Vec turnedToward(Vec heading, Vec aim, Real sharpest) {
    Real ahead = dotOf(aim, heading);
    precise Vec aside = aim - heading * ahead;
    Vec side = choose(dotOf(aside, aside) < Real(CANCELLED_SQUARE), across(heading), unit(aside));
    precise Vec turned = heading * cosineOf(sharpest) + side * sineOf(sharpest);
    // The sine of the angle left over tells small turns apart, which their cosines would not.
    precise Real leftOver = dotOf(aim, side) * cosineOf(sharpest) - ahead * sineOf(sharpest);
    Mask withinReach = leftOver <= Real(0.0F) && (ahead > Real(0.0F) || sharpest > Real(0.25F));
    return unit(choose(withinReach, aim, turned));
}

Boid respond(Boid boid, Sums sums) {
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
