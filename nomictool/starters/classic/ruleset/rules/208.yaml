format: 1
id: "208"
title: Winning
text: |
  The first player to reach 100 points wins the game.
rulings:
  - If several reach it at once, the highest score wins, and equal scores share the win.
reads:
  - "{goal} points"
mechanics: |
  @on("start", order=1)
  def check_new_goal():
      check_for_win()

  @on("score")
  def check_for_win():
      best = max([state.players[name].points for name in players()], default=None)
      if best is not None and best >= goal and not winners():
          for name in players():
              if state.players[name].points == best:
                  state.players[name].won = True
                  say(f"{name} wins the game")

  @on("action")
  def end_with_a_win(by, name):
      require(name != "vote" or not winners(), f"the game is over: {' and '.join(winners())} won")
examples:
  - name: reaching the goal wins
    from: three players
    when: {by: Keeper, do: award, to: Bram, points: =goal - first_score}
    then: winners() == ["Bram"]
