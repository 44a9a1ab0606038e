format: 1
id: "212"
title: Judgment
text: |
  Any player may call for a judgment on what the rules mean or allow. The Judge is the player who comes before the one whose turn it is. The next turn waits for the judgment, unless most of the other players agree to go on.

  All the other players together may overrule the Judge. The office then moves back one seat, and the question is judged again.

  No earlier judgment binds a Judge. Where the rules are silent or unclear, e goes by the custom of the game.
rulings:
  - The Keeper enters what is judged, and may award or take points to that end.
phrases:
  action:
    I award {to:text} {points} points: award
    I award {points} points to {to:text}: award
mechanics: |
  @action("award")
  def award(by, to: key("players"), points: number, *, why):
      require_keeper(by)
      add_points({player_named(to): points})
