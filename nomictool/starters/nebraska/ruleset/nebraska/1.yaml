format: 1
id: "1"
title: Player
text: |
  Each player is in command of a Mech.

  As a match opens, you start with 40 HP.

  You then draw four cards, which make up your Junkyard. It may hold no more than 4 cards at any time.

  Every mech bears Heat, Nuke, and Rust. Adding new junk to yours calls for rolls, which are known as Stress Tests.

  When you reach 0 HP, the match is lost for you.

  It is also lost if you fail a Stress Test.
rulings:
  - Nobody has to join. Two or more players begin a match, and take turns in the order in which they are named. Whoever announces it must be one of them. A player may be in any number of matches.
  - The rules have no decks. Each player brings existing cards, at least enough to fill eir opening Junkyard, and a draw is a random pick from those left. No card ever returns to a deck.
  - A failed Stress Test is a Breakdown, not a loss, because the specific rule beats the general one.
  - HP stops where its player loses, and e leaves the match. The last player left has won.
  - A player who is still in a match may concede at any time. E has lost, and keeps eir HP.
reads:
  - start with {starting_hp} HP
  - draw {opening_draw} cards
  - more than {junkyard_limit} cards
  - (bears|has) {factors:list}.
  - reach {losing_hp} HP
phrases:
  action:
    I concede (the match|) (in {match:word}|in match {match:word}|): concede
