// Starlings and their falcon, after Hildenbrandt, Carere and Hemelrijk, "Self-organized aerial displays of
// thousands of starlings: a model" (2010). The roll that alarm passes on is from Hemelrijk, van Zuidam and
// Hildenbrandt, "What underlies waves of agitation in starling flocks" (2015).
#include "models/flight.glsl"
#include "models/stoop.glsl"

#define HAS_LONG_GATHER true

// The state words, all floats.
#define BANK 0
#define ALARM 1     // seconds left of its roll
#define NEWS 2      // seconds left for which its latest alarm is passed on
#define STOOP 3     // 1 while it dives
#define STEERING 4  // the acceleration that it holds until its next neighbour search

// Within this fraction of the radius, separation is at its full strength.
#define HARD_FRACTION 0.16F
// In metres. Beyond this distance from the roost's height, the vertical pull stops growing.
#define LEVELLING_RANGE 10.0F
// In metres. Unless the scene sets the range, it grows in proportion to the flock's width.
#define RANGE_FOR_ONE 1.7F
#define CUBE_ROOT_OF_COUNT constants.modelValues[0]
#define SHORTEST_RANGE 25.0F
#define SWELL_SECONDS 45.0F
// A bird rolls again only for an alarm that was raised at least this many roll durations after its last one.
#define ALARM_PAUSE 2.0F
// How quickly a bird's bank follows the roll, in 1/s.
#define ROLL_QUICKNESS 30.0F
// TURNS_PER_DEGREE * RADIANS_PER_TURN in floats. glslang would multiply them as doubles, and round the other way.
#define RADIANS_PER_DEGREE 0.017453294F
#define DANGER_UNLESS_STOOPING 0.2F
// In m/s², for a pointer.weight of 1.
#define POINTER_PULL 40.0F
// State that is loaded from outside may hold any value, so it is clamped to this.
#define MAX_STATE_VALUE 1e4F

struct Senses {
    Ranges ranges;
    Foes foes;
    Vec forward;
    Vec right;
    Real bank;
    Real cone;
    Real hardRadius;
    Real perSoftWidth;
    Real perFear;
    Real relayedAlarm;  // a neighbour with less of its roll left than this passes the alarm on
    Real largestTerm;   // copies, which llvmpipe need not load again for every pair
    Real termPerSpeed;
};

struct Sums {
    Contacts contacts;
    Int close;
    Int inView;
    VectorSum directions;
    VectorSum pull;
    VectorSum velocity;
    Sum bank;
    VectorSum threats;
    Real news;  // the freshest alarm; a maximum, like a sum of integers, does not depend on order
};

Real keptIn(Word word) {
    return clampedTo(fromBits(word), Real(MAX_STATE_VALUE));
}

Mask isRolling(Word alarm) {
    return fromBits(alarm) > Real(0.0F);
}

Senses sensesOf(Boid boid) {
    Int species = speciesOf(boid.tag);
    Bearing bearing = bearingOf(boid);
    Real radius = trait(species, starling_separation_radius);
    precise Real hardRadius = radius * HARD_FRACTION;
    precise Real softWidth = radius - hardRadius;
    precise Real delay = trait(species, starling_alarm_delay) * (1.0F + 0.5F * lifelongSigned(idOf(boid.tag)));
    precise Real relayedAlarm = trait(species, starling_alarm_time) - delay;

    Senses senses;
    senses.foes = foesOf(boid);
    senses.ranges = rangesOf(boid, min(radius, trait(species, starling_sight)), trait(species, starling_sight));
    senses.ranges.unranked = senses.foes.flees;
    senses.forward = bearing.forward;
    senses.right = bearing.right;
    senses.bank = bankIn(boid.state[BANK]);
    senses.cone = coneOf(trait(species, starling_view_angle), bearing.forward);
    senses.hardRadius = hardRadius;
    senses.perSoftWidth = reciprocal(softWidth);
    senses.perFear = inverseRoot(senses.ranges.fearSquared);
    senses.relayedAlarm = relayedAlarm;
    senses.largestTerm = Real(constants.largestTerm);
    senses.termPerSpeed = Real(constants.termPerSpeed);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.contacts = noContacts();
    sums.close = Int(0);
    sums.inView = Int(0);
    sums.directions = noVectorSum();
    sums.pull = noVectorSum();
    sums.velocity = noVectorSum();
    sums.bank = noSum();
    sums.threats = noVectorSum();
    sums.news = Real(0.0F);
    return sums;
}

