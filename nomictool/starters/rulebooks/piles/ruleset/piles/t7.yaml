format: 1
id: T7
title: Passing and Conceding
text: |
  The player whose turn it is may end a phase, or the whole turn.

  A player who is still in a match may concede at any time, and so loses.
phrases:
  action:
    I (end|finish) (my|the|this) phase (in {match:word}|in match {match:word}|): end-phase
    I (end|finish) my turn (in {match:word}|in match {match:word}|): end-turn
    I (concede|resign) (the match|) (in {match:word}|in match {match:word}|): concede
mechanics: |
  @action("end-phase")
  def end_phase(by, match):
      next_phase(own_turn(match, by))

  @action("end-turn")
  def end_turn(by, match):
      seat = own_turn(match, by)
      pass_phases(seat, 0)
      if has_turn(seat):
          next_phase(seat)

  @action("concede")
  def concede(by, match):
      seat = seat_in(match, by)
      say(f"{seat.player} concedes")
      lose(seat)
