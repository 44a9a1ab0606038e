format: 1
id: T6
title: Discarding
text: |
  In the Discard phase, a player who holds more than 7 cards must discard down to that number. The cards that e chooses go to the discard pile.
reads:
  - In the {discard_phase:text} phase,
  - more than {hand_limit} cards
phrases:
  action:
    I discard {cards:list} (in {match:word}|in match {match:word}|): discard
  effect:
    (you|) discard {n} cards at random: discard_at_random
    target player discards {n} cards at random: target_discards
mechanics: |
  @action("discard")
  def discard_excess(by, match, cards: [entry("card")]):
      seat = in_phase(match, by, discard_phase)
      require(cards, 'a discard needs the field "cards"')
      for card in cards:
          require(len(seat.hand) > hand_limit, f"{seat.player} may only discard down to {hand_limit}")
          discard_card(seat, card)

  @on("phase-ends")
  def require_discard(seat):
      if phase_is(seat, discard_phase):
          require(len(seat.hand) <= hand_limit, f"{seat.player} must discard down to {hand_limit}")

  def discard_card(seat, card):
      from_hand(seat, card)
      piles_of(seat).discards.append(card)
      say(f"{seat.player} discards {card}")
      emit("discarded", seat, card)

  def discard_at_random(seat, n):
      for each in range(n):
          if seat.hand and is_in(seat):
              discard_card(seat, pick(seat.hand))

  def target_discards(seat, n):
      discard_at_random(target_of(seat), n)

  # One at a time: to discard several is to do this several times.
  @choices("discard.cards")
  def discardable_cards(by, move):
      hand = in_phase(move.match, by, discard_phase).hand
      return [[card] for card in {card: True for card in hand}]
