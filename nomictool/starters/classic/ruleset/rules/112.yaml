format: 1
id: "112"
title: Winning Stays by Points
attributes: {immutable: true}
text: |
  The game is won by points, and no change may replace that with another goal. The total that is needed may be changed, and so may the ways to score. A rule may also name the winner of a game that cannot go on.
rulings:
  - A score may fall below 0.
  - Points that an adopted proposal gives or takes are paid once, when it takes effect.
phrases:
  order:
    "(I propose (that|that we|to|:)|(when|if) this (proposal|) (is adopted|passes)|(on|upon) adoption|also|) (,|) {payment:payment}": pay
  payment:
    "{who:scorers} (immediately|each|) (gain|gains|get|gets|receive|receives|score|scores|is awarded|are awarded|is given|are given|shall gain|shall receive) {n} points (each|)": gain
    "{who:scorers} (immediately|each|) (lose|loses|shall lose) {n} points (each|)": lose
    (give|award|grant|pay) {who:scorers} {n} points (each|): gain
    (give|award|grant|pay) {n} points (each|) to {who:scorers}: gain
    add {n} points to (the score of {who:scorers}|{who:scorers}'s score): gain
    (take|deduct|subtract) {n} points from {who:scorers}: lose
  scorers:
    (each player|every player|all players|all the players|everyone|everybody): each_player
    (each other player|every other player|all other players|everyone else): each_other_player
    (I|me|the author|the proposer) (of this proposal|): the_author
    "{name:word}": one_player
mechanics: |
  def add_points(points):
      for name, n in points.items():
          if n:
              state.players[name].points += n
              say(f"{name} {'gains' if n > 0 else 'loses'} {abs(n)}, and has {state.players[name].points}")
      emit("score")

  def pay(id, payment):
      perform(payment, id)

  def gain(id, who, n):
      add_points({name: n for name in perform(who, id)})

  def lose(id, who, n):
      gain(id, who, -n)

  def each_player(id):
      return players()

  def each_other_player(id):
      return [name for name in players() if name not in the_author(id)]

  def the_author(id):
      return [player_named(author_of(proposal(id)))]

  def one_player(id, name):
      return [player_named(name)]
examples:
  - name: a proposal pays each player
    from: three players
    given:
      - perform(parse("order", "Each player gains 5 points."), "example")
    then: all(player.points == 5 for player in state.players.values())
