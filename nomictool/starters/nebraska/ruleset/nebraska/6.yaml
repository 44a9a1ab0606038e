format: 1
id: "6"
title: Effects List
text: |
  Aerial - whenever Junk would damage you, roll 1d6; on a 4, 5, or 6, the damage misses you.

  X Armor - any damage to you is X less; Armor from several sources never adds up, and only the highest X counts.

  CORN X - the card enters play holding X corn.

  X Damage - the target loses X HP.

  X Drain - the target loses X HP, and you restore that much HP, to no more than 20 HP.

  Force X Test - the target takes a Stress Test on factor X.

  Harvest X (for Y) - this card (or card Y) gains X corn counters.

  HEAT X - the mech carries X more heat.

  Make X Test - you take a Stress Test on factor X.

  NUKE X - the mech carries X more nuke.

  Pay X - activating the effect costs X corn counters.

  X Piercing - the first X points of the target's armor do not count against this attack.

  X Repair - you restore X HP, to no more than 20 HP, to your own mech.

  RUST X - the mech carries X more rust.

  Seeking - the target's Aerial status does not count against this attack.
rulings:
  - The caps on Drain and Repair are read as written, whatever HP players start with. Restoring never raises HP above the cap, and never lowers it.
  - Piercing and Seeking modify the Damage on their line.
  - Against Damage, Aerial comes first. It is one roll however many Aerial cards there are, and only against Junk that is not Seeking. Then the highest Armor, less Piercing, is taken off the Damage. Neither difference goes below nothing.
  - The Damage of a "When damaged:" line comes from Junk. An Event card's does not.
  - Drain is no Damage. It ignores Aerial and Armor, and sets nothing off. It restores its full amount before a loss is checked.
  - '"Harvest X for Y" adds to the owner''s longest-standing Y, and does nothing if e has none. On an Event card, a plain "Harvest X" does nothing.'
reads:
  - roll {aerial_dice}d{aerial_sides}
  - on (a|an) {aerial_misses:list}, (the damage|you take)
  - that much HP, to no more than {drain_cap} HP
  - restore X HP, to no more than {repair_cap} HP
phrases:
  face:
    (a|an|) {n}: face
  factor:
    (Heat|Nuke|Rust): stress_factor
  trait:
    Aerial: aerial
    "{n} Armor": armor
    CORN {n}: corn
    "{factor:factor} {n}": stress
  effect:
    "{n} Damage": damage
    "{n} Drain": drain
    Force (a|) {factor:factor} (Stress|) Test: force_test
    Harvest {n} (for {card:text}|): harvest
    Harvest {n} (for {card:text}): harvest
    Make (a|) {factor:factor} (Stress|) Test: make_test
    Pay {n}: pay
    "{n} Piercing": piercing
    "{n} Repair": repair
    Seeking: seeking
