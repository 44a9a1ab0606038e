format: 1
id: "206"
title: Defeat
text: |
  The author of a defeated proposal loses 10 points.
reads:
  - loses {defeat_cost} points
mechanics: |
  @on("decided")
  def charge_for_defeat(id, author, outcome, points):
      if outcome == "rejected" and author in points:
          points[author] -= defeat_cost
examples:
  - name: defeat costs points
    from: three players
    when: {by: Keeper, do: proposal-decided, proposal: example, outcome: rejected}
    then: state.players.Ada.points == first_score - defeat_cost
