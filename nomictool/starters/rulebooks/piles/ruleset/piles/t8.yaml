format: 1
id: T8
title: Numbers
text: |
  Other rules may give each player of a match numbers, such as a score, which everyone may see. No number falls below 0.
reads:
  - below {least_number}
mechanics: |
  # A "seated" hook gives a seat its numbers, as in seat.numbers.Score = 0.
  def number_held(seat, number):
      if number not in seat.numbers:
          known = ", ".join(seat.numbers) or 'none, as no "seated" hook sets one'
          cannot_judge(f'a player has no number "{number}". Eir numbers are {known}')
      return seat.numbers[number]

  def adjust(seat, number, n):
      was = number_held(seat, number)
      if is_in(seat) and max(was + n, least_number) != was:
          seat.numbers[number] = max(was + n, least_number)
          say(f"{seat.player}'s {number}: {was} → {seat.numbers[number]}")
          emit("adjusted", seat, number)

  def leaders(table, number):
      best = max([number_held(seat, number) for seat in still_in(table)] + [least_number])
      return [seat for seat in still_in(table) if seat.numbers[number] == best]
