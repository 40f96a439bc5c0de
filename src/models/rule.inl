PARAMETER(File, rule, file, Costly, "A .glsl file that holds your own rule. Each of its uniforms becomes a key here.")
PARAMETER(Rule, rule, text, Costly, "The rule itself, in place of a file.")

MODEL(rule,
      .reach = reachOfRule,
      .topSpeed = speedCapOfRule,
      .guessSpeed = guessSpeedOfRule,
      .features = featuresOfRule,
      .describe = describeRule,
      .seesEverySpecies = true,
      .isUsersRule = true)
