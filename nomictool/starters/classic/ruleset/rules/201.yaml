format: 1
id: "201"
title: Order of Turns
text: |
  The players take turns in the alphabetical order of their names, and a circuit is one turn for each of them. No turn, and no part of one, may be skipped. Every score starts at 0 points.
rulings:
  - A newcomer takes eir place in the alphabet at once.
  - A turn ends when its proposal has been rejected, or has taken effect. A proposal that is withdrawn does not end it.
  - A proposal that names no author is that of the player whose turn it is.
reads:
  - starts at {first_score} points
mechanics: |
  PLAIN = dict(zip("àáâãäåçèéêëìíîïñòóôõöøùúûüý", "aaaaaaceeeeiiiinoooooouuuuy"))

  def spelling(name):
      return "".join(PLAIN.get(letter, letter) for letter in name.lower())

  @on("start")
  def first_turn():
      state.setdefault("turn", {"player": None, "number": 1, "circuits": 0})
      state.setdefault("finished", [])
      state.setdefault("seated", [])

  @on("join")
  def seat(name):
      if name not in state.seated:
          state.seated.append(name)
          state.players[name].points = first_score
      state.players = {each: state.players[each] for each in sorted(state.players, key=spelling)}
      if state.turn.number == 1 or not state.turn.player:
          state.turn.player = players()[0]

  @on("leave")
  def unseat(name):
      if name == state.turn.player:
          pass_turn()

  def pass_turn():
      names = list(state.players)
      later = [name for name in names[names.index(state.turn.player) + 1:] if name in players()]
      if not later and state.turn.number > 1:
          state.turn.circuits += 1
      state.turn.player = (later or players() or [None])[0]
      say(f"It is {state.turn.player or 'nobody'}'s turn")

  def may_propose(by):
      require(known_as(by) == state.turn.player, f"it is {state.turn.player or 'nobody'}'s turn")

  @on("count", order=-1)
  def wait_for_turn(motion, count):
      if author_of(motion) != state.turn.player:
          count.waiting.append(f"it is {state.turn.player or 'nobody'}'s turn, not {motion.author}'s")
      for id, decision in state.decided.items():
          if id != motion.id and decision.outcome == "adopted" and id not in state.finished:
              count.waiting.append(f"{id} is adopted, and must be applied first")

  @action("proposal-finished")
  def end_turn(by, proposal_: word):
      require_keeper(by)
      require(proposal_ in state.decided, f"{proposal_} has not been decided")
      if proposal_ not in state.finished:
          state.finished.append(proposal_)
          if author_of(proposal(proposal_)) == state.turn.player and not winners():
              emit("turn", state.turn.player)
              if not winners():
                  state.turn.number += 1
                  pass_turn()

  def winners():
      return [name for name, player in state.players.items() if player.get("won")]
examples:
  - name: the first turn is Ada's
    from: three players
    then: state.turn.player == "Ada"
  - name: the second is Bram's
    from: three players
    given:
      - {by: Keeper, do: proposal-decided, proposal: example, outcome: adopted}
    when: {by: Keeper, do: proposal-finished, proposal: example}
    then: state.turn.player == "Bram" or winners()
