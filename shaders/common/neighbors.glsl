// The interface between the search and a model. A model with neighbours defines:
//
//   struct Senses                          what a boid needs to judge a neighbour; it holds `Ranges ranges`
//   struct Sums                            of the kinds in sums.glsl; it holds `Contacts contacts`
//   Senses sensesOf(Boid)
//   Sums noSums()
//   Mask gather(INOUT(Sums), Senses, Pair) adds one neighbour's terms, counts it in `contacts.seen`, and returns
//                                          whether it was used, in which case it counts toward flock.nearest
//   Boid respond(Boid, Sums)               sets the velocity and the state; move.glsl does the rest
//
// Each backend also passes gather() extra pairs, so it must add nothing for a pair that is out of range or whose
// `counts` is false; isFlockmate() tests the latter. The model's `reach` must cover the radii that it passes to
// rangesOf(). If it keeps boids apart, it must use keepApart() or isTooClose().
//
// The GPU takes a pair back by giving it a weight of -1, so sums may change only through add() and countIf(). A model
// that needs more, or whose gather() is long, defines HAS_LONG_GATHER as true, and then gets only the pairs in range.
//
// A model without neighbours defines only `Boid respond(Boid)`. One with a reaction time defines that too.

struct Ranges {
    Real nearSquared;  // the radius of separation; 0 for none
    Real farSquared;   // the radius of sight
    Real fearSquared;  // the radius within which it flees
    Word flocks;       // the species that it flocks with, as their bits in a tag
    Word unranked;     // the species that flock.nearest neither counts nor hides
};

struct Contacts {
    Int seen;
    VectorSum away;  // separation's sum
    Int coincident;  // neighbours at exactly the same point; partCoincident() later adds their terms to `away`
};

Contacts noContacts() {
    Contacts contacts;
    contacts.seen = Int(0);
    contacts.away = noVectorSum();
    contacts.coincident = Int(0);
    return contacts;
}

// The search passes its own copy of `unitsPerQuantum`, which llvmpipe would load again for every pair.
Pair pairOf(Vec unitsPerQuantum, Position from, IN(Boid) other, Mask counts) {
    precise Vec offset = toReal(asInt(other.position - from)) * unitsPerQuantum;
    Pair pair;
    pair.offset = offset;
    pair.squaredDistance = dotOf(pair.offset, pair.offset);
    pair.velocity = other.velocity;
    pair.tag = other.tag;
    for (int word = 0; word < STATE_ROOM; ++word) pair.state[word] = other.state[word];
    pair.counts = counts;
    pair.weight = Int(1);
    pair.isWeighed = false;
    pair.mayBeClose = true;
    pair.isClose = false;
    pair.carries = true;
    return pair;
}

// Returns slightly less than the square, so that a pair exactly `radius` apart is outside however it was rounded.
Real squaredReach(Real radius) {
    precise Real squared = radius * radius * 0.999996F;
    return squared;
}

// Converts a list of species, such as trait(species, species_flees), to the species bits of a tag.
Word speciesSet(Real list) {
    return asWord(toInt(list)) << INDEX_BITS;
}

// Returns whether a probe should include `other`. The reach is padded so that rounding cannot hide a neighbour, and
// threats are included out to the fear radius.
Mask mayBeSeen(IN(Boid) looker, IN(Boid) other, Real reach, IN(Grid) grid) {
    if (HAS(FEATURE_SPECIES)) {
        Int species = speciesOf(looker.tag);
        Mask isThreat = (other.tag & speciesSet(trait(species, species_flees))) != Word(0U);
        reach = choose(isThreat, max(reach, trait(species, species_fear_radius)), reach);
    }
    precise Real generous = reach * reach * 1.002F;
    Vec offset = offsetBetween(looker.position, other.position);
    return dotOf(offset, offset) < min(generous, Real(grid.visibleSquared));
}

// Returns the signed square of the cosine of half the field of view, or less than -1 for a boid that sees all around.
Real coneOf(Real degrees, Vec heading) {
    precise Real turns = degrees * (0.5F * TURNS_PER_DEGREE);
    precise Real cone = cosineOf(turns) * abs(cosineOf(turns)) - 1e-6F;
    return choose(degrees >= Real(360.0F) || isZero(heading), Real(-2.0F), cone);
}

