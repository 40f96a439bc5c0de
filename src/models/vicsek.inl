PARAMETER(Number, vicsek, speed, Lead, 0.03, {1e-6, 1e4}, {0.001, 0.3}, "units/step", "Every particle's speed.")
PARAMETER(Number, vicsek, radius, Lead, 1, {0, 1e7}, {0, 3}, "units", "Headings are averaged within this distance.")
PARAMETER(Number, vicsek, noise, Lead, 2, {0, 6.3}, {0, 6.283}, "radians", "Width of the random turn added each step.")
PARAMETER(Choice, vicsek, move_by, Costly, "old|new", "Which velocity a particle moves by: the old, as in the 1995 paper, or the new, as in later ones. If any species says old, all do.")
PARAMETER(Number, vicsek, variation, Costly, 0, {0, 1}, {0, 1}, "", "Each particle has its own speed for life, up to this fraction faster or slower.")
PARAMETER(Number, vicsek, goal, Plain, 0, {-1e3, 1e3}, {0, 2}, "", "Weight of heading for the food, against 1 for the neighbours. Give it to one species to make leaders.")
PARAMETER(Number, vicsek, flee, WithSpecies | IfFleeing, 3, {-1e3, 1e3}, {0, 10}, "", "Weight of heading away from species that this one flees.")
PARAMETER(Number, vicsek, chase, WithSpecies | IfChasing, 2, {-1e3, 1e3}, {0, 10}, "", "Weight of heading for species that this one chases.")

MODEL(vicsek,
      .reach = [](SpeciesKeys keys) { return keys[key::vicsek_radius]; },
      .topSpeed = [](SpeciesKeys keys) { return keys[key::vicsek_speed]; },
      .startSpeed = [](SpeciesKeys keys) { return keys[key::vicsek_speed]; },
      .features = [](SpeciesKeys keys) { return keys[key::vicsek_move_by] == "old" ? FEATURE_OLD_VELOCITY : 0; },
      .surprise = [](Settings& keys, const Dice& roll) {
          keys.set(key::vicsek_noise, roll(0.3, 2));
          roll.scale(keys, key::vicsek_radius, 0.4, 1);
      },
      .foodWeight = key::vicsek_goal,
      .variation = key::vicsek_variation,
      .turnsAtRandom = true)
