format: 1
id: 7-5
title: Conceding
text: |
  A player may concede a Battle at any time. E loses and leaves the Battle.
rulings:
  - A player who has left a match cannot act in it, and keeps the status, Damage and Distance that e left with.
phrases:
  action:
    I concede (the battle|the match|) (in {match:word}|in (battle|match) {match:word}|): concede
mechanics: |
  CONCEDING = ("concede",)  # which bots never do

  @action("concede")
  def concede(by, match):
      seat = seat_in(match, by)
      say(f"{by} concedes")
      leave(seat, "lost")

  def leave(seat, status):
      seat.update({"status": status, "deck": {}, "hand": {}, "discard": {}})
      del state.players[seat.player].playing[seat.match]
      say(f"{seat.player} leaves the Battle {seat.match}: {status}")
      emit("leave", state.matches[seat.match], seat)

  def end_match(battle, status):
      battle.update({"over": True, "turn": None, "phase": None})
      for name in still_in(battle):
          leave(battle.seats[name], status)
      say(f"The Battle {battle.name} is over")
examples:
  - name: conceding loses, even out of turn
    from: a match begins
    when: {by: Bram, do: concede, match: m1}
    then: state.matches.m1.seats.Bram.status == "lost"
