PARAMETER(Number, forage, speed, Lead, 10, {1e-6, 1e4}, {0.1, 20}, "units/step", "Every forager's speed.")
PARAMETER(Number, forage, turn, Lead, 0.75, {0, 1}, {0, 1}, "", "How much of the wanted direction is blended into the heading each step.")

MODEL(forage,
      .topSpeed = [](SpeciesKeys keys) { return keys[key::forage_speed]; },
      .startSpeed = [](SpeciesKeys keys) { return keys[key::forage_speed]; },
      .surprise = [](Settings& keys, const Dice& roll) {
          keys.set(key::forage_turn, roll(0.1, 0.9));
      },
      .foodWeight = key::food_weight,
      .heedsSlope = true,
      .mayKeepItsVelocity = true)
