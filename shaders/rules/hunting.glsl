// Fleeing and chasing other species, for any model that has them.

struct Foes {
    Word flees;  // both are sets of species, as their bits in a tag
    Word chases;
};

struct Hunt {
    IVec threats;  // sums of terms toward them
    IVec prey;
};

Foes foesOf(Boid boid) {
    Foes foes;
    foes.flees = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_flees)) : Word(0U);
    foes.chases = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_chases)) : Word(0U);
    return foes;
}

Hunt noHunt() {
    Hunt hunt;
    hunt.threats = IVec(0);
    hunt.prey = IVec(0);
    return hunt;
}

bool mayBeFoe(Pair pair, Foes foes) {
    return HAS(FEATURE_SPECIES) && mayMatter((pair.tag & (foes.flees | foes.chases)) != Word(0U));
}

// A threat counts from any side, and prey only where it is `inView`.
void gatherFoe(INOUT(Hunt) hunt, Foes foes, Pair pair, IVec term, Mask inView) {
    hunt.threats = hunt.threats + choose((pair.tag & foes.flees) != Word(0U), term, IVec(0));
    hunt.prey = hunt.prey + choose(inView && (pair.tag & foes.chases) != Word(0U), term, IVec(0));
}

// For models that add up directions: away from threats and toward prey, each with its weight.
Vec huntingUrge(Hunt hunt, Real flee, Real chase) {
    precise Vec urge = unit(toReal(hunt.prey)) * chase - unit(toReal(hunt.threats)) * flee;
    return urge;
}
