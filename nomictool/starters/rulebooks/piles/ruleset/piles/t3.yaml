format: 1
id: T3
title: Turns
text: |
  Players take turns in the order of their seats. The phases of a turn are Draw, Play and Discard.

  To do something that belongs to a later phase is to end the phases before it. The turn ends with its last phase.
rulings:
  - A phase that is passed over still begins and ends, so whatever must be done in it cannot be skipped.
  - What belongs to a phase that is not listed cannot be done, and need not be.
  - A change to the phases holds from the next turn.
reads:
  - phases of a turn are(:|) {turn_phases:list}.
mechanics: |
  def has_turn(seat):
      return table_of(seat).turn == seat.player

  def own_turn(match, by):
      seat = seat_in(match, by)
      require(has_turn(seat), f"it is {table_of(seat).turn}'s turn")
      seat.hurried = False
      return seat

  # The seat of a player who acts in this phase. The phases before it are ended.
  def in_phase(match, by, phase):
      seat = own_turn(match, by)
      if not phase_is(seat, phase):
          listed = phase.lower() in [each.lower() for each in turn_phases]
          ahead = [each.lower() for each in table_of(seat).ahead]
          require(listed, f"a turn has no {phase} phase, only {', '.join(turn_phases)}")
          require(phase.lower() in ahead, f"the {phase} phase of this turn is over")
          pass_phases(seat, len(ahead) - ahead.index(phase.lower()) - 1)
          require(phase_is(seat, phase), f"the turn does not stop at its {phase} phase")
      return seat

  def phase_is(seat, phase):
      return has_turn(seat) and table_of(seat).phase.lower() == phase.lower()

  # Ends phases until only so many lie ahead.
  def pass_phases(seat, left):
      while has_turn(seat) and len(table_of(seat).ahead) > left:
          seat.hurried = True
          next_phase(seat)

  def next_phase(seat):
      emit("phase-ends", seat)
      if has_turn(seat) and table_of(seat).ahead:
          begin_phase(seat)
      elif has_turn(seat):
          emit("turn-ends", seat)
          if has_turn(seat):
              begin_turn((rivals(seat) + [seat])[0])

  def begin_turn(seat):
      table_of(seat).update({"turn": seat.player, "phase": "", "ahead": list(turn_phases)})
      seat.turns += 1
      say(f"It is {seat.player}'s turn")
      emit("turn-begins", seat)
      if has_turn(seat):
          begin_phase(seat)

  def begin_phase(seat):
      table = table_of(seat)
      table.update({"phase": table.ahead.pop(0), "done": {}})
      say(f"{table.phase} phase")
      emit("phase-begins", seat)

  # Counts something that is done in this phase, and gives the count.
  def count_in_phase(seat, what):
      done = table_of(seat).done
      done[what] = done.get(what, 0) + 1
      return done[what]
