// Fixed-wing flight with banked turns, in metres and seconds. A bird that uses it keeps its bank angle in its first
// state word, where the drawing code reads it.

#define GRAVITY 9.81F
#define LIFT_OVER_DRAG 3.3F
// The maximum bank in radians, a little short of flying on its side.
#define STEEPEST_BANK 1.5F
// A bird rolls by this many radians per second for each m/s² of sideways acceleration that its wings do not yet give.
#define ROLL_GAIN 0.32F
#define MAX_BANKING_LIFT 12.5F
// The cosine of a slope that counts as vertical.
#define VERTICAL 1e-3F
// 10 * VERTICAL in floats. glslang would multiply them as doubles, and round the other way.
#define TIPPING 0.010000001F
// A bird's speed stays within these fractions of the speed at which its lift equals its weight.
#define SLOWEST_FRACTION 0.5F
#define FASTEST_FRACTION 1.5F

// A bird's axes before it banks.
struct Bearing {
    Vec forward;
    Vec right;  // always horizontal
    Vec up;
};

Bearing bearingOf(Boid boid) {
    Bearing bearing;
    bearing.forward = headingOr(Vec(0.0F), boid);
    Vec level = crossOf(bearing.forward, along(1));
    bearing.right = unit(choose(dotOf(level, level) < Real(CANCELLED_SQUARE), along(0), level));
    bearing.up = crossOf(bearing.right, bearing.forward);
    return bearing;
}

Real clampedTo(Real value, Real most) {
    return min(max(value, Real(0.0F) - most), most);
}

// Converts a value to a state word. Tiny values become zero, so that they cannot decay to denormals.
Word keptAs(Real value) {
    return bitsOf(choose(abs(value) < Real(SMALLEST_SPEED), Real(0.0F), value));
}

// Returns the bank in radians, which is positive when the right wing is down.
Real bankIn(Word word) {
    return clampedTo(fromBits(word), Real(STEEPEST_BANK));
}

Real stepSeconds() {
    return reciprocal(tuned(world_rate));
}

Vec metresPerSecond(Vec perStep) {
    precise Vec velocity = perStep * tuned(world_rate);
    return velocity;
}

// Flies one step under the acceleration `steering`. At the speed `cruise`, lift equals weight and thrust equals drag.
// The minimum speed is a fraction of `least`, and the maximum a multiple of `most`.
Boid flown(Boid boid, Vec steering, Real cruise, Real least, Real most) {
    Bearing bearing = bearingOf(boid);
    Real dt = stepSeconds();
    Real bank = bankIn(boid.state[0]);
    Vec velocity = metresPerSecond(boid.velocity);
    precise Real turns = bank * TURNS_PER_RADIAN;
    precise Real cruiseSquared = cruise * cruise;
    precise Real fractionSquared = dotOf(velocity, velocity) * reciprocal(cruiseSquared);
    precise Real carried = GRAVITY * min(fractionSquared, Real(FASTEST_FRACTION * FASTEST_FRACTION));
    // On a slope the wings carry less of the weight. Full lift there would pull the bird up to the vertical for good.
    precise Vec lift = (bearing.up * cosineOf(turns) + bearing.right * sineOf(turns)) * (carried * bearing.up[1]);
    precise Vec thrust = bearing.forward * ((GRAVITY - carried) * (1.0F / LIFT_OVER_DRAG));
    precise Vec pushed = velocity + (steering + lift + thrust - along(1) * Real(GRAVITY)) * dt;
    // A bird that points straight up or down would stay balanced there, so it is tipped over.
    pushed[0] = pushed[0] + choose(bearing.up[1] < Real(VERTICAL), cruise * TIPPING, Real(0.0F));

    precise Real slowest = least * SLOWEST_FRACTION;
    precise Real fastest = most * FASTEST_FRACTION;
    precise Vec lengthened = choose(isZero(pushed), bearing.forward, unit(pushed)) * slowest;
    precise Vec next = choose(lengthOf(pushed) < slowest, lengthened, limit(pushed, fastest)) * dt;
    precise Real unmet = dotOf(steering, bearing.right) - min(carried, Real(MAX_BANKING_LIFT)) * sineOf(turns);
    precise Real rolled = bank + unmet * ROLL_GAIN * dt;
    boid.velocity = next;
    boid.state[0] = keptAs(clampedTo(rolled, Real(STEEPEST_BANK)));
    return boid;
}
