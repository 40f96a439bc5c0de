PARAMETER(Number, roost, pull, Lead, 2, {-1e3, 1e3}, {0, 5}, "1/s²", "Pull toward the middle of the birds in flight.")
PARAMETER(Number, roost, inertia, Plain, 0.1, {-1e3, 1e3}, {0, 2}, "1/s", "Push along the mean velocity of the birds in flight.")
PARAMETER(Number, roost, proximity, Lead, 5, {-1e3, 1e3}, {0, 20}, "1/s²", "Push away from close birds.")
PARAMETER(Number, roost, proximity_distance, Plain, 5, {0, 1e7}, {0, 30}, "units", "Birds nearer than this are too close.")
PARAMETER(Number, roost, max_speed, Lead, 15, {0, 1e4}, {0, 60}, "units/s", "No bird flies faster.")
PARAMETER(Flag, roost, perch, Lead | Costly, true, "Birds that reach the ground rest on it.")
PARAMETER(Number, roost, perch_time, IfPerching, 5, {0, 3600}, {0, 20}, "s", "The shortest rest.")
PARAMETER(Number, roost, perch_variation, IfPerching, 5, {0, 3600}, {0, 20}, "s", "Each rest is longer by a random fraction of this.")
PARAMETER(Number, roost, takeoff_speed, IfPerching, 0.2, {0, 1e4}, {0, 15}, "units/s", "Upward speed on leaving the ground.")

MODEL(roost,
      .reach = [](SpeciesKeys keys) { return keys[key::roost_proximity_distance]; },
      .topSpeed = [](SpeciesKeys keys) {
          return std::max(keys[key::roost_max_speed], keys[key::roost_takeoff_speed]) / keys[key::world_rate];
      },
      .startSpeed = [](SpeciesKeys /*keys*/) { return 0.0; },
      .features = [](SpeciesKeys keys) { return keys[key::roost_perch] ? FEATURE_PERCH : 0; },
      .surprise = [](Settings& keys, const Dice& roll) {
          keys.set(key::roost_pull, roll(1, 3));
          keys.set(key::roost_proximity, roll(3, 9));
      },
      .perching = Perching{key::roost_perch_time, key::roost_perch_variation, key::roost_takeoff_speed},
      .crowdLimitBeforeRules3 = 128,
      .onlyDimensions = 3,
      .hasSpecies = false,  // Every bird follows the totals of the one flock.
      .readsFlockTotals = true,
      .isPerSecond = true)