// Returns Perlin's smootherstep, from 0 at the hard radius to 1 at the separation radius.
Real easeAt(IN(Senses) senses, Real distance) {
    precise Real fraction = (distance - senses.hardRadius) * senses.perSoftWidth;
    Real t = min(max(fraction, Real(0.0F)), Real(1.0F));
    precise Real ease = t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
    return ease;
}

// The blind sector is behind, and reaches straight up and down.
Mask isInLevelView(IN(Senses) senses, IN(Pair) pair) {
    Real ahead = dotOf(pair.offset, senses.forward);
    Real aside = dotOf(pair.offset, senses.right);
    precise Real signedSquare = ahead * abs(ahead);
    precise Real edge = senses.cone * (ahead * ahead + aside * aside);
    return signedSquare >= edge;
}

// A bird mostly dodges out of a hunter's path, and only partly flees ahead of it.
void gatherThreat(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair, Real distance) {
    Mask feared = pair.counts && pair.squaredDistance < senses.ranges.fearSquared && (pair.tag & senses.foes.flees) != Word(0U);
    Vec path = unit(pair.velocity);
    precise Vec aside = pair.offset - path * (0.75F * dotOf(pair.offset, path));
    Real danger = choose(fromBits(pair.state[STOOP]) > Real(0.0F), Real(1.0F), Real(DANGER_UNLESS_STOOPING));
    precise Real urgency = max(1.0F - distance * senses.perFear, Real(0.0F)) * danger * senses.largestTerm;
    add(sums.threats, pair, termIf(feared, unit(aside), urgency));
}

Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask heeded = isFlockmate(pair, senses.ranges) && pair.squaredDistance < senses.ranges.farSquared;
    Mask inView = heeded && isInLevelView(senses, pair);
    Real nearness = roughInverseRoot(pair.squaredDistance);
    precise Real distance = pair.squaredDistance * nearness;
    precise Real termPerUnit = nearness * senses.largestTerm;
    precise Real pull = termPerUnit * easeAt(senses, distance);
    precise Real push = termPerUnit - pull;
    // An alarm roll is not a turn, so its bank is not copied.
    Mask rolls = HAS(FEATURE_SPECIES) ? isRolling(pair.state[ALARM]) : Mask(false);
    precise Real bank = choose(rolls, senses.bank, bankIn(pair.state[BANK])) * senses.largestTerm * (1.0F / STEEPEST_BANK);

    Mask close = keepApart(sums.contacts, senses.ranges, pair, push);
    countIf(sums.close, pair, close);
    countIf(sums.contacts.seen, pair, heeded);
    countIf(sums.inView, pair, inView);
    add(sums.directions, pair, termIf(heeded, pair.offset, termPerUnit));
    add(sums.pull, pair, termIf(inView, pair.offset, pull));
    add(sums.velocity, pair, termIf(inView, pair.velocity, senses.termPerSpeed));
    add(sums.bank, pair, choose(inView, toInt(bank), Int(0)));
    if (HAS(FEATURE_SPECIES)) {
        Mask relays = heeded && rolls && fromBits(pair.state[ALARM]) < senses.relayedAlarm;
        sums.news = max(sums.news, choose(relays, keptIn(pair.state[NEWS]), Real(0.0F)));
        if (mayMatter((pair.tag & senses.foes.flees) != Word(0U))) gatherThreat(sums, senses, pair, distance);
    }
    return heeded;
}

// Returns the factor that turns a sum of `count` terms into their mean.
Real toMeanOf(Int count) {
    precise Real scale = toReal(max(count, Int(1))) * constants.largestTerm;
    return reciprocal(scale);
}

