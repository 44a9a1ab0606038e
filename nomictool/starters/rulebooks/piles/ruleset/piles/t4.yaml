format: 1
id: T4
title: Drawing
text: |
  Each player is dealt a hand of 5 cards as a match begins. Only its holder may see a hand.

  In the Draw phase, the player must draw 1 card. That ends the phase.
reads:
  - hand of {opening_hand} cards
  - In the {draw_phase:text} phase,
  - draw {turn_draw} cards
phrases:
  action:
    I draw (a card|my card|my cards|from my deck|from the deck|) (in {match:word}|in match {match:word}|): draw
  effect:
    (you|) draw {n} cards: draw_cards
mechanics: |
  @action("draw")
  def draw_for_turn(by, match):
      seat = in_phase(match, by, draw_phase)
      count_in_phase(seat, "draw")
      draw_cards(seat, turn_draw)
      if has_turn(seat):
          next_phase(seat)

  @on("phase-ends")
  def require_draw(seat):
      if turn_draw and phase_is(seat, draw_phase):
          require("draw" in table_of(seat).done, f"{seat.player} must draw first")

  # No line names the card: the other players hear it too.
  def draw_cards(seat, n):
      if n > 0:
          say(f"{seat.player} draws {n} card{'' if n == 1 else 's'}")
      for each in range(n):
          card = top_card(seat) if is_in(seat) else None
          if not card:
              break
          seat.hand.append(card)
          emit("drawn", seat, card)

  def from_hand(seat, card):
      require(card in seat.hand, f"{seat.player} has no {card} in hand")
      seat.hand.remove(card)
