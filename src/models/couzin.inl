PARAMETER(Number, couzin, speed, Lead, 0.3, {1e-6, 1e4}, {0.01, 1}, "units/step", "Every animal's speed.")
PARAMETER(Number, couzin, repulsion_radius, Lead, 1, {0, 1e6}, {0, 5}, "units", "Anyone nearer than this is avoided, and nothing else counts.")
PARAMETER(Number, couzin, orientation_width, Lead, 1, {0, 1e6}, {0, 15}, "units", "Width of the shell whose headings are matched.")
PARAMETER(Number, couzin, attraction_width, Lead, 14, {0, 1e6}, {0, 20}, "units", "Width of the outer shell that attracts.")
PARAMETER(Number, couzin, view_angle, Plain, 270, {0, 360}, {0, 360}, "degrees", "Width of the field of view. Repulsion ignores it.")
PARAMETER(Number, couzin, max_turn, Plain, 4, {0, 180}, {0, 20}, "degrees/step", "The sharpest turn.")
PARAMETER(Number, couzin, noise, Plain, 0.05, {0, 100}, {0, 0.5}, "", "Deviation of the Gaussian noise on each component of the wanted direction.")
PARAMETER(Number, couzin, variation, Costly, 0, {0, 1}, {0, 1}, "", "Each animal has its own speed for life, up to this fraction faster or slower.")
PARAMETER(Number, couzin, goal, Plain, 0, {-1e3, 1e3}, {0, 2}, "", "Weight of heading for the food, against 1 for the neighbours. Give it to one species to make leaders.")
PARAMETER(Number, couzin, flee, WithSpecies | IfFleeing, 3, {-1e3, 1e3}, {0, 10}, "", "Weight of heading away from species that this one flees.")
PARAMETER(Number, couzin, chase, WithSpecies | IfChasing, 2, {-1e3, 1e3}, {0, 10}, "", "Weight of heading for species that this one chases.")

MODEL(couzin,
      .reach = [](SpeciesKeys keys) {
          return keys[key::couzin_repulsion_radius] + keys[key::couzin_orientation_width] + keys[key::couzin_attraction_width];
      },
      .shortReach = [](SpeciesKeys keys) { return keys[key::couzin_repulsion_radius]; },
      .topSpeed = [](SpeciesKeys keys) { return keys[key::couzin_speed]; },
      .startSpeed = [](SpeciesKeys keys) { return keys[key::couzin_speed]; },
      .surprise = [](Settings& keys, const Dice& roll) {
          keys.set(key::couzin_orientation_width, roll(1, 8));
          keys.set(key::couzin_max_turn, roll(3, 6));
      },
      .foodWeight = key::couzin_goal,
      .variation = key::couzin_variation)
