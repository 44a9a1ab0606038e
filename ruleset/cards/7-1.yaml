format: 1
id: 7-1
title: Beginning a Battle
text: |
  Two or more Card Players may begin a Battle, each with one legal deck of eir own. Whoever announces the Battle must be one of them.
rulings: [The keeper records the beginning of a match once everyone in it has agreed.]
reads: ["{fewest_players} or more Card Players"]
mechanics: |
  @action("begin")
  def begin(by, match, players: [key("players")], decks: [text]):
      require(match not in state.matches, f"there is already a Battle called {match}")
      require(len(players) >= fewest_players, f"a Battle needs {fewest_players} or more players")
      require(by in players, f"{by} announces the Battle, and so must be in it")
      require(len(decks) == len(players), "each player needs one deck")
      for name, deck in zip(players, decks):
          require(players.count(name) == 1, f"{name} is named twice")
          require(deck in card_player(name).decks, f"{name} has no deck called {deck}")
          emit("check-deck", name, state.players[name].decks[deck])
      open_match(match, players, decks)

  def seat_in(match, name):
      require(match in state.matches, f"there is no Battle called {match}")
      battle = state.matches[match]
      require(not battle.over, f"the Battle {match} is over")
      require(match in state.players[name].playing, f"{name} is not in the Battle {match}")
      return battle.seats[name]
examples:
  - name: a match begins
    from: two decks
    when: {by: Ada, do: begin, match: m1, players: [Ada, Bram], decks: [first, first]}
  - name: nobody plays alone
    from: two decks
    when: {by: Ada, do: begin, match: m1, players: [Ada], decks: [first]}
    verdict: illegal
