// Vicsek, Czirok, Ben-Jacob, Cohen and Shochet, "Novel Type of Phase Transition in a System of
// Self-Driven Particles" (1995).

struct Senses {
    Ranges ranges;
    Foes foes;
};

struct Sums {
    Contacts contacts;
    Hunt hunt;
    VectorSum heading;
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
    sums.heading = noVectorSum();
    return sums;
}

Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask inRange = pair.squaredDistance < senses.ranges.farSquared;
    Mask isFoe = Mask(false);
    if (mayBeFoe(pair, senses.foes)) {
        IVec term = termIf(Mask(true), unit(pair.offset), Real(constants.largestTerm));
        isFoe = gatherFoe(sums.hunt, senses.foes, senses.ranges, pair, term, inRange);
    }
    Mask seen = inRange && isFlockmate(pair, senses.ranges);
    add(sums.heading, pair, termIf(seen, unit(pair.velocity), Real(constants.largestTerm)));
    countIf(sums.contacts.seen, pair, seen);
    return seen || isFoe;
}

Boid respond(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    IVec own = termIf(Mask(true), unit(boid.velocity), Real(constants.largestTerm));
    Vec alignment = headingOr(valueOf(plus(sums.heading, own)), boid);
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
