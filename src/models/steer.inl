PARAMETER(Number, steer, max_speed, Lead, 3, {0, 1e4}, {0, 12}, "units/step", "No boid flies faster.")
PARAMETER(Number, steer, max_force, Plain, 0.05, {0, 1e4}, {0, 0.5}, "units/step²", "The most that one rule of weight 1 changes a velocity in a step.")
PARAMETER(Number, steer, sight, Lead, 50, {0, 1e7}, {0, 200}, "units", "How far a boid sees others for alignment and cohesion.")
PARAMETER(Number, steer, separation, Lead, 1.5, {-1e3, 1e3}, {0, 5}, "", "Weight of steering away from close neighbours.")
PARAMETER(Number, steer, alignment, Lead, 1, {-1e3, 1e3}, {0, 5}, "", "Weight of matching the heading of those in sight.")
PARAMETER(Number, steer, cohesion, Lead, 1, {-1e3, 1e3}, {0, 5}, "", "Weight of steering toward those in sight.")
PARAMETER(Number, steer, separation_radius, Plain, 25, {0, 1e7}, {0, 100}, "units", "Neighbours nearer than this are too close.")
PARAMETER(Number, steer, min_speed, Plain, 0, {0, 1e4}, {0, 12}, "units/step", "A moving boid is never slower.")
PARAMETER(Number, steer, view_angle, Costly, 360, {0, 360}, {0, 360}, "degrees", "Width of the field of view. Separation ignores it.")
PARAMETER(Choice, steer, separation_falloff, Plain, "inverse|none", "Whether nearer neighbours push harder, or all push alike.")
PARAMETER(Choice, steer, alignment_mode, Plain, "heading|velocity", "Match the neighbours' heading at full speed, or their mean velocity.")
PARAMETER(Flag, steer, damping, Costly, false, "Keeps the rules from overshooting, so that boids do not shiver.")
PARAMETER(Number, steer, flee, Lead | WithSpecies | IfFleeing, 3, {-1e3, 1e3}, {0, 10}, "", "Weight of steering away from species that this one flees.")
PARAMETER(Number, steer, chase, WithSpecies | IfChasing, 2, {-1e3, 1e3}, {0, 10}, "", "Weight of steering toward species that this one chases.")

MODEL(steer,
      .reach = [](SpeciesKeys keys) { return std::max(keys[key::steer_sight], keys[key::steer_separation_radius]); },
      .shortReach = [](SpeciesKeys keys) { return std::min(keys[key::steer_sight], keys[key::steer_separation_radius]); },
      .topSpeed = [](SpeciesKeys keys) { return std::max(keys[key::steer_max_speed], keys[key::steer_min_speed]); },
      .features = [](SpeciesKeys keys) {
          const bool hasSpeedOptions = keys[key::steer_min_speed] > 0 || keys[key::steer_alignment_mode] == "velocity";
          return (keys[key::steer_view_angle] < 360 ? FEATURE_VIEW_CONE : 0) | (keys[key::steer_damping] ? FEATURE_DAMPING : 0) |
                 (hasSpeedOptions ? FEATURE_SPEED_OPTIONS : 0);
      },
      .surprise = [](Settings& keys, const Dice& roll) {
          roll.scale(keys, key::steer_sight, 0.8, 1.3);
          roll.scale(keys, key::steer_separation_radius, 0.7, 1.1);
          roll.scale(keys, key::steer_separation, 0.9, 1.25);
          roll.scale(keys, key::steer_alignment, 0.75, 1.55);
          roll.scale(keys, key::steer_cohesion, 0.75, 1.25);
          roll.scale(keys, key::steer_max_force, 0.8, 1.4);
      },
      .foodWeight = key::food_weight,
      .crowdLimitBeforeRules3 = 128,
      .heedsSlope = true)
