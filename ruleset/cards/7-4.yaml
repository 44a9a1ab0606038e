format: 1
id: 7-4
title: Turns
text: |
  A turn has the following phases, in order.

  === ]Draw Phase[ ===
  The player draws one card.

  === ]Main Phase[ ===
  The player has 5 ap, and may play cards from eir hand by paying their Action Points. A played card takes effect and is discarded.

  === ]End Phase[ ===
  Effects that happen at the end of a turn happen. The turn passes to the next player who is still in the Battle.
rulings:
  - Every turn, the first included, begins with "start-turn", and its Main Phase runs from there to "end-turn". Cards are played only in their owner's Main Phase.
  - A player has 0 ap before eir first turn, and keeps unspent ap until eir next.
reads: ["draws {turn_draw} cards", "has {turn_ap} ap"]
phrases:
  action:
    I (start|begin) my turn (in {match:word}|in (battle|match) {match:word}|): start-turn
    I (end|finish) my turn (in {match:word}|in (battle|match) {match:word}|): end-turn
    I play {card:text} (on {target:text}|at {target:text}|targeting {target:text}|) (in {match:word}|in (battle|match) {match:word}|): play
mechanics: |
  @on("seat")
  def start_without_points(seat):
      seat.ap = 0

  @action("start-turn")
  def start_turn(by, match):
      seat, battle = seat_in(match, by), state.matches[match]
      require(battle.turn == by, f"it is {battle.turn}'s turn")
      require(battle.phase == "waiting", f"{by} has already started this turn")
      battle.phase = "main"
      seat.ap = turn_ap
      say(f"{by} starts a turn with {seat.ap} ap")
      draw(seat, turn_draw)

  @action("play")
  def play(by, match, card: entry("card"), *, target: key("players")):
      seat = seat_in(match, by)
      require_main_phase(seat)
      require(card in seat.hand, f"{by} has no {card} in hand")
      cost = action_points(card_named(card))
      require(cost <= seat.ap, f"{by} needs {cost} ap, and has {seat.ap}")
      seat.ap -= cost
      say(f"{by} plays {card}, and has {seat.ap} ap left")
      discard_card(seat, card)
      read_out(seat, card_named(card))

  @action("end-turn")
  def end_turn(by, match):
      require_main_phase(seat_in(match, by))
      battle = state.matches[match]
      battle.phase = "end"
      emit("end-phase", battle)
      pass_turn(battle)

  def require_main_phase(seat):
      battle = state.matches[seat.match]
      require(battle.turn == seat.player, f"it is {battle.turn}'s turn")
      require(battle.phase == "main", f"{seat.player} has not started this turn")

  PLAYING = "play.card"  # the field by which `simulate` counts a card as played

  @choices("play.card")
  def cards_in_hand(by, move):
      return list(seat_in(move.match, by).hand)
examples:
  - name: Ada's Main Phase
    from: a match begins
    when: {by: Ada, do: start-turn, match: m1}
    then:
      - state.matches.m1.seats.Ada.ap == turn_ap
      - sum(state.matches.m1.seats.Ada.hand.values()) == hand_size + turn_draw
  - name: the turn passes
    from: Ada's Main Phase
    when: {by: Ada, do: end-turn, match: m1}
    then: state.matches.m1.turn == "Bram"
