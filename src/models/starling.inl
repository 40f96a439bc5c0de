PARAMETER(Number, starling, speed, Lead, 10, {0.1, 1e3}, {5, 25}, "m/s", "The speed at which wings carry a bird's weight. It flies at half of this to one and a half times it.")
PARAMETER(Number, starling, sight, Plain, 30, {0, 1e6}, {0, 50}, "m", "How far a bird looks for its nearest.")
PARAMETER(Number, starling, separation_radius, Plain, 2.5, {0.01, 1e6}, {1, 5}, "m", "Nearer birds repel more and more, and attract less.")
PARAMETER(Number, starling, separation, Lead, 18, {-1e3, 1e3}, {0, 40}, "m/s²", "Push away from close birds.")
PARAMETER(Number, starling, cohesion, Lead, 13, {-1e3, 1e3}, {0, 30}, "m/s²", "Pull toward those in view, which is strongest at the flock's edge.")
PARAMETER(Number, starling, alignment, Lead, 45, {-1e3, 1e3}, {0, 80}, "m/s²", "Turn toward the heading of those in view.")
PARAMETER(Number, starling, mimicry, Lead, 22, {-1e3, 1e3}, {0, 60}, "m/s²", "Turn to the side that those in view bank to, for each radian more that they bank.")
PARAMETER(Number, starling, view_angle, Plain, 250, {0, 360}, {0, 360}, "degrees", "Width of the field of view, seen from above. Separation ignores it.")
PARAMETER(Number, starling, agility, Plain, 25, {0, 1e3}, {0, 60}, "m/s²", "The hardest that a bird steers, unless it flees.")
PARAMETER(Number, starling, noise, Plain, 0.3, {0, 1e3}, {0, 5}, "m/s²", "A push in a random direction.")
PARAMETER(Number, starling, reaction_time, Plain, 0.067, {0, 10}, {0, 0.3}, "s", "A bird looks round this often, and steers the same in between. The shortest of any species counts.")
PARAMETER(Number, starling, homing, Plain, 0.12, {0, 1e3}, {0, 0.4}, "1/s²", "Turn back toward the food's position, for each metre past the range.")
PARAMETER(Number, starling, range, IfFood, 0, {0, 1e6}, {0, 200}, "m", "How far birds stray, on the level, before they turn back; 0 suits it to the count.")
PARAMETER(Number, starling, handedness, IfFood, 0.5, {-1, 1}, {-1, 1}, "", "How much birds favour turning back to the left. At 0, a flock that heads straight out splits in two.")
PARAMETER(Number, starling, levelling, IfFood, 0.6, {0, 1e3}, {0, 1.5}, "1/s²", "Pull toward the food's height, for each metre up to 10. It flattens the flock.")
PARAMETER(Number, starling, swell, IfFood, 0.55, {0, 10}, {0, 1}, "", "That height rises and falls in slow waves, by this fraction of the range. They drape and fold the flock.")
PARAMETER(Number, starling, flee, Lead | WithSpecies | IfFleeing, 40, {0, 1e3}, {0, 100}, "m/s²", "Push out of the way of a hunter, which grows as it nears.")
PARAMETER(Number, starling, alarm_roll, WithSpecies | IfFleeing, 70, {-85, 85}, {-85, 85}, "degrees", "How far an alarmed bird rolls to its left. Into the turn that birds favour, it shows more wing.")
PARAMETER(Number, starling, alarm_time, WithSpecies | IfFleeing, 0.51, {0.01, 100}, {0.2, 1.5}, "s", "How long it takes to roll over and back.")
PARAMETER(Number, starling, alarm_delay, WithSpecies | IfFleeing, 0.085, {0, 100}, {0, 0.3}, "s", "How long a neighbour must have rolled before a bird takes up its alarm. Each has its own, up to half more or less.")
PARAMETER(Number, starling, alarm_life, WithSpecies | IfFleeing, 8, {0, 1e3}, {0, 20}, "s", "How long an alarm is passed on after the hunter was seen.")
PARAMETER(Number, starling, stoop_speed, WithSpecies | IfChasing, 38, {0.1, 1e3}, {20, 60}, "m/s", "How fast a hunter dives.")
PARAMETER(Number, starling, stoop_height, WithSpecies | IfChasing, 45, {1, 1e6}, {10, 100}, "m", "How far it climbs above its target.")
PARAMETER(Number, starling, stoop_interval, WithSpecies | IfChasing, 12, {1, 1e6}, {6, 40}, "s", "Hunters pick a new target this often, and stoop once at it. The shortest of any hunter counts.")

MODEL(starling,
      .reach = [](SpeciesKeys keys) { return keys[key::starling_sight]; },
      .nearestReach = [](SpeciesKeys keys) { return keys[key::starling_separation_radius]; },
      .topSpeed = [](SpeciesKeys keys) {
          const double stoop = keys[key::species_chases].empty() ? 0 : keys[key::starling_stoop_speed];
          return 1.5 * std::max(keys[key::starling_speed], stoop) / keys[key::world_rate];
      },
      .startSpeed = [](SpeciesKeys keys) { return keys[key::starling_speed] / keys[key::world_rate]; },
      .features = [](SpeciesKeys /*keys*/) { return FEATURE_FLIGHT; },
      .describe = describeFlockSize,
      .describeStep = chooseQuarry,
      .surprise = [](Settings& keys, const Dice& roll) {
          keys.set(key::starling_cohesion, roll(11, 16));
          keys.set(key::starling_alignment, roll(38, 55));
          keys.set(key::starling_levelling, roll(0.35, 0.9));
          keys.set(key::starling_swell, roll(0.3, 0.9));
      },
      .foodWeight = key::starling_homing,
      .reactionSeconds = key::starling_reaction_time,
      .stateWords = 7,
      .stateNames = {"bank", "alarm", "news", "stoop", "steering.x", "steering.y", "steering.z"},
      .nearest = 7,
      .onlyDimensions = 3,
      .isPerSecond = true)