mechanics: |
  AIMED = ("damage", "drain", "force_test")  # these need a target

  # A trait adds itself to the total of a card or a mech.

  def aerial(total):
      total.aerial = True

  def armor(total, n):
      total.armor = max(total.armor, n)

  def corn(total, n):
      total.corn += n

  def stress(total, factor, n):
      name = factor.text.lower()
      total.stress[name] = total.stress.get(name, 0) + n

  # An effect is given its Event: the owner, the junk (if any), the target and the line's effects.

  def damage(event, n):
      target, defence = event.target, traits_of(event.target.mech)
      seeks = any(effect.phrase == "seeking" for effect in event.effects)
      if defence.aerial and event.junk and not seeks and dodges(target):
          return
      stopped = min(n, max(defence.armor - amount(event.effects, "piercing"), 0))
      if stopped:
          say(f"{target.player}'s Armor stops {stopped} of {n} Damage")
      if n > stopped:
          lose_hp(target, n - stopped)
          strike_back(target, event.owner)

  def dodges(seat):
      rolled = sum([roll(aerial_sides) for die in range(aerial_dice)])
      missed = rolled in missing_rolls()
      say(f"{seat.player} is Aerial and rolls {rolled}: a {'miss' if missed else 'hit'}")
      return missed

  def missing_rolls():
      faces = [parse("face", item) for item in aerial_misses]
      if not all(faces):
          cannot_judge(f"Aerial needs a list of single numbers, not: {', '.join(aerial_misses)}")
      return [face.n for face in faces]

  def drain(event, n):
      restore(event.owner, n, drain_cap)
      lose_hp(event.target, n)

  def repair(event, n):
      restore(event.owner, n, repair_cap)

  def restore(seat, n, cap):
      hp = max(seat.hp, min(seat.hp + n, cap))
      say(f"{seat.player}'s HP: {seat.hp} → {hp}" + (f" (the cap is {cap})" if hp >= cap else ""))
      seat.hp = hp

  def force_test(event, factor):
      stress_test(event.target, factor.text)

  def make_test(event, factor):
      stress_test(event.owner, factor.text)

  def harvest(event, n, card=None):
      fields = [event.junk] if event.junk else []
      if card:
          fields = [junk for junk in event.owner.mech if junk.card.lower() == card.lower()]
      if fields:
          add_corn(fields[0], n)
      else:
          say(f"{event.owner.player} has no {card or 'Junk'} to harvest for")

  def add_corn(junk, n):
      if n:
          say(f"{junk.card}'s Corn: {junk.corn} → {junk.corn + n}")
          junk.corn += n

  # These three speak of their whole line, and do nothing in their own place.

  def pay(event, n):
      pass

  def piercing(event, n):
      pass

  def seeking(event):
      pass

  def amount(effects, keyword):
      return sum([effect.n for effect in effects if effect.phrase == keyword])

  # For examples: resolve a line as if it were an Event card's.
  def try_line(line, match, owner, target):
      effects = parse("card.text", line).effects
      resolve(seat_in(match, owner), None, [effects], seat_in(match, target))
examples:
  - name: Repair stops at its cap
    from: a match begins
    given:
      - seat_in("m1", "Ada").hp = repair_cap - 1
      - try_line("5 Repair", "m1", "Ada", "Bram")
    then: seat_in("m1", "Ada").hp == repair_cap
  - name: restoring never lowers HP
    from: a match begins
    given:
      - seat_in("m1", "Ada").hp = drain_cap + 1
      - try_line("3 Drain", "m1", "Ada", "Bram")
    then:
      - seat_in("m1", "Ada").hp == drain_cap + 1
      - seat_in("m1", "Bram").hp == starting_hp - 3
  - name: Armor does not add up, and Piercing lessens it
    from: a match begins
    given:
      - 'seat_in("m1", "Bram").mech = [{"card": "Silo Plating", "corn": 0, "tapped": False}] * 2'
      - state.armor = traits_of(seat_in("m1", "Bram").mech[:1]).armor
      - try_line(f"{state.armor} Damage, 1 Piercing", "m1", "Ada", "Bram")
    then: seat_in("m1", "Bram").hp == starting_hp - 1
  - name: Aerial can make Junk miss
    from: Ada's turn
    given:
      - 'seat_in("m1", "Ada").mech = [{"card": "Pitchfork Arm", "corn": 9, "tapped": False}]'
      - 'seat_in("m1", "Bram").mech = [{"card": "Crop Duster Wings", "corn": 0, "tapped": False}]'
    when: {by: Ada, do: activate, match: m1, card: Pitchfork Arm, target: Bram}
    then: (seat_in("m1", "Bram").hp == starting_hp) == (aerial_dice * aerial_sides in missing_rolls())
  - name: every Harvest is for a card that exists
    given:
      - |
        names = [name.lower() for name in catalogue("card")]
        text = [line for card in catalogue("card").values() for line in lines(card, "text")]
        fields = [effect.get("card") for line in text for effect in line.get("effects", [])]
        state.unknown = [name for name in fields if name and name.lower() not in names]
    then: state.unknown == []
