format: 1
id: 3-2
title: Legal Decks
text: |
  A deck must contain between 12 and 40 cards, inclusive, and no more than four copies of any one card.
rulings: ["A deck is checked when it is built, and again when a match begins."]
reads:
  - between {fewest_cards} and {most_cards} cards
  - "more than {most_copies} copies"
mechanics: |
  @on("review")
  def review_decks():
      for name, player in state.players.items():
          for deck, cards in player.decks.items():
              holding(f"{name}'s deck {deck}", check_deck, name, cards)

  @on("check-deck")
  def check_deck(name, cards):
      size = sum(cards.values())
      require(
          fewest_cards <= size <= most_cards,
          f"a deck holds {fewest_cards} to {most_cards} cards, and {name}'s has {size}",
      )
      for card, copies in cards.items():
          require(copies <= most_copies, f"{name} may have {most_copies} {card}, not {copies}")

  # For the decks that `simulate` draws.
  def deck_limits():
      return {"size": fewest_cards, "copies": {card: most_copies for card in catalogue("card")}}
examples:
  - name: two decks
    from: two Card Players
    given:
      - 'state.players.Ada.library = {card: most_copies for card in cards_of("First Edition")}'
      - state.players.Bram.library = state.players.Ada.library
      - {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
    when: {by: Bram, do: build-deck, deck: first, cards: =state.players.Bram.library}
  - name: one copy too many
    from: two decks
    given:
      - state.players.Ada.library.Ram += 1
    when: {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
    verdict: illegal
