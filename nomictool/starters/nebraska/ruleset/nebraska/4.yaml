format: 1
id: "4"
title: Stress Tests
text: |
  Each piece of Junk puts Heat, Nuke, or Rust on your machine.

  Playing a new Junk card onto your machine obliges you to take a Stress Test.

  Its target value is your machine's total of the stress factor concerned, be that Heat, Nuke, or Rust.

  Say that your cards have 1, 2, and 1 Heat, and the new one brings 1 Heat more: the target value is then 5.

  Cast a 1d20 for the test. A result that meets or beats the target value passes, and a lower one means a Breakdown.

  In a Breakdown, all the Junk comes off your mech and you discard every card. Lose 1 HP for each Stress Factor that the Junk had. A Heat 2 card and a Nuke 4 card would thus cost you 6 HP (2 plus 4). That loss cannot be remedied in any way. A Breakdown in your own turn ends the turn at once.

  Other effects can also put you or an opponent to a Stress Test. It goes the same way, with the stress factor that the effect names.
rulings:
  - A new Junk card is tested once for each factor that it adds, in the order in which rule 1 lists them, until one fails. The target value counts the new card.
  - A test always rolls, even against a target value of nothing.
  - A Breakdown empties the mech and the Junkyard, not the deck. Its cost counts every factor on all the Junk removed, a new card included, and ignores Armor and Aerial.
  - '"Cannot be remedied" means that nothing reduces the loss. Later Repair works as usual.'
reads:
  - "a {test_dice}d{test_sides}"
  - lose {hp_per_stress} HP for each
mechanics: |
  def add_junk(seat, name):
      junk = {"card": name, "corn": 0, "tapped": False}
      added = traits_of([junk])
      add_corn(junk, added.corn)
      seat.mech.append(junk)
      for factor in factors:
          if added.stress.get(factor.lower()) and not stress_test(seat, factor):
              return

  def stress_test(seat, factor):
      needed = traits_of(seat.mech).stress.get(factor.lower(), 0)
      rolled = sum([roll(test_sides) for die in range(test_dice)])
      say(f"{seat.player}'s {factor} Test: rolls {rolled}, needs {needed}")
      if rolled < needed:
          break_down(seat)
      return rolled >= needed

  def break_down(seat):
      stress = sum(traits_of(seat.mech).stress.values())
      say(f"{seat.player} breaks down, and loses all eir Junk and eir Junkyard")
      seat.update({"mech": [], "junkyard": {}, "breakdowns": seat.breakdowns + 1})
      lose_hp(seat, hp_per_stress * stress)
      pass_turn(seat)
examples:
  - name: Ada has Junk to play
    from: Ada's turn
    given:
      - 'seat_in("m1", "Ada").junkyard = {"Silo Plating": 2}'
    when: {by: Ada, do: play, match: m1, card: Silo Plating}
    then: seat_in("m1", "Ada").mech[0].card == "Silo Plating"
  - name: a failed test is a Breakdown, and ends the turn
    from: Ada has Junk to play
    given:
      - state.stress = 2 * sum(traits_of(seat_in("m1", "Ada").mech).stress.values())
    when: {by: Ada, do: play, match: m1, card: Silo Plating, rolls: "=[1] * test_dice"}
    then:
      - state.matches.m1.seats.Ada.hp == max(starting_hp - hp_per_stress * state.stress, losing_hp)
      - not state.matches.m1.seats.Ada.mech
      - state.matches.m1.turn != "Ada"
