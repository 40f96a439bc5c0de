PARAMETER(Number, forage, speed, Plain, 10, {1e-6, 1e4}, {0.1, 20}, "units/step", "Every forager's speed.")
PARAMETER(Number, forage, turn, Plain, 0.75, {0, 1}, {0, 1}, "", "How much of the wanted direction is blended into the heading each step.")

MODEL(forage,
      .topSpeed = [](SpeciesKeys keys) { return keys[key::forage_speed]; },
      .startSpeed = [](SpeciesKeys keys) { return keys[key::forage_speed]; },
      .foodWeight = key::food_weight,
      .heedsSlope = true,
      .mayKeepItsVelocity = true)
