format: 1
id: "108"
title: Numbers
attributes: {immutable: true}
text: |
  Proposals are numbered in order from 301, whether or not they are adopted.

  A rule takes the number of the proposal that enacts, re-enacts, amends or transmutes it.
rulings:
  - If one proposal changes several rules, a point and a count follow its number in the second and later ones, as in 301.2.
reads:
  - in order from {first_proposal}
mechanics: |
  def new_ids(motion):
      number = motion.id[1:]
      changed = [change.rule for change in motion.changes if change.now and number.isdigit()]
      return {rule: f"{number}.{n}" if n > 1 else number for n, rule in enumerate(changed, 1)}

  @on("enact")
  def check_number(motion):
      number = motion.id[1:]
      require(
          not number.isdigit() or int(number) >= first_proposal,
          f"proposals are numbered from {first_proposal}",
      )
