format: 1
id: 7-6
title: Winning a Battle
text: |
  Each player begins a Battle with no Damage, and Damage never falls below 0. A player who has 10 or more Damage loses and leaves the Battle. The last player left wins, and the Battle ends.

  A player who has no cards in eir deck draws nothing.
rulings:
  - A player loses as soon as e has that much Damage, without waiting for the End Phase.
reads: ["below {least_damage}", "has {losing_damage} or more Damage"]
mechanics: |
  @on("seat")
  def start_undamaged(seat):
      seat.damage = 0

  def gain_damage(seat, amount):
      set_damage(seat, seat.damage + amount)

  def set_damage(seat, damage):
      say(f"{seat.player}'s Damage: {seat.damage} → {max(damage, least_damage)}")
      seat.damage = max(damage, least_damage)
      if seat.damage >= losing_damage:
          leave(seat, "lost")

  @on("leave")
  def last_player_wins(battle, seat):
      if not battle.over and len(still_in(battle)) == 1:
          end_match(battle, "won")

  def winners(match):
      return [name for name, seat in state.matches[match].seats.items() if seat.status == "won"]

  def match_numbers(match, name):
      return {"Damage": state.matches[match].seats[name].damage}

  # What the greedy bot seeks.
  def goal(match, name):
      score = 0
      for seat in state.matches[match].seats.values():
          worth = -1000 if seat.status == "lost" else sum(seat.hand.values()) - 3 * seat.damage
          score += worth if seat.player == name else -2 * worth
      return score
examples:
  - name: the last player left wins
    from: a match begins
    given:
      - gain_damage(state.matches.m1.seats.Bram, losing_damage)
    then: state.matches.m1.over and state.matches.m1.seats.Ada.status == "won"
