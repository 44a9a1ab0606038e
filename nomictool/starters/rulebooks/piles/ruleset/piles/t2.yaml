format: 1
id: T2
title: Decks
text: |
  Each player draws from a personal deck. [[ Or a "shared" one, which serves all the players. ]] Every deck has its own discard pile, which lies face up.

  A deck holds as many copies of each card as the card's Quantity, Qty, Copies, Number of Copies or Count says, or 1 copy if it has none. Whoever begins a match may instead give a deck list for each deck.

  When a card is to be drawn from an empty deck, its discard pile is always shuffled to make a new deck. [[ Or "never". ]] If the deck is still empty, no card is drawn.
rulings:
  - A deck has no order. A draw is a random pick from the cards in it.
  - A match keeps the decks that it began with, but a card that a proposal removes vanishes from it.
reads:
  - draws from a {deck_kind:word} deck
  - as the card's {quantity_titles:list} says
  - or {usual_copies} (copy|copies) if
  - pile is {reshuffling:word} shuffled
mechanics: |
  def is_shared():
      return either(deck_kind, "shared", "personal")

  def either(word, yes, no):
      if word.lower() not in (yes, no):
          cannot_judge(f'the rule on decks says "{word}", and only "{yes}" and "{no}" have a meaning')
      return word.lower() == yes

  def card_named(name):
      require(name in catalogue("card"), f"there is no card called {name}")
      return catalogue("card")[name]

  # A property of a card as a whole number, such as number_on("Ladder", "Cost").
  # Without `usual`, a blank is 0, but some card must have the property.
  def number_on(card, title, usual=None):
      key = key_of(title)
      typed = card_named(card).get(key, "").strip().replace("−", "-")
      if not typed and usual is None and not any(key in each for each in catalogue("card").values()):
          known = ", ".join(titles_on(card).values()) or "none"
          cannot_judge(f'no card has the property "{title}". Those of {card} are: {known}')
      if typed in ("", "-", "–", "—"):
          return usual or 0
      if not (typed[1:] if typed[0] in "+-" else typed).isdigit():
          cannot_judge(f'the {title} of {card} is "{typed}", which is no whole number')
      return int(typed)

  def key_of(title):
      return "_".join(title.lower().replace("-", " ").split())

  # The titles of a card's properties, by their keys.
  def titles_on(card):
      keys = [key for key in card_named(card) if key not in ("kind", "name", "belongs_to")]
      return {key: key[0].upper() + key[1:].replace("_", " ") for key in keys}

  def copies_of(card):
      titles = [title for title in quantity_titles if card_named(card).get(key_of(title))]
      copies = number_on(card, titles[0]) if titles else usual_copies
      if copies < 0:
          cannot_judge(f"a deck cannot hold {copies} copies of {card}")
      return copies

  def standard_deck():
      return {card: copies_of(card) for card in catalogue("card") if copies_of(card)}

  def set_out_decks(table, decks):
      owners = [table.setdefault("shared", {})] if is_shared() else list(table.seats.values())
      decks = decks or [standard_deck()] * len(owners)
      wanted = "one deck list, as the deck is shared" if is_shared() else "a deck list for each player"
      require(len(decks) == len(owners), f"the match needs {wanted}")
      dealt = opening_hand * len(table.seats) // len(owners)
      for owner, deck in zip(owners, decks):
          owner.deck = [card_named(card).name for card, n in deck.items() for copy in range(n)]
          owner.discards = []
          require(len(owner.deck) >= dealt, f"the deal takes {dealt} cards, and a deck has {len(owner.deck)}")

  # Where this player's `deck` and `discards` are.
  def piles_of(seat):
      return table_of(seat).get("shared", seat)

  # Takes a card off the deck. Gives None if there is none to be had.
  def top_card(seat):
      piles = piles_of(seat)
      if not piles.deck and piles.discards and either(reshuffling, "always", "never"):
          say("The discard pile is shuffled to make a new deck")
          piles.update({"deck": sorted(piles.discards), "discards": []})
      if not piles.deck:
          say("The deck is empty")
          emit("deck-empty", seat)
          return None
      card = pick(piles.deck)
      piles.deck.remove(card)
      return card

  @on("check")
  def check_quantity(kind, name):
      if kind == "card":
          copies_of(name)

  @on("remove")
  def vanish(kind, name):
      for table in state.matches.values() if kind == "card" else []:
          for owner in list(table.seats.values()) + [table.get("shared", {})]:
              for pile in ("deck", "discards", "hand", "in_play"):
                  if pile in owner:
                      owner[pile] = [card for card in owner[pile] if card != name]
examples:
  - name: the words about decks have a meaning
    then:
      - is_shared() in (True, False)
      - either(reshuffling, "always", "never") in (True, False)
