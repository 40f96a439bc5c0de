// Fleeing and chasing other species, for any model that has them.

struct Foes {
    Word flees;  // both are sets of species, as their bits in a tag
    Word chases;
};

struct Hunt {
    VectorSum threats;  // the sum of terms that point toward the threats
    VectorSum prey;
};

Foes foesOf(Boid boid) {
    Foes foes;
    foes.flees = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_flees)) : Word(0U);
    foes.chases = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_chases)) : Word(0U);
    return foes;
}

Hunt noHunt() {
    Hunt hunt;
    hunt.threats = noVectorSum();
    hunt.prey = noVectorSum();
    return hunt;
}

bool mayBeFoe(IN(Pair) pair, IN(Foes) foes) {
    return HAS(FEATURE_SPECIES) && mayMatter((pair.tag & (foes.flees | foes.chases)) != Word(0U));
}

// Adds a threat from any side, or prey only if it is `inView`. Returns whether the neighbour was either.
Mask gatherFoe(INOUT(Hunt) hunt, IN(Foes) foes, IN(Ranges) ranges, IN(Pair) pair, IVec term, Mask inView) {
    Mask feared = pair.counts && pair.squaredDistance < ranges.fearSquared && (pair.tag & foes.flees) != Word(0U);
    Mask chased = pair.counts && inView && (pair.tag & foes.chases) != Word(0U);
    add(hunt.threats, pair, choose(feared, term, IVec(0)));
    add(hunt.prey, pair, choose(chased, term, IVec(0)));
    return feared || chased;
}

// Returns the weighted direction away from threats and toward prey, for models that add up directions.
Vec huntingUrge(IN(Hunt) hunt, Real flee, Real chase) {
    precise Vec urge = unit(valueOf(hunt.prey)) * chase - unit(valueOf(hunt.threats)) * flee;
    return urge;
}
