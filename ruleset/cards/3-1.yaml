format: 1
id: 3-1
title: Building a Deck
text: |
  A Card Player may build a deck by naming it and listing cards from eir library. No copy of a card may be in two decks. A new deck replaces the player's deck of the same name, unless that deck is in a Battle.
rulings:
  - Decks are named per player. A deck is in a match only while its player is.
  - One deck may be in several matches at once, whole in each.
phrases:
  action:
    I build (a|the|my) deck (called|named|) {deck:text} (with|from|out of) {cards:list}: build-deck
mechanics: |
  @on("join")
  def start_without_decks(name, player):
      player.decks = {}

  @action("build-deck")
  def build_deck(by, deck, cards: {entry("card"): count}):
      builder = card_player(by)
      require(deck not in builder.playing.values(), f"{by}'s deck {deck} is in a Battle")
      builder.decks.pop(deck, None)
      require_spare(by, cards)
      emit("check-deck", by, cards)
      builder.decks[deck] = cards
      say(f"{by} builds {deck}, of {sum(cards.values())} cards")

  def require_spare(name, cards):
      library, decks = state.players[name].library, state.players[name].decks.values()
      for card, copies in cards.items():
          spare = library.get(card, 0)
          require(copies <= spare, f"{name} needs {copies} {card}, and owns {spare}")
          for deck in decks:
              spare -= deck.get(card, 0)
          require(copies <= spare, f"{name} needs {copies} {card}, and has {spare} in no deck")
examples:
  - name: no copy is in two decks
    from: two decks
    when: {by: Ada, do: build-deck, deck: second, cards: =state.players.Ada.library}
    verdict: illegal
  - name: a deck in a match is not rebuilt
    from: a match begins
    when: {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
    verdict: illegal
