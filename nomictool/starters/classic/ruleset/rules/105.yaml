format: 1
id: "105"
title: Voters
attributes: {immutable: true}
text: |
  Every player is a voter, and must vote on every proposal.
rulings:
  - The voters are those who are players when the votes are counted.
mechanics: |
  @on("count")
  def wait_for_all(motion, count):
      missing = [name for name in players() if name not in ballots(motion.id)]
      if missing:
          count.waiting.append(f"{', '.join(missing)} must still vote")
