format: 1
id: 5-1
title: Reading a Card
text: |
  The effects in a card's text happen in the order in which they are written. A "target player" is another player in the same Battle, chosen by the card's owner.
rulings:
  - A player who has left the match cannot be a target. If the card's owner leaves, what is left of the card's effects is lost.
phrases:
  card.text:
    "{effects:effect+}": in_order
  effect:
    target player gains {n} damage: damage_target
    decrease your damage by {n}: decrease_damage
    draw {n} cards: draw_cards
mechanics: |
  # An effect is given its owner's seat, and the card's place in play if it has one.
  def in_order(seat, this, effects):
      for effect in effects:
          if seat.status == "playing":
              perform(effect, seat, this)

  def read_out(seat, card):
      for line in lines(card, "text"):
          if line.phrase not in ("in_order", "unread"):
              cannot_judge(f'"{line.text}" means nothing on a card that does not stay in play')
          perform(line, seat, None)

  def damage_target(seat, this, n):
      target, seats = field("target"), state.matches[seat.match].seats
      require(target != seat.player, "the target must be another player")
      require(
          target in seats and seats[target].status == "playing",
          f"the target, {target}, is not in the Battle {seat.match}",
      )
      gain_damage(seats[target], n)

  def decrease_damage(seat, this, n):
      set_damage(seat, seat.damage - n)

  def draw_cards(seat, this, n):
      draw(seat, n)

  @choices("target")
  def possible_targets(by, move):
      return [name for name in still_in(state.matches[move.match]) if name != by]
examples:
  - name: each effect of a text happens
    from: a match begins
    given:
      - state.matches.m1.seats.Ada.damage = 5
      - perform(parse("card.text", "decrease your damage by 2, then decrease your damage by 1"), seat_in("m1", "Ada"), None)
    then: state.matches.m1.seats.Ada.damage == 2
