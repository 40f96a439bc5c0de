// What passes between the search and a model. A model with neighbours defines:
//
//   struct Senses                          what a boid needs to judge a neighbour; it holds `Ranges ranges`
//   struct Sums                            integers, so that order cannot matter; it holds `Contacts contacts`
//   Senses sensesOf(Boid)
//   Sums noSums()
//   void gather(INOUT(Sums), Senses, Pair) adds one neighbour's terms, and counts it in `contacts.seen`
//   Boid respond(Boid, Sums)               sets the velocity and the state; move.glsl does the rest
//
// Each backend also gives gather() its own surplus of pairs, so it must add nothing for a pair that is out of range
// or whose `counts` is false; isFlockmate() tests the second. The model's `reach` must cover both of its Ranges. If it
// keeps boids apart, it counts close pairs at distance 0 in `contacts.coincident`.
//
// A model without neighbours defines only `Boid respond(Boid)`.

struct Pair {
    Vec offset;  // to the neighbour
    Real squaredDistance;
    Vec velocity;
    Word tag;
    Word state[STATE_ROOM];
    Mask counts;  // false for the boid itself, and in a CPU lane that is not searching here
};

struct Ranges {
    Real nearSquared;  // of separation; 0 for none
    Real farSquared;   // of sight
    Word flocks;       // the species that it flocks with, as their bits in a tag
};

struct Contacts {
    Int seen;
    IVec away;       // separation's sum
    Int coincident;  // too close at the very same point; partCoincident() then adds their terms to `away`
};

Contacts noContacts() {
    Contacts contacts;
    contacts.seen = Int(0);
    contacts.away = IVec(0);
    contacts.coincident = Int(0);
    return contacts;
}

// The search passes its own copy of `unitsPerQuantum`, which llvmpipe would load again for every pair.
Pair pairOf(Vec unitsPerQuantum, Position from, Boid other, Mask counts) {
    precise Vec offset = toReal(asInt(other.position - from)) * unitsPerQuantum;
    Pair pair;
    pair.offset = offset;
    pair.squaredDistance = dotOf(pair.offset, pair.offset);
    pair.velocity = other.velocity;
    pair.tag = other.tag;
    for (int word = 0; word < STATE_ROOM; ++word) pair.state[word] = other.state[word];
    pair.counts = counts;
    return pair;
}

// A hair under the square, so that a pair exactly `radius` apart is outside however it was rounded.
Real squaredReach(Real radius) {
    precise Real squared = radius * radius * 0.999996F;
    return squared;
}

// For a probe. It is generous, so that rounding cannot hide a neighbour.
Mask isNearby(Position from, Position to, Real reach) {
    precise Real generous = reach * 1.001F;
    return lengthOf(offsetBetween(from, to)) <= generous;
}

// The signed square of the cosine of half the field of view, or less than -1 to see all round.
Real coneOf(Real degrees, Vec heading) {
    precise Real turns = degrees * (0.5F * TURNS_PER_DEGREE);
    precise Real cone = cosineOf(turns) * abs(cosineOf(turns)) - 1e-6F;
    return choose(degrees >= Real(360.0F) || isZero(heading), Real(-2.0F), cone);
}

Mask isInView(Pair pair, Vec heading, Real cone) {
    Real ahead = dotOf(pair.offset, heading);
    precise Real signedSquare = ahead * abs(ahead);
    precise Real edge = cone * pair.squaredDistance;
    return signedSquare >= edge;
}

// A term of a sum: `u * scale` as integers where `wanted`, at most constants.largestTerm.
// It rounds toward zero, so no direction is favoured.
IVec termIf(Mask wanted, Vec u, Real scale) {
    precise Vec scaled = u * choose(wanted, scale, Real(0.0F));
    return toInt(scaled);
}

// One of a species' lists, such as trait(species, species_flees), as bits in a tag.
Word speciesSet(Real list) {
    return asWord(toInt(list)) << ID_BITS;
}

Ranges rangesOf(Boid boid, Real separationRadius, Real sight) {
    Ranges ranges;
    ranges.nearSquared = squaredReach(separationRadius);
    ranges.farSquared = squaredReach(sight);
    ranges.flocks = HAS(FEATURE_SPECIES) ? speciesSet(trait(speciesOf(boid.tag), species_flocks)) : Word(0U);
    return ranges;
}

// Whether it is another boid, of a species that this one flocks with.
Mask isFlockmate(Pair pair, Ranges ranges) {
    return HAS(FEATURE_SPECIES) ? pair.counts && (pair.tag & ranges.flocks) != Word(0U) : pair.counts;
}

// A pair at the very same point is pushed apart along a direction drawn from both ids.
void partCoincident(INOUT(Contacts) contacts, Ranges ranges, Word ownTag, Pair pair) {
    Mask touching = isFlockmate(pair, ranges) && pair.squaredDistance == Real(0.0F) && ranges.nearSquared > Real(0.0F);
    Mask isFirst = asInt(idOf(ownTag)) < asInt(idOf(pair.tag));
    Word both = scramble(idOf(choose(isFirst, ownTag, pair.tag))) + idOf(choose(isFirst, pair.tag, ownTag));
    IVec term = termIf(touching, unit(jitterOf(both, DRAW_DIRECTION)), Real(constants.largestTerm));
    contacts.away = contacts.away + choose(isFirst, term, IVec(0) - term);
}
