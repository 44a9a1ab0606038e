format: 1
id: "3"
title: Events and Effects
text: |
  A Junk card may carry contingencies and Events that certain conditions activate. They resolve as any other Event does.

  Activating a Junk card's Event taps that card. It cannot then be used until the next turn, unless some other event untaps it first. A Junk card's Events are used one at a time: once one has tapped the card, the rest are out of reach.
rulings:
  - Each "Activate:" line is an Event that the card's owner may choose. Of several copies, the longest-standing untapped one that can pay is meant.
  - Effects happen left to right. Damage, Drain and Force need a target, who is another player still in the match. Once either player has left, or the owner has broken down, the rest of the line is lost.
  - An Event card with several lines takes them in order, with one target, and what loses the rest of a line loses the later lines too.
  - A "When damaged:" line happens at once when its owner loses HP to Damage and is still in the match, for each untapped such card that can pay, longest-standing first. It taps the card, its target is the attacker, and it may set off the attacker's own. Each is resolved in full before the next is looked at, and none is tapped once either player has left.
phrases:
  action:
    I activate {card:text} (on {target:word}|at {target:word}|targeting {target:word}|) (in {match:word}|in match {match:word}|): activate
  card.text:
    "{trigger:trigger} (:|,) {effects:sentence+stop}": junk_event
  trigger:
    (Activate|Tap): chosen
    (When|Whenever) (damaged|you are damaged|you take damage): damaged
mechanics: |
  def junk_event(trigger, effects):
      return effects

  def lines_for(name, trigger):
      text = lines(card_named(name), "text")
      for line in text:
          require_clear(line)
          if line.phrase == "unread":
              perform(line)
      return [line for line in text if "trigger" in line and line.trigger.phrase == trigger]

  @action("activate")
  def activate(by, match, card: entry("card"), event: count = 1, *, target):
      seat = take_step(match, by, "activate")
      copies = [junk for junk in seat.mech if junk.card == card]
      require(copies, f"{card} is not on {by}'s mech")
      choices = lines_for(card, "chosen")
      require(event <= len(choices), f"{card} has no Event {event} to activate")
      untapped = [junk for junk in copies if not junk.tapped]
      require(untapped, f"{by}'s {card} is tapped")
      effects = perform(choices[event - 1])
      able = [junk for junk in untapped if can_pay(junk, effects)]
      require(able, f"{by}'s {card} has too little Corn")
      tap(seat, able[0], effects, target_for(seat, [choices[event - 1]]))

  def target_for(seat, text):
      if not any([line.text in AIMED for line in text]):
          return None
      name = field("target")
      target = state.matches[seat.match].seats.get(name)
      require(name != seat.player, "the target must be another player")
      require(target and playing(target), f"the target, {name}, is not in the match {seat.match}")
      return target

  def tap(seat, junk, effects, target):
      junk.tapped = True
      say(f"{seat.player} taps {junk.card}")
      add_corn(junk, -amount(effects, "pay"))
      resolve(seat, junk, [effects], target)

  def resolve(owner, junk, events, target):
      breakdowns = owner.breakdowns
      for effects in events:
          event = {"owner": owner, "junk": junk, "target": target, "effects": effects, "breakdowns": breakdowns}
          for effect in effects:
              if goes_on(event):
                  perform(effect, event, owner)

  def goes_on(event):
      owner = event.owner
      return playing(owner) and playing(event.target or owner) and owner.breakdowns == event.breakdowns

  def in_order(event, seat, effects):
      for effect in effects:
          if goes_on(event) and playing(seat):
              perform(effect, event, seat)

  def strike_back(seat, attacker):
      breakdowns = seat.breakdowns
      for junk in seat.mech:
          for line in lines_for(junk.card, "damaged"):
              ready = playing(seat) and playing(attacker) and seat.breakdowns == breakdowns
              if ready and not junk.tapped and can_pay(junk, perform(line)):
                  tap(seat, junk, perform(line), attacker)

  @choices("activate.card")
  def untapped_junk(by, move):
      return [junk.card for junk in take_step(move.match, by, "activate").mech if not junk.tapped]

  @choices("event")
  def events_of(by, move):
      return range(1, len(lines_for(move.card, "chosen")) + 1)

  @choices("target")
  def possible_targets(by, move):
      return [seat.player for seat in still_in(state.matches[move.match]) if seat.player != by]
examples:
  - name: activating taps a card
    from: Ada's turn
    given:
      - 'seat_in("m1", "Ada").mech = [{"card": "Pitchfork Arm", "corn": 9, "tapped": False}]'
    when: {by: Ada, do: activate, match: m1, card: Pitchfork Arm, target: Bram}
    then: seat_in("m1", "Ada").mech[0].tapped
  - name: a tapped card cannot be used
    from: activating taps a card
    when: {by: Ada, do: activate, match: m1, card: Pitchfork Arm, target: Bram}
    verdict: illegal
  - name: Damage sets off the target's Junk, and Drain does not
    from: Ada's turn
    given:
      - 'seat_in("m1", "Bram").mech = [{"card": "Electric Fence", "corn": 9, "tapped": False}]'
      - try_line("1 Drain", "m1", "Ada", "Bram")
      - state.quiet = not seat_in("m1", "Bram").mech[0].tapped
      - try_line("1 Damage", "m1", "Ada", "Bram")
    then:
      - state.quiet
      - seat_in("m1", "Bram").mech[0].tapped
