format: 1
id: "109"
title: Transmuting
attributes: {immutable: true}
text: |
  Making an immutable rule mutable takes a unanimous vote of the players. A transmutation is never implied: a proposal must ask for it outright.
reads:
  - "{transmuting:whole transmuting}"
phrases:
  transmuting:
    "making an immutable rule mutable (takes|needs|requires) {share:share} (. a transmutation is never implied: a proposal must ask for it outright|)": terms
mechanics: |
  @on("count")
  def guard_immutable_rules(motion, count):
      for change in motion.changes:
          if change.was and change.was.immutable and "transmuted" in change.kinds:
              terms = parse("transmuting", transmuting)
              if not terms:
                  cannot_judge("its text does not say, in words that its mechanics know, what a transmutation takes")
              count.needs.append(terms.share)
