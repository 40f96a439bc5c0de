// Vicsek, Czirok, Ben-Jacob, Cohen and Shochet, "Novel Type of Phase Transition in a System of
// Self-Driven Particles" (1995).

struct Senses {
    Ranges ranges;
    Foes foes;
};

struct Sums {
    Contacts contacts;
    Hunt hunt;
    IVec heading;
};

Senses sensesOf(Boid boid) {
    Senses senses;
    senses.ranges = rangesOf(boid, Real(0.0F), trait(speciesOf(boid.tag), vicsek_radius));
    senses.foes = foesOf(boid);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    sums.hunt = noHunt();
    sums.heading = IVec(0);
    return sums;
}

void gather(INOUT(Sums) sums, Senses senses, Pair pair) {
    Mask inRange = pair.counts && pair.squaredDistance < senses.ranges.farSquared;
    if (mayBeFoe(pair, senses.foes)) {
        gatherFoe(sums.hunt, senses.foes, pair, termIf(inRange, unit(pair.offset), Real(constants.largestTerm)), inRange);
    }
    Mask seen = inRange && isFlockmate(pair, senses.ranges);
    sums.heading = sums.heading + termIf(seen, unit(pair.velocity), Real(constants.largestTerm));
    sums.contacts.seen = sums.contacts.seen + oneIf(seen);
}

Boid respond(Boid boid, Sums sums) {
    Int species = speciesOf(boid.tag);
    IVec own = termIf(Mask(true), unit(boid.velocity), Real(constants.largestTerm));
    Vec alignment = headingOr(toReal(sums.heading + own), boid);
    precise Vec urge = Vec(0.0F);
    if (HAS(FEATURE_FOOD)) {
        precise Vec goal = unit(offsetToFood(boid)) * trait(species, vicsek_goal);
        urge = urge + EXPLAIN(goal);
    }
    if (HAS(FEATURE_SPECIES)) {
        Vec hunting = huntingUrge(sums.hunt, trait(species, vicsek_flee), trait(species, vicsek_chase));
        urge = urge + EXPLAIN(hunting);
    }
    Vec wanted = swayed(EXPLAIN(alignment), urge);

    precise Real halfAngle = min(trait(species, vicsek_noise) * (0.5F * TURNS_PER_RADIAN), Real(0.5F));
    Real speed = ownSpeed(boid, trait(species, vicsek_speed), trait(species, vicsek_variation));
    precise Vec velocity = randomInCone(idOf(boid.tag), DRAW_NOISE, wanted, halfAngle) * speed;
    boid.velocity = velocity;
    return boid;
}
