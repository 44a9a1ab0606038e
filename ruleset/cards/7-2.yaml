format: 1
id: 7-2
title: Opening Hands
text: |
  When a Battle begins, each player draws five cards. Players then take turns in the order in which they were named.
rulings:
  - When the player whose turn it is leaves before eir End Phase, the turn passes with no End Phase.
reads: ["draws {hand_size} cards"]
mechanics: |
  @on("start")
  def list_matches():
      state.setdefault("matches", {})

  @on("join")
  def start_in_no_match(name, player):
      player.playing = {}  # the deck that e uses in each match that e is still in

  def open_match(match, players, decks):
      state.matches[match] = {"name": match, "began": now(), "over": False, "order": players}
      battle = state.matches[match]
      battle.update({"turn": players[0], "phase": "waiting", "seats": {}})
      say(f"The Battle {match} begins: {', '.join(players)}")
      for name, deck in zip(players, decks):
          state.players[name].playing[match] = deck
          battle.seats[name] = {"player": name, "match": match, "status": "playing"}
          seat = battle.seats[name]
          seat.update({"deck": state.players[name].decks[deck], "hand": {}, "discard": {}})
          emit("seat", seat)
      for name in players:
          draw(battle.seats[name], hand_size)

  def still_in(battle):
      return [name for name in battle.order if battle.seats[name].status == "playing"]

  def pass_turn(battle):
      order = battle.order
      place = order.index(battle.turn) - len(order)  # from the end, so that counting on wraps round
      for each in order:
          place += 1
          name = order[place]
          if battle.seats[name].status == "playing":
              battle.turn = name
              battle.phase = "waiting"
              say(f"It is {name}'s turn")
              return

  @on("leave", order=1)
  def pass_leavers_turn(battle, seat):
      if battle.turn == seat.player and battle.phase != "end":
          pass_turn(battle)

  # For `moves`, `simulate` and `play`.

  @choices("match")
  def matches_of(by, move):
      return list(state.players[by].playing)

  def whose_turn(match):
      return state.matches[match].turn

  def match_view(match, by):
      battle, hand = state.matches[match], seat_in(match, by).hand
      return {
          "Match": {"Name": match, "Turn": battle.turn, "Phase": battle.phase},
          "Players": [seat_view(seat) for seat in battle.seats.values()],
          "In play": [
              {"Player": name, "Slot": slot, "Card": card}
              for name, seat in battle.seats.items()
              for slot, cards in seat.get("slots", {}).items()
              for card in cards
          ],
          "Hand": [card_view(card_named(card), copies) for card, copies in hand.items()],
      }

  def seat_view(seat):
      shown = {"Player": seat.player, "Status": seat.status}
      shown.update(match_numbers(seat.match, seat.player))
      shown.update({unit: seat[unit] for unit in ("ap", "ep") if unit in seat})
      shown.update({pile: sum(seat[pile.lower()].values()) for pile in ("Hand", "Deck", "Discard")})
      return shown

  def card_view(card, copies):
      kind = f"{card.get('type', '')} {card.get('subtype', '')}".strip()
      cost, text = card.get("action_points"), card.get("text")
      return {"Card": card.name, "Copies": copies, "ap": cost, "Type": kind, "Text": text}

  def match_setup(match, players, decks):
      entries, why = [], "cards for a trial match"
      for name, deck in zip(players, decks):
          library = ["players", name, "library"]
          entries += [
              {"by": name, "do": "join"},
              {"by": name, "do": "enrol"},
              {"by": name, "do": "keeper/set", "path": library, "value": deck, "why": why},
              {"by": name, "do": "build-deck", "deck": "trial", "cards": deck},
          ]
      begin = {"by": players[0], "do": "begin", "match": match, "players": players}
      begin.decks = ["trial" for name in players]
      return entries + [begin]
examples:
  - name: each player has a hand, and the first named goes first
    from: a match begins
    then:
      - sum(state.matches.m1.seats.Bram.hand.values()) == hand_size
      - state.matches.m1.turn == "Ada"
