// Chooses which boids stay in a crowded cell to represent the rest, and what weight they get.

// Multiples of the golden ratio times 2^32 spread evenly, so consecutive ids give a sample of just the right size.
#define GOLDEN_STEP 0x9E3779B9U

// Returns the exponent of the power of two that divides a crowd down to the grid's sample size.
Word weightPowerOf(IN(Grid) grid, Int crowd) {
    Word surplus = asWord(crowd - 1);
    Int power = Int(0);
    for (int halvings = 0; halvings < LARGEST_WEIGHT_POWER; ++halvings) {
        power = power + oneIf(asInt(surplus >> uint(halvings)) > Int(grid.sampleSize - 1));
    }
    return asWord(power);
}

Mask staysInCrowd(IN(Grid) grid, int tier, Word id, Word sampleInfo, Int crowd) {
    // Recordings from rules version 1 need this older way of sampling.
    if (search.isUnweighted != 0) {
        precise Real place = randomFraction(id, DRAW_SAMPLE) * toReal(crowd);
        return place < toReal(Int(grid.crowdLimit));
    }
    // Each tier's draw must be independent of those that sent the boid there, so only the first uses GOLDEN_STEP.
    Mask isFirstThinning = Mask(grid.thins != 0) && (sampleInfo & WAS_SAMPLED) == Word(0U);
    Word draw = choose(isFirstThinning, id * GOLDEN_STEP + constants.randomKeyLow, randomBits(id, DRAW_TIER + uint(tier)));
    return asInt(draw >> 1U) <= asInt(Word(0x7FFFFFFFU) >> weightPowerOf(grid, crowd));
}

// Returns the new sample info of a boid whose cell in this grid is over the crowd limit.
Word sampleInfoInCrowd(IN(Grid) grid, int tier, Word tag, Word sampleInfo, Int crowd) {
    Word sampled = (sampleInfo & WAS_SAMPLED) | (grid.thins != 0 ? WAS_SAMPLED : 0U);
    Word staying = weightPowerOf(grid, crowd) | uint(tier) << TIER_BIT;
    Mask stays = staysInCrowd(grid, tier, idOf(tag), sampleInfo, crowd);
    return sampled | choose(stays, staying, Word(uint(tier + 1) << TIER_BIT));
}

// Sets a pair's weight, and hides it if it is out of this grid's range. `sampleInfo` is the neighbour's.
void weigh(INOUT(Pair) pair, IN(Grid) grid, Word sampleInfo) {
    pair.counts = pair.counts && pair.squaredDistance < Real(grid.visibleSquared);
    Int weight = asInt(Word(1U) << (sampleInfo & WEIGHT_POWER_MASK));
    pair.weight = choose(pair.squaredDistance < Real(grid.unweightedSquared), Int(1), weight);
    pair.isWeighed = true;
}

// Packs a boid's neighbour count with the NEIGHBORS_SAMPLED bit. `sampleInfo` is the boid's own.
Int neighborsWord(Int seen, Word sampleInfo) {
    return seen + choose((sampleInfo & WAS_SAMPLED) != Word(0U), Int(NEIGHBORS_SAMPLED), Int(0));
}