Vec socialSteering(Boid boid, IN(Sums) sums, IN(Bearing) bearing) {
    Int species = speciesOf(boid.tag);
    Mask seesAny = sums.inView > Int(0);
    Real bank = bankIn(boid.state[BANK]);
    precise Real turns = bank * TURNS_PER_RADIAN;
    precise Vec wing = bearing.right * cosineOf(turns) - bearing.up * sineOf(turns);
    // A bird whose neighbours are all on one side is at the edge of the flock.
    precise Real exposure = lengthOf(valueOf(sums.directions)) * toMeanOf(sums.contacts.seen);
    precise Real bankLag = valueOf(sums.bank) * toMeanOf(sums.inView) * STEEPEST_BANK - bank;

    precise Vec separation = valueOf(sums.contacts.away) * (toMeanOf(sums.close) * trait(species, starling_separation));
    precise Vec cohesion = valueOf(sums.pull) * (toMeanOf(sums.inView) * exposure * trait(species, starling_cohesion));
    precise Vec alignment = (unit(valueOf(sums.velocity)) - bearing.forward) * choose(seesAny, trait(species, starling_alignment), Real(0.0F));
    Mask mimics = seesAny && !isRolling(boid.state[ALARM]);
    precise Vec mimicry = wing * (bankLag * choose(mimics, trait(species, starling_mimicry), Real(0.0F)));
    precise Vec sum = EXPLAIN(separation) + EXPLAIN(cohesion) + EXPLAIN(alignment) + EXPLAIN(mimicry);
    return sum;
}

// Returns the sum of two crossing waves, from -1 to 1, whose lengths and directions were chosen by eye. `level` is the
// horizontal offset to the roost.
Real swellAt(Vec level, Real range) {
    precise Real wavelength = 70.0F + 2.2F * range;
    precise Vec place = level * reciprocal(wavelength);
    precise Real time = toReal(Int(constants.stepCount)) * stepSeconds() * (1.0F / SWELL_SECONDS);
    precise Real first = place[0] * 0.8F + place[DIM - 1] * 0.6F + time;
    precise Real second = place[0] * 0.8F - place[DIM - 1] * 1.1F + time * 0.7F;
    precise Real swell = 0.6F * sineOf(first) + 0.4F * sineOf(second);
    return swell;
}

// A bird turns toward the roost. The farther out it is and the more it heads away, the harder it turns.
Vec homeSteering(Boid boid, IN(Bearing) bearing) {
    Int species = speciesOf(boid.tag);
    Vec offset = offsetToFood(boid);
    precise Vec level = offset - along(1) * offset[1];
    Vec inward = unit(level);
    Real given = trait(species, starling_range);
    precise Real suited = RANGE_FOR_ONE * CUBE_ROOT_OF_COUNT;
    Real range = choose(given > Real(0.0F), given, max(suited, Real(SHORTEST_RANGE)));
    precise Real beyond = max(lengthOf(level) - range, Real(0.0F));
    precise Real below = offset[1] + swellAt(level, range) * range * trait(species, starling_swell);
    precise Real turn = trait(species, starling_homing) * beyond * 0.5F * (1.0F - dotOf(bearing.forward, inward));
    precise Vec homing = bearing.right * choose(dotOf(inward, bearing.right) < trait(species, starling_handedness), Real(0.0F) - turn, turn);
    precise Vec levelling = along(1) * (clampedTo(below, Real(LEVELLING_RANGE)) * trait(species, starling_levelling));
    precise Vec sum = EXPLAIN(homing) + EXPLAIN(levelling);
    return sum;
}

// If there is a hunter, an attracting pointer becomes its target, and pulls neither it nor its prey directly.
Vec pointerSteering(Boid boid, IN(Foes) foes) {
    Mask isExempt = Mask(pointerCalls()) && (foes.flees | foes.chases) != Word(0U);
    precise Vec pointer = pointerUrge(boid.position) * choose(isExempt, Real(0.0F), Real(POINTER_PULL));
    return EXPLAIN(pointer);
}

// A bird that sees a hunter raises an alarm. Others pick it up from a neighbour, but never the same alarm twice.
Boid alarmed(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Real news = choose(isZero(valueOf(sums.threats)), sums.news, trait(species, starling_alarm_life));
    Real own = keptIn(boid.state[NEWS]);
    precise Real stale = own + ALARM_PAUSE * trait(species, starling_alarm_time);
    Mask rolls = news > choose(own > Real(0.0F), stale, Real(0.0F)) && !isRolling(boid.state[ALARM]);
    boid.state[ALARM] = choose(rolls, bitsOf(trait(species, starling_alarm_time)), boid.state[ALARM]);
    boid.state[NEWS] = choose(rolls, bitsOf(news), boid.state[NEWS]);
    return boid;
}

