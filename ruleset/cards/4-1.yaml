format: 1
id: 4-1
title: Sets
text: |
  Every card belongs to one set. Sets are created and removed by proposal.

  When a set is removed, its cards and its unopened booster packs cease to exist, and so does every deck that held one of its cards. Battles that use such a deck end without a result.
rulings:
  - A card that is removed by itself ceases to exist in the same way, with the decks that held it.
  - The players who were still in a match that ends without a result have the status "void".
mechanics: |
  def set_of(entry):
      return entry.get("set") or entry.get("belongs_to")

  def cards_of(set):
      return [name for name, card in catalogue("card").items() if set_of(card) == set]

  @on("remove")
  def cease_to_exist(kind, name):
      for owner, player in state.players.items():
          if kind == "set":
              player.packs.pop(name, None)
          if kind == "card":
              player.library.pop(name, None)
              for deck, cards in player.decks.items():
                  if name in cards:
                      destroy_deck(owner, deck)

  def destroy_deck(owner, deck):
      player = state.players[owner]
      del player.decks[deck]
      say(f"{owner}'s deck {deck} ceases to exist")
      for match, used in player.playing.items():
          if used == deck:
              end_match(state.matches[match], "void")
examples:
  - name: a match whose cards are removed has no result
    from: a match begins
    given:
      - emit("remove", "card", list(state.players.Ada.decks.first)[0])
    then:
      - state.matches.m1.seats.Bram.status == "void"
      - not state.players.Ada.decks
