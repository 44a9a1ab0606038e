format: 1
id: T1
title: Matches
text: |
  A match has at least 2 players and at most 6 players. One of them begins it, by giving it a name and naming them all in the order of their seats.

  A player who loses is out of the match, and the last one left wins. Other rules may give ways to win and to lose.
rulings:
  - Nobody has to join first, except to make moves by mail. A player may be in any number of matches.
  - Letter case makes no difference to a player's name.
  - The cards of a player who is out stay where they are.
reads:
  - at least {fewest_players} players
  - at most {most_players} players
mechanics: |
  @on("start")
  def list_matches():
      state.setdefault("matches", {})

  @action("begin")
  def begin_match(by, match, players: [text], decks: [{entry("card"): count}]):
      names = [name.lower() for name in players]
      require(match not in state.matches, f"there is already a match called {match}")
      require(len(names) >= fewest_players, f"a match needs at least {fewest_players} players")
      require(len(names) <= most_players, f"a match has at most {most_players} players")
      require(all(names.count(name) == 1 for name in names), "a player is named twice")
      require(by.lower() in names, f"{by} begins the match, and so must be one of its players")
      say(f"The match {match} begins: {', '.join(players)}")
      table = state.matches.setdefault(match, {"over": False, "order": players, "seats": {}})
      table.update({"turn": None, "phase": None, "done": {}})
      for name in players:
          table.seats[name] = {"player": name, "match": match, "status": "playing", "turns": 0}
          table.seats[name].update({"numbers": {}, "hand": [], "in_play": []})
      set_out_decks(table, decks)
      for seat in table.seats.values():
          emit("seated", seat)
      for seat in table.seats.values():
          draw_cards(seat, opening_hand)
      emit("dealt", table)
      if not table.over:
          begin_turn(still_in(table)[0])

  def table_of(seat):
      return state.matches[seat.match]

  def seat_in(match, name):
      require(match in state.matches, f"there is no match called {match}")
      require(not state.matches[match].over, f"the match {match} is over")
      for seat in still_in(state.matches[match]):
          if seat.player.lower() == name.lower():
              return seat
      require(False, f"{name} is not in the match {match}")

  def is_in(seat):
      return seat.status == "playing"

  def still_in(table):
      return [seat for seat in table.seats.values() if is_in(seat)]

  # The others who are still in, from the next seat on.
  def rivals(seat):
      table = table_of(seat)
      place = table.order.index(seat.player)
      others = [table.seats[name] for name in table.order[place + 1:] + table.order[:place]]
      return [other for other in others if is_in(other)]

  def win(seat):
      if is_in(seat):
          end_match(table_of(seat), [seat])

  def lose(seat):
      if is_in(seat):
          seat.status = "lost"
          say(f"{seat.player} is out")
          if len(rivals(seat)) < 2:
              end_match(table_of(seat), rivals(seat))
          elif has_turn(seat):
              begin_turn(rivals(seat)[0])

  def end_match(table, victors):
      if not table.over:
          names = [seat.player for seat in victors]
          for seat in still_in(table):
              seat.status = "won" if seat.player in names else "lost"
          table.update({"over": True, "turn": None, "phase": None})
          say(f"The match is won by {' and '.join(names) or 'nobody'}")
          emit("match-ends", table)
examples:
  - name: a match has only so many seats
    when: {by: "0", do: begin, match: m1, players: "=[str(n) for n in range(most_players + 1)]"}
    verdict: illegal
