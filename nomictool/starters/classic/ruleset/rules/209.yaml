format: 1
id: "209"
title: Number of Mutable Rules
text: |
  There may be at most 25 mutable rules.
rulings:
  - If there are too many already, a proposal may not add to them.
reads:
  - (at most|no more than|up to) {most_mutable} mutable
mechanics: |
  @on("enact")
  def cap_mutable_rules(motion):
      after = sum(not rule.immutable for rule in motion.rules)
      added = sum(is_mutable(change.now) - is_mutable(change.was) for change in motion.changes)
      require(
          after <= most_mutable or added <= 0,
          f"there would be {after} mutable rules, and {most_mutable} is the most",
      )

  def is_mutable(rule):
      return 1 if rule and not rule.immutable else 0
