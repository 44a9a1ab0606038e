format: 1
id: 3-2
title: Legal Decks
text: |
  A deck must contain between 12 and 40 cards, inclusive, and no more than four copies of any one card.
rulings: ["A deck is checked when it is built, and again when a match begins."]
reads:
  - between {fewest_cards} and {most_cards} cards
  - "more than {most_copies} (copies|copy)"
mechanics: |
  @on("check-deck")
  def check_deck(name, cards):
      size = sum(cards.values())
      require(
          fewest_cards <= size <= most_cards,
          f"a deck holds {fewest_cards} to {most_cards} cards, and {name}'s has {size}",
      )
      for card, copies in cards.items():
          require(copies <= most_copies, f"{name} may have {most_copies} {card}, not {copies}")
