// Separation, alignment and cohesion: Reynolds, "Flocks, Herds, and Schools" (1987), in the steering form of
// Shiffman's "The Nature of Code".
//
// This file also compiles as C++, so that the CPU runs the very same code. Read Real as float, Vec as vec2 or vec3,
// Mask as bool, choose(c, a, b) as c ? a : b, and trait(species, steer_sight) as the value of the key steer.sight.

// What a boid adds up over its neighbours. These sums are integers, so the order of the neighbours cannot matter.
struct Sums {
    Contacts contacts;   // .seen counts the neighbours, and .away is for separation
    VectorSum velocity;  // for alignment
    VectorSum offset;    // for cohesion
    Hunt hunt;           // for fleeing and chasing other species
};

// The helpers below, such as canSee() and pushOf(), do as their names say. A first reading need not open this file.
#include "models/steer_options.glsl"

// The search calls this once for each nearby boid. pair.offset is the vector from this boid to that one.
// termIf(condition, vector, scale) is the scaled vector as integers, or zero if the condition is false.
Mask gather(INOUT(Sums) sums, IN(Senses) senses, IN(Pair) pair) {
    Mask inView = canSee(senses, pair);
    Mask seen = isFlockmate(pair, senses.ranges) && inView;
    Mask isFoe = gatherHunt(sums.hunt, senses, pair, inView);
    countIf(sums.contacts.seen, pair, seen);

    // Separation: add up the ways that lead away from those that are too close. Nearer ones push harder.
    Mask close = Mask(false);
    if (pair.mayBeClose) {
        close = isTooClose(sums.contacts, senses.ranges, pair);
        add(sums.contacts.away, pair, IVec(0) - termIf(close, pair.offset, pushOf(senses, pair)));
    }
    // Alignment: add up the velocities of those in sight.
    add(sums.velocity, pair, termIf(seen, pair.velocity, senses.termPerSpeed));
    // Cohesion: add up the ways toward those in sight, which together point at their centre.
    add(sums.offset, pair, termIf(seen, pair.offset, senses.termPerUnit));

    return seen || close || isFoe;
}

// Reynolds's steering force is the desired velocity minus the present one, limited to steer.max_force.
Vec steering(Vec desired, Boid boid, Real weight) {
    Int species = speciesOf(boid.tag);
    precise Vec change = desired - boid.velocity;
    precise Vec force = limit(damped(change, species, weight), trait(species, steer_max_force)) * weight;
    return force;
}

// The force that turns a boid to fly in a direction at full speed. There is none if there is no direction.
Vec toward(Vec direction, Boid boid, Real weight) {
    precise Vec desired = unit(direction) * trait(speciesOf(boid.tag), steer_max_speed);
    Vec force = steering(desired, boid, weight);
    return choose(isZero(direction), Vec(0.0F), force);
}

// Once the sums are complete, this turns them into the boid's new velocity.
Boid respond(Boid boid, IN(Sums) sums) {
    Int species = speciesOf(boid.tag);

    // The three rules. EXPLAIN(force) is just the force, which the window shows as an arrow on a selected boid.
    Vec separation = toward(valueOf(sums.contacts.away), boid, trait(species, steer_separation));
    Vec alignment = steering(neighborsVelocity(sums, species), boid, trait(species, steer_alignment));
    Vec cohesion = toward(valueOf(sums.offset), boid, trait(species, steer_cohesion));
    // Two special cases: a damped push that nearly cancels, and a boid with no neighbours.
    separation = softenedIfWeak(separation, sums, species);
    alignment = choose(hasNoneToAlignWith(sums, species), Vec(0.0F), alignment);
    precise Vec acceleration = EXPLAIN(separation) + EXPLAIN(alignment) + EXPLAIN(cohesion);

    // HAS() is known when the shader is compiled, so a scene pays only for what it uses.
    if (HAS(FEATURE_FOOD)) {
        Vec food = toward(offsetToFood(boid), boid, tuned(food_weight));
        acceleration = acceleration + EXPLAIN(food);
    }
    // The terrain's gradient pulls the boid downhill.
    if (HAS(FEATURE_SLOPE)) {
        precise Vec terrain = slopeAt(boid.position) * (tuned(terrain_weight) * trait(species, steer_max_force));
        acceleration = acceleration + EXPLAIN(terrain);
    }
    if (HAS(FEATURE_SPECIES)) {
        precise Vec escape = Vec(0.0F) - valueOf(sums.hunt.threats);
        precise Vec hunting = toward(escape, boid, trait(species, steer_flee)) +
                              toward(valueOf(sums.hunt.prey), boid, trait(species, steer_chase));
        acceleration = acceleration + EXPLAIN(hunting);
    }

    precise Vec velocity = boid.velocity + acceleration;
    boid.velocity = withinSpeedLimits(velocity, species);
    return boid;
}