mechanics: |
  @on("start")
  def list_matches():
      state.setdefault("matches", {})

  @action("begin")
  def begin(by, match, players: [text], decks: [{entry("card"): count}]):
      require(match not in state.matches, f"there is already a match called {match}")
      require(len(players) >= 2, "a match needs two or more players")
      require(by in players, f"{by} announces the match, and so must be in it")
      require(len(decks) == len(players), "each player needs one deck")
      state.matches[match] = {"over": False, "order": players, "seats": {}}
      state.matches[match].update({"turn": players[0], "step": "waiting"})
      say(f"The match {match} begins: {', '.join(players)}, with {starting_hp} HP each")
      for name, deck in zip(players, decks):
          require(players.count(name) == 1, f"{name} is named twice")
          check_deck(name, deck)
          seat = state.matches[match].seats.setdefault(name, {"player": name, "match": match})
          seat.update({"status": "playing", "hp": starting_hp, "breakdowns": 0})
          seat.update({"brought": deck, "deck": deck, "junkyard": {}, "mech": []})
      for seat in state.matches[match].seats.values():
          draw_cards(seat, opening_draw)

  def check_deck(name, deck):
      for card in deck:
          card_named(card)
      size = sum(deck.values())
      require(size >= opening_draw, f"a deck needs {opening_draw} cards, and {name}'s has {size}")

  def check_junkyard(seat):
      held = sum(seat.junkyard.values())
      require(
          held <= junkyard_limit,
          f"{seat.player} must discard: a Junkyard may hold {junkyard_limit} cards, not {held}",
      )

  @on("review")
  def review_decks():
      for match in state.matches.values():
          for seat in still_in(match):
              name = seat.player
              holding(f"{name}'s deck in {seat.match}", check_deck, name, seat.brought)
              holding(f"{name}'s Junkyard in {seat.match}", check_junkyard, seat)

  def draw_cards(seat, n):
      for each in range(min(n, sum(seat.deck.values()))):
          card = pick(seat.deck)
          take_one(seat.deck, card)
          seat.junkyard[card] = seat.junkyard.get(card, 0) + 1
          say(f"{seat.player} draws {card}")

  def take_one(cards, card):
      cards[card] -= 1
      if not cards[card]:
          del cards[card]

  def playing(seat):
      return seat.status == "playing"

  def still_in(match):
      return [seat for seat in match.seats.values() if playing(seat)]

  def seat_in(match, name):
      require(match in state.matches, f"there is no match called {match}")
      require(not state.matches[match].over, f"the match {match} is over")
      seat = state.matches[match].seats.get(name)
      require(seat and playing(seat), f"{name} is not in the match {match}")
      return seat

  def lose_hp(seat, n):
      hp = min(seat.hp, max(seat.hp - n, losing_hp))
      say(f"{seat.player}'s HP: {seat.hp} → {hp}")
      seat.hp = hp
      if hp <= losing_hp:
          leave(seat, "lost")

  @action("concede")
  def concede(by, match):
      seat = seat_in(match, by)
      say(f"{by} concedes")
      leave(seat, "lost")

  def leave(seat, status):
      seat.update({"status": status, "brought": {}, "deck": {}, "junkyard": {}, "mech": []})
      say(f"{seat.player} has {status} the match {seat.match}")
      match = state.matches[seat.match]
      others = still_in(match)
      if len(others) == 1:
          match.update({"over": True, "turn": None, "step": None})
          leave(others[0], "won")
      pass_turn(seat)

  # For `moves`, `simulate` and `play`.

  CONCEDING = ("concede",)  # which bots never do

  @choices("match")
  def matches_of(by, move):
      return [
          name for name, match in state.matches.items() if by in match.seats and playing(match.seats[by])
      ]

  def whose_turn(match):
      return state.matches[match].turn

  def winners(match):
      return [name for name, seat in state.matches[match].seats.items() if seat.status == "won"]

  def match_numbers(match, name):
      return {"HP": state.matches[match].seats[name].hp}

  def match_view(match, by):
      seats, junkyard = state.matches[match].seats.values(), seat_in(match, by).junkyard
      return {
          "Match": {"Name": match, "Turn": whose_turn(match), "Step": state.matches[match].step},
          "Players": [seat_view(seat) for seat in seats],
          "Mechs": [junk_view(seat, junk) for seat in seats for junk in seat.mech],
          "Junkyard": [card_view(card_named(card), copies) for card, copies in junkyard.items()],
      }

  def seat_view(seat):
      shown = {"Player": seat.player, "Status": seat.status, "HP": seat.hp}
      shown.update({pile: sum(seat[pile.lower()].values()) for pile in ("Junkyard", "Deck")})
      return shown

  def junk_view(seat, junk):
      shown = {"Player": seat.player, "Junk": junk.card, "Corn": junk.corn, "Tapped": junk.tapped}
      shown.Text = card_named(junk.card).get("text")
      return shown

  def card_view(card, copies):
      kind = card.get("type", "Junk")
      return {"Card": card.name, "Copies": copies, "Type": kind, "Text": card.get("text")}

  def match_setup(match, players, decks):
      return [{"by": players[0], "do": "begin", "match": match, "players": players, "decks": decks}]

  # The rules set no such limits. These are for the decks that `simulate` draws.
  def deck_limits():
      return {"size": max(24, opening_draw), "copies": {card: 4 for card in catalogue("card")}}

  # What the greedy bot seeks: a lead in HP and Junk, and to skip no step of its turn.
  def goal(match, name):
      table, score = state.matches[match], 0
      for seat in table.seats.values():
          worth = 2 * seat.hp + 10 * len(seat.mech) + sum(seat.junkyard.values())
          worth = worth - 10000 if seat.status == "lost" else worth
          score += worth if seat.player == name else -worth
      if table.turn == name and table.step in ("activate", "draw"):
          score += 32 if table.step == "activate" else 16
      return score
examples:
  - name: a match begins
    when:
      by: Ada
      do: begin
      match: m1
      players: [Ada, Bram]
      decks: '=[{card: opening_draw for card in catalogue("card")}] * 2'
    then:
      - seat_in("m1", "Bram").hp == starting_hp
      - sum(seat_in("m1", "Bram").junkyard.values()) == opening_draw
      - state.matches.m1.turn == "Ada"
  - name: a deck must fill the opening Junkyard
    when:
      by: Ada
      do: begin
      match: m1
      players: [Ada, Bram]
      decks: '=[{min(catalogue("card")): opening_draw - 1}] * 2'
    verdict: illegal
  - name: HP stops where its player loses
    from: a match begins
    given:
      - lose_hp(seat_in("m1", "Bram"), starting_hp + 1)
    then:
      - state.matches.m1.seats.Bram.hp == losing_hp
      - state.matches.m1.seats.Ada.status == "won"
  - name: conceding loses, even out of turn
    from: a match begins
    when: {by: Bram, do: concede, match: m1}
    then:
      - state.matches.m1.seats.Bram.status == "lost"
      - state.matches.m1.seats.Bram.hp == starting_hp
