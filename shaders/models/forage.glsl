// Turtles that want food and dislike climbing.

// Opposite unit vectors cancel only to within rounding error, so a blend with a smaller squared length has cancelled.
#define LEAST_SQUARED_BLEND 1e-11F

Boid respond(Boid boid) {
    Int species = speciesOf(boid.tag);
    precise Vec wanted = Vec(0.0F);
    if (HAS(FEATURE_FOOD)) {
        precise Vec food = unit(offsetToFood(boid)) * tuned(food_weight);
        wanted = wanted + EXPLAIN(food);
    }
    if (HAS(FEATURE_SLOPE)) {
        precise Vec terrain = unit(slopeAt(boid.position)) * tuned(terrain_weight);
        wanted = wanted + EXPLAIN(terrain);
    }
    Real turn = trait(species, forage_turn);
    precise Vec blended = unit(boid.velocity) * (1.0F - turn) + unit(wanted) * turn;
    precise Vec velocity = unit(blended) * trait(species, forage_speed);
    boid.velocity = choose(dotOf(blended, blended) < Real(LEAST_SQUARED_BLEND), boid.velocity, velocity);
    return boid;
}
