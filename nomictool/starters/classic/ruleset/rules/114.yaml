format: 1
id: "114"
title: Change Stays Possible
attributes: {immutable: true}
text: |
  It must always be possible to change the rules, and there must be at least 1 mutable rule.
reads:
  - at least {fewest_mutable} mutable
mechanics: |
  @on("enact")
  def keep_a_mutable_rule(motion):
      left = sum(not rule.immutable for rule in motion.rules)
      require(left >= fewest_mutable, f"it would leave {left} mutable rules")
