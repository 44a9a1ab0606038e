format: 1
id: "202"
title: A Turn
text: |
  In a turn, the player makes one proposal, which is voted on. E then throws 1 die with 6 sides, and adds the number thrown to eir score.
rulings:
  - The Keeper throws for the player. If the proposal is adopted, it takes effect before the throw.
reads:
  - throws {dice} (die|dice)
  - (with|of) {sides} sides
mechanics: |
  @on("turn")
  def throw(player):
      thrown = [roll(sides) for die in range(dice)]
      say(f"{player} throws {' and '.join(str(n) for n in thrown) or 'nothing'}")
      add_points({player: sum(thrown)})
examples:
  - name: the throw is added to the score
    from: three players
    given:
      - state.players.Ada.points = 0
      - throw("Ada")
    then: state.players.Ada.points == dice * sides
