format: 1
id: T10
title: Bots
text: |
  Bots may play matches off the record. A bot that plays to win seeks a lead in worth. A player's worth is the sum of eir numbers, and 2 more for each card that e has in play.
rulings:
  - Other rules may add to a player's worth, or take from it.
reads:
  - and {in_play_worth} more for each card
mechanics: |
  PLAYING = "play.card"
  CONCEDING = ("concede",)

  def whose_turn(match):
      return state.matches[match].turn

  def winners(match):
      return [name for name, seat in state.matches[match].seats.items() if seat.status == "won"]

  def match_numbers(match, name):
      seat = state.matches[match].seats[name]
      return seat.numbers or {"Hand": len(seat.hand)}

  def match_setup(match, players, decks):
      require(len(players) >= fewest_players, f"bots play in twos, and a match needs {fewest_players} players")
      usual = standard_deck()
      entry = {"by": players[0], "do": "begin", "match": match, "players": players}
      if any(deck != usual for deck in decks):
          entry.decks = decks[:1] if is_shared() and decks[0] == decks[-1] else decks
      return [entry]

  # The one deck that fits these limits is the standard deck.
  def deck_limits():
      deck = standard_deck()
      require(deck, "there are no cards yet, as no proposal that creates any has been applied")
      return {"size": sum(deck.values()), "copies": deck}

  # A bot passes over no phase, and would rather play a harmless card than keep it.
  def goal(match, name):
      seat = state.matches[match].seats[name]
      if not is_in(seat):
          return 10 ** 9 if seat.status == "won" else -10 ** 9
      lead = worth_of(seat) - sum(worth_of(other) for other in rivals(seat))
      lead += table_of(seat).done.get("play", 0) / 100
      return lead - 10 ** 6 if seat.get("hurried") else lead

  def worth_of(seat):
      worth = {"in_play": in_play_worth * len(seat.in_play)}
      worth.update(seat.numbers)
      emit("worth", seat, worth)
      return sum(worth.values())
