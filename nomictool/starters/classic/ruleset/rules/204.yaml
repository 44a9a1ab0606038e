format: 1
id: "204"
title: Dissent
text: |
  Once adoption no longer needs every vote, a player who votes against a proposal that is adopted gains 10 points.
rulings:
  - A proposal that is adopted over a vote against it did not need every vote.
reads:
  - (gains|gets|receives|scores) {dissent_bonus} points
mechanics: |
  @on("decided")
  def reward_dissent(id, author, outcome, points):
      for voter, vote in ballots(id).items():
          if outcome == "adopted" and vote == "AGAINST":
              points[voter] += dissent_bonus
examples:
  - name: dissent is rewarded
    from: Bram alone is against
    when: {by: Keeper, do: proposal-decided, proposal: example, outcome: adopted}
    then: state.players.Bram.points == first_score + dissent_bonus
