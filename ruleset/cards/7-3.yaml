format: 1
id: 7-3
title: Terms
text: |
  These terms apply in a Battle:

  Draw - Move a random card from your deck to your hand.

  Discard - Move a card from your hand to your discard pile.
mechanics: |
  def draw(seat, cards):
      drawn = []
      for each in range(cards):
          if seat.deck:
              card = pick(seat.deck)
              add_copies(seat.deck, card, -1)
              add_copies(seat.hand, card, 1)
              drawn.append(card)
          else:
              emit("empty-deck", seat)
      say(f"{seat.player} draws {len(drawn)} {'card' if len(drawn) == 1 else 'cards'}")
      return drawn

  def discard_card(seat, card):
      add_copies(seat.hand, card, -1)
      add_copies(seat.discard, card, 1)