Mask isInView(IN(Pair) pair, Vec heading, Real cone) {
    Real ahead = dotOf(pair.offset, heading);
    precise Real signedSquare = ahead * abs(ahead);
    precise Real edge = cone * pair.squaredDistance;
    return signedSquare >= edge;
}

Ranges rangesOf(Boid boid, Real separationRadius, Real sight) {
    Ranges ranges;
    ranges.nearSquared = squaredReach(separationRadius);
    ranges.farSquared = squaredReach(sight);
    Real fear = HAS(FEATURE_SPECIES) ? trait(speciesOf(boid.tag), species_fear_radius) : Real(0.0F);
    ranges.fearSquared = choose(fear > Real(0.0F), squaredReach(fear), ranges.farSquared);
    ranges.flocks = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_flocks)) : Word(0U);
    ranges.unranked = Word(0U);
    return ranges;
}

// Returns whether the pair is with another boid, of a species that this one flocks with.
Mask isFlockmate(IN(Pair) pair, IN(Ranges) ranges) {
    return HAS(FEATURE_SPECIES) ? pair.counts && (pair.tag & ranges.flocks) != Word(0U) : pair.counts;
}

// Returns whether flock.nearest leaves a neighbour visible. `lastSquared` is the squared distance of the k-th nearest.
Mask isAmongNearest(IN(Pair) pair, IN(Ranges) ranges, Real lastSquared) {
    Mask isNear = pair.squaredDistance <= lastSquared;
    return HAS(FEATURE_SPECIES) ? isNear || (pair.tag & ranges.unranked) != Word(0U) : isNear;
}

// Returns how far to search a grid, given that only boids within `radius` can be among the nearest.
Real lookingRadius(IN(Grid) grid, IN(Ranges) ranges, Real radius, bool findsNearest) {
    if (!HAS(FEATURE_SPECIES)) return radius;
    if (findsNearest) return choose((ranges.unranked & grid.species) == Word(grid.species), Real(0.0F), radius);
    return choose((ranges.unranked & grid.species) != Word(0U), Real(FARTHEST), radius);
}

Real widestSquared(IN(Ranges) ranges) {
    return max(max(ranges.nearSquared, ranges.farSquared), ranges.fearSquared);
}

// Returns whether a neighbour is a flockmate within the separation radius. It also counts coincident ones.
Mask isTooClose(INOUT(Contacts) contacts, IN(Ranges) ranges, IN(Pair) pair) {
    Mask close = pair.isClose ? Mask(true) : isFlockmate(pair, ranges) && pair.squaredDistance < ranges.nearSquared;
    contacts.coincident = contacts.coincident + oneIf(close && pair.squaredDistance == Real(0.0F));
    return close;
}

// If the neighbour is too close, adds a push of its offset times `scale`. Returns whether it was too close.
Mask keepApart(INOUT(Contacts) contacts, IN(Ranges) ranges, IN(Pair) pair, Real scale) {
    if (!pair.mayBeClose) return Mask(false);
    Mask close = isTooClose(contacts, ranges, pair);
    add(contacts.away, pair, IVec(0) - termIf(close, pair.offset, scale));
    return close;
}

// Pushes two boids at exactly the same point apart, along a random direction that is drawn from both ids.
void partCoincident(INOUT(Contacts) contacts, IN(Ranges) ranges, Word ownTag, IN(Pair) pair) {
    Mask touching = isFlockmate(pair, ranges) && pair.squaredDistance == Real(0.0F) && ranges.nearSquared > Real(0.0F);
    Mask isFirst = asInt(idOf(ownTag)) < asInt(idOf(pair.tag));
    Word both = scramble(idOf(choose(isFirst, ownTag, pair.tag))) + idOf(choose(isFirst, pair.tag, ownTag));
    IVec term = termIf(touching, unit(jitterOf(both, DRAW_DIRECTION)), Real(constants.largestTerm));
    add(contacts.away, pair, choose(isFirst, term, IVec(0) - term));
}
