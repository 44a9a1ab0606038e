format: 1
id: "5"
title: Your Turn
text: |
  First, every Junk card of yours that is tapped untaps.

  Second, if you wish:
  (1) activate as much of the Junk already on your Mech as you like, tapping each card once it is used; and
  (2) carry out what the activated Junk does, dealing any damage to your opponents.

  Third, if you wish:
  (1) draw one card (or two if you have no cards) from your deck; and
  (2) discard as many cards from your Junkyard as you like, so that you have no more than 4 cards; and
  (2) play whichever Junk or Event cards you choose.

  Junk that you play in this step needs its Stress Test, on the stress factor that it adds to. Event cards go out of play once they are resolved.
rulings:
  - A turn runs one way. It is started, and then come any activations, at most one draw, any discards, any plays, and its end.
  - With an empty deck a player cannot draw. With too few cards in it, e draws those that are left.
  - A player whose Junkyard is over its limit may only discard or concede, or start eir turn in order to discard.
  - The Junkyard's limit is set by rule 1, and only repeated here. If the two numbers differ, rule 1 holds.
  - When the player whose turn it is leaves or breaks down, the turn passes.
reads:
  - draw {usual_draw} card
  - or {empty_draw} (cards|) if
  - more than {repeated_limit} cards
phrases:
  action:
    I (start|begin) my turn (in {match:word}|in match {match:word}|): start-turn
    I (end|finish) my turn (in {match:word}|in match {match:word}|): end-turn
    I draw (a card|from my deck|) (in {match:word}|in match {match:word}|): draw
    I discard {cards:list} (in {match:word}|in match {match:word}|): discard
    I play {card:text} (on {target:word}|at {target:word}|targeting {target:word}|) (in {match:word}|in match {match:word}|): play
mechanics: |
  STEPS = ("waiting", "activate", "draw", "discard", "play", "end")

  def own_turn(match, name):
      seat, turn = seat_in(match, name), state.matches[match].turn
      require(turn == name, f"it is {turn}'s turn, not {name}'s")
      return seat

  @action("start-turn")
  def start_turn(by, match):
      seat = own_turn(match, by)
      require(state.matches[match].step == "waiting", f"{by} has already started this turn")
      state.matches[match].step = "activate"
      say(f"{by} starts eir turn")
      for junk in seat.mech:
          if junk.tapped:
              junk.tapped = False
              say(f"{junk.card} untaps")

  def take_step(match, name, step):
      seat, last = own_turn(match, name), state.matches[match].step
      require(last != "waiting", f"{name} has not started this turn")
      require(STEPS.index(last) <= STEPS.index(step), f"{name} cannot {step} after a {last}")
      require(not last == step == "draw", f"{name} has already drawn this turn")
      if step != "discard":
          check_junkyard(seat)
      state.matches[match].step = step
      return seat

  @action("draw")
  def draw(by, match):
      seat = take_step(match, by, "draw")
      require(seat.deck, f"{by}'s deck is empty")
      draw_cards(seat, usual_draw if seat.junkyard else empty_draw)

  @action("discard")
  def discard(by, match, cards: [entry("card")]):
      seat = take_step(match, by, "discard")
      require(cards, "a discard needs at least one card")
      for card in cards:
          from_junkyard(seat, card)
          say(f"{by} discards {card}")

  @action("play")
  def play(by, match, card: entry("card"), *, target):
      seat = take_step(match, by, "play")
      from_junkyard(seat, card)
      say(f"{by} plays {card}")
      play_card(seat, card)

  def from_junkyard(seat, card):
      require(card in seat.junkyard, f"{card} is not in {seat.player}'s Junkyard")
      take_one(seat.junkyard, card)

  @action("end-turn")
  def end_turn(by, match):
      pass_turn(take_step(match, by, "end"))

  # Nothing happens unless the turn is this player's.
  def pass_turn(seat):
      match = state.matches[seat.match]
      if match.turn == seat.player:
          place = match.order.index(seat.player) + 1
          after = match.order[place:] + match.order[:place]
          match.turn = [name for name in after if playing(match.seats[name])][0]
          match.step = "waiting"
          say(f"It is {match.turn}'s turn")

  PLAYING = "play.card"  # the field by which `simulate` counts a card as played

  @choices("play.card")
  def cards_held(by, move):
      return list(take_step(move.match, by, "play").junkyard)

  # One at a time: to discard several is to do this several times.
  @choices("discard.cards")
  def single_cards(by, move):
      return [[card] for card in take_step(move.match, by, "discard").junkyard]
examples:
  - name: Ada's turn
    from: a match begins
    given:
      - 'seat_in("m1", "Ada").junkyard = {}'
    when: {by: Ada, do: start-turn, match: m1}
  - name: nobody acts out of turn
    from: Ada's turn
    when: {by: Bram, do: draw, match: m1}
    verdict: illegal
  - name: an empty Junkyard draws more
    from: Ada's turn
    when: {by: Ada, do: draw, match: m1}
    then: sum(seat_in("m1", "Ada").junkyard.values()) == empty_draw
  - name: one draw a turn
    from: an empty Junkyard draws more
    when: {by: Ada, do: draw, match: m1}
    verdict: illegal
  - name: a Junkyard over its limit must be cut down
    from: Ada's turn
    given:
      - 'seat_in("m1", "Ada").junkyard = {min(catalogue("card")): junkyard_limit}'
      - {by: Ada, do: draw, match: m1}
    when: {by: Ada, do: end-turn, match: m1}
    verdict: illegal
    cites: nebraska/1
  - name: this rule repeats the limit that rule 1 sets
    then: repeated_limit == junkyard_limit