Word countedDown(Word seconds) {
    precise Real left = keptIn(seconds) - stepSeconds();
    return keptAs(max(left, Real(0.0F)));
}

// Rolls an alarmed bird over and back, even in a turn. All roll to the same side, or the flock would tear apart.
Boid rolled(Boid boid) {
    Int species = speciesOf(boid.tag);
    Mask rolls = isRolling(boid.state[ALARM]) && trait(species, starling_alarm_roll) != Real(0.0F);
    boid.state[ALARM] = countedDown(boid.state[ALARM]);
    boid.state[NEWS] = countedDown(boid.state[NEWS]);
    precise Real turns = 0.5F * min(fromBits(boid.state[ALARM]) * reciprocal(trait(species, starling_alarm_time)), Real(1.0F));
    precise Real wanted = sineOf(turns) * trait(species, starling_alarm_roll) * -RADIANS_PER_DEGREE;
    Real bank = bankIn(boid.state[BANK]);
    precise Real nearer = bank + (wanted - bank) * min(ROLL_QUICKNESS * stepSeconds(), Real(1.0F));
    boid.state[BANK] = choose(rolls, keptAs(nearer), boid.state[BANK]);
    return boid;
}

Real cruiseOf(Boid boid) {
    Int species = speciesOf(boid.tag);
    Mask stoops = foesOf(boid).chases != Word(0U) && fromBits(boid.state[STOOP]) > Real(0.0F);
    return choose(stoops, trait(species, starling_stoop_speed), trait(species, starling_speed));
}

// Takes a step with no neighbour search, holding the acceleration that the bird last chose.
Boid respond(Boid boid) {
    Int species = speciesOf(boid.tag);
    Vec steering = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) steering[axis] = keptIn(boid.state[STEERING + axis]);
    Real speed = trait(species, starling_speed);
    Real dive = choose(foesOf(boid).chases != Word(0U), trait(species, starling_stoop_speed), speed);
    boid = flown(boid, steering, cruiseOf(boid), speed, max(speed, dive));
    if (HAS(FEATURE_SPECIES)) boid = rolled(boid);
    return boid;
}

Boid respond(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);
    Bearing bearing = bearingOf(boid);
    Foes foes = foesOf(boid);
    Real speed = trait(species, starling_speed);
    precise Vec pace = bearing.forward * (speed - lengthOf(metresPerSecond(boid.velocity)));
    precise Vec noise = randomDirection(idOf(boid.tag), DRAW_NOISE) * trait(species, starling_noise);
    precise Vec steering = socialSteering(boid, sums, bearing) + EXPLAIN(pace) + noise;
    if (HAS(FEATURE_FOOD)) steering = steering + homeSteering(boid, bearing);
    if (HAS(FEATURE_POINTER)) steering = steering + pointerSteering(boid, foes);

    Mask stoops = Mask(false);
    if (HAS(FEATURE_SPECIES) && mayMatter(foes.chases != Word(0U))) {
        Target target = targetOf(boid, foes);
        Real height = trait(species, starling_stoop_height);
        stoops = stoopsNow(boid, target, fromBits(boid.state[STOOP]) > Real(0.0F), height);
        Vec attack = choose(stoops, stooping(boid, target, speed, trait(species, starling_stoop_speed)), climbing(boid, target, height, speed));
        Vec hunting = choose(target.exists, attack, Vec(0.0F));
        steering = choose(target.exists, EXPLAIN(hunting), steering);
    }
    steering = limit(steering, trait(species, starling_agility));
    if (HAS(FEATURE_SPECIES)) {
        precise Vec threats = valueOf(sums.threats) * toMeanOf(Int(1));
        precise Vec escape = limit(threats, Real(1.0F)) * (Real(0.0F) - trait(species, starling_flee));
        steering = steering + EXPLAIN(escape);
        boid = alarmed(boid, sums);
    }
    boid.state[STOOP] = bitsOf(choose(stoops, Real(1.0F), Real(0.0F)));
    for (int axis = 0; axis < DIM; ++axis) boid.state[STEERING + axis] = keptAs(steering[axis]);
    return respond(boid);
}
