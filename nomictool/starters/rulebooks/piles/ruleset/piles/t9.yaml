format: 1
id: T9
title: What Players See
text: |
  A player sees eir own hand. Everyone sees the cards in play and in the discard piles, and how many cards each hand and deck holds.
mechanics: |
  @choices("match")
  def matches_of(by, move):
      tables = state.matches.items()
      return [name for name, table in tables for seat in still_in(table) if seat.player.lower() == by.lower()]

  def match_view(match, by):
      seat, table = seat_in(match, by), state.matches[match]
      view = {"Match": {"Name": match, "Turn": table.turn, "Phase": table.phase}}
      if "shared" in table:
          view.Piles = piles_view(table.shared)
      view.Players = [seat_view(each) for each in table.seats.values()]
      view.Hand = [card_view(card, seat.hand.count(card)) for card in {card: True for card in seat.hand}]
      emit("view", seat, view)
      return view

  def seat_view(seat):
      shown = {"Player": seat.player, "Status": None if is_in(seat) else seat.status}
      shown.update(seat.numbers)
      shown.update({"Hand": len(seat.hand), "In play": seat.in_play})
      shown.update(piles_view(seat) if "deck" in seat else {})
      return shown

  def piles_view(piles):
      return {"Deck": len(piles.deck), "Discards": len(piles.discards), "Top discard": piles.discards[-1:]}

  def card_view(card, copies):
      shown = {"Card": card, "Held": copies}
      hidden = [key_of(title) for title in quantity_titles]
      for key, title in titles_on(card).items():
          if key not in hidden:
              shown[title] = card_named(card)[key]
      return shown
