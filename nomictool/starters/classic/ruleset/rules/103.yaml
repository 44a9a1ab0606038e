format: 1
id: "103"
title: Kinds of Change
attributes: {immutable: true}
text: |
  A proposal may enact a new rule, which starts mutable. It may amend or repeal a mutable rule. It may transmute a rule, which makes a mutable one immutable or an immutable one mutable.

  An immutable rule may only be transmuted.
rulings:
  - A proposal that makes a rule mutable cannot also amend or repeal it.
  - To retitle or move a rule is to amend it.
reads:
  - immutable rule may only be {open_to_immutable:list}
mechanics: |
  OWN_IMMUTABILITY = True

  @on("enact")
  def check_kinds(motion):
      for change in motion.changes:
          if not change.was:
              require(not (change.now and change.now.immutable), "a new rule starts mutable")
          elif change.was.immutable:
              for kind in change.kinds:
                  require(
                      (kind if kind in ("transmuted", "repealed") else "amended") in open_to_immutable,
                      f"rule {change.was.id} is immutable, and may only be {' or '.join(open_to_immutable)}",
                  )
