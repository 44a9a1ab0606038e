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
  - Piercing and Seeking modify the Damage on their line, but not what its owner alone is told to take.
  - Against Damage, Aerial comes first. It is one roll however many Aerial cards there are, and only against Junk that is not Seeking. Then the highest Armor, less Piercing, is taken off the Damage. Neither difference goes below nothing.
  - The Damage of a "When damaged:" line comes from Junk. An Event card's does not.
  - Drain is no Damage. It ignores Aerial and Armor, and sets nothing off. It restores its full amount before a loss is checked.
  - '"Harvest X for Y" adds to the owner''s longest-standing Y, and does nothing if e has none. On an Event card, a plain "Harvest X" does nothing.'
  - A card may also say such things in sentences. To gain HP is Repair, and to lose HP is no Damage. Damage to its own card's owner sets nothing off. A card draws no more than the Junkyard may hold.
  - Several players are affected one by one in turn order, and what they depend on is counted before it changes. An "if" covers the rest of its sentence; after an effect, it covers that effect alone.
reads:
  - roll {aerial_dice}d{aerial_sides}
  - on (a|an) {aerial_misses:list}, (the damage|you take)
  - that much HP, to no more than {drain_cap} HP
  - restore X HP, to no more than {repair_cap} HP
phrases:
  face:
    (a|an|) {n}: face
  trait:
    Aerial: aerial
    "{n} Armor": armor
    CORN {n}: corn
    "{factor:factors} {n}": stress
  sentence:
    "{steps:step+joint}": "{steps}"
  step:
    "{clause:clause}": "{clause}"
    Pay {n} (corn|): pay
    "{n} Piercing": piercing
    Seeking: seeking
    if {test:test} (,|, then|then) {effects:clause+joint} ({:otherwise}|): only_if
    "{effects:clause+and} (,|) if {test:test} ({:otherwise}|)": only_if
  otherwise:
    (.|,|;) (otherwise|if not) (,|) {otherwise:clause+joint}: words
  stop:
    (.|;) (then|): words
  joint:
    (,|) (and|then|and then): words
    ",": words
  and:
    (and|,|, and): words
  clause:
    "{keyword:keyword}": "{keyword}"
    "{deed:keyword} {:per}": for_each
    (you|) {deed:deed}: "{deed}"
    "{who:somebody} {deeds:deed+joint, -s}": by_players
    "{who:several} {deeds:deed+joint}": by_players
  keyword:
    ({n:amount} Damage|Damage {:equal}): damage
    "{n:amount} Damage to {who:anyone}": damage_to
    ({n:amount} Drain|Drain {n:amount} (HP|)|Drain {:equal}): drain
    Force (a|) {factor:factors} (Stress|) Test: force_test
    Harvest {n:amount} (corn|) (for {card:text}|): harvest
    Harvest {n:amount} (corn|) (for {card:text}): harvest
    "{n:amount} Repair": repair
  somebody:
    ((the|) target|target (player|opponent)|the attacker): the_target
    (each|every) (opponent|other player): opponents
    (each|every) player: everyone
  several:
    all (opponents|other players): opponents
    all players: everyone
  anyone:
    (you|yourself): you
    "{who:somebody}": "{who}"
    "{who:several}": "{who}"
  one:
    you: you
    ((the|) target|target (player|opponent)|the attacker): the_target
  whose:
    your: you
    "{who:one}'s": "{who}"
  deed:
    "{deed:counted}": "{deed}"
    "{deed:counted} {:per}": for_each
    (make|take){-s} (a|) {factor:factors} (Stress|) Test: make_test
  counted:
    deal ({n:amount} Damage|Damage {:equal}): damage
    deal (({n:amount} Damage|Damage {:equal}) to {who:anyone}|Damage to {who:anyone} {:equal}): damage_to
    (take|suffer){-s} ({n:amount} Damage|Damage {:equal}): damage_to
    (gain|get){-s} {:lot}: gain
    (repair|restore|heal){-s} ({n:amount} (HP|)|HP {:equal}): repair
    lose{-s} {:lot}: lose
    draw{-s} {n:amount} card(s|): draw_some
    discard{-s} {n:amount} (random card(s|)|card(s|) at random): discard_some
  lot:
    ({n:amount} {what:resource}|{what:resource} {:equal}): words
  resource:
    (HP|hit point(s|)): hp_of
  amount:
    "{n}": "{n}"
    (a|an): one
    ({count}|)d{faces} (+ {bonus}|): dice
  equal:
    equal to {n:value}: words
  value:
    "{n:amount}": "{n}"
    "{who:whose} (total|) {what:measure}": held
    the (number|amount) of {n:count}: "{n}"
  measure:
    "{what:resource}": "{what}"
    "{factor:factors}": stress_of
    Armor: armor_of
    (Junk (card(s|)|)|piece(s|) of Junk): junk_of
    card(s|) in (the|your|eir|their|) Junkyard: junkyard_of
  per:
    (for (each|every)|per) {each:count}: words
  count:
    (point(s|) of|) {what:measure} (on {who:whose} mech|{who:one} (have|has)): held
    card(s|) in {who:whose} {what:junkyard}: held
    Corn (counter(s|)|) on this (card|): corn_here
  junkyard:
    Junkyard: junkyard_of
  test:
    "{who:one} (have|has) {:bound} {what:measure}": has_some
    "{who:one} (have|has) {than:than} {what:measure} than {other:one}": has_than
    "{who:whose} {what:measure} is {:bound}": has_some
    "{who:one} (is|are) Aerial": is_aerial
  bound:
    "{than:than} than {n}": words
    ({n} or {up_to:than}|at {up_to:limit} {n}): words
    (exactly {n}|no): words
  than:
    (more|greater|higher): more
    (less|fewer|lower): less
  limit:
    least: more
    most: less
mechanics: |
  # The lines that need a target.
  AIMED = {
      line.text: True
      for phrase in ("damage", "drain", "force_test", "the_target")
      for found in lines("card", "text", phrase).values()
      for line in found
  }

  # What a line that is read leaves unsaid, if anything.
  def doubt(text):
      words = text.lower()
      if "other player" in words and text in AIMED:
          return 'whether "other player" includes the target'
      if words.partition("otherwise")[0].count("if ") > 1 and "otherwise" in words:
          return 'whether its "otherwise" answers one "if" or both'
      for cover in (" if ", " for each ", " for every ", " per "):
          for before in words.split(cover)[:-1]:
              sentence = before.replace(";", ".").split(".")[-1]
              if " and " in sentence or (cover != " if " and any([f"d{digit}" in sentence for digit in range(10)])):
                  return f'how much its "{cover.strip()}" covers'

  UNCLEAR = {
      line.text: doubt(line.text)
      for phrase in ("opponents", "only_if", "for_each")
      for found in lines("card", "text", phrase).values()
      for line in found
  }

  def require_clear(line):
      if UNCLEAR.get(line.text):
          cannot_judge(f'"{line.text}" does not say {UNCLEAR[line.text]}')

  # A trait adds itself to the total of a card or a mech.

  def aerial(total):
      total.aerial = True

  def armor(total, n):
      total.armor = max(total.armor, n)

  def corn(total, n):
      total.corn += n

  def stress(total, factor, n):
      name = factor.lower()
      total.stress[name] = total.stress.get(name, 0) + n

  # An effect is given its Event (the owner, the junk if any, the target and the line's effects) and its subject.

  def damage_to(event, seat, n, who=None):
      n, own = how_many(event, n), not who and "before" not in event
      for target in perform(who, event) if who else [seat]:
          if goes_on(event) and playing(target):
              damage(dict(event, effects=()) if own else event, seat, n, target)

  def damage(event, seat, n, target=None):
      if not target:
          target, n = event.target, how_many(event, n)
      defence = traits_of(target.mech)
      seeks = any(effect.phrase == "seeking" for effect in event.effects)
      if defence.aerial and event.junk and not seeks and dodges(target):
          return
      stopped = min(n, max(defence.armor - amount(event.effects, "piercing"), 0))
      if stopped:
          say(f"{target.player}'s Armor stops {stopped} of {n} Damage")
      if n > stopped:
          lose_hp(target, n - stopped)
          if target.player != event.owner.player:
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

  def drain(event, seat, n):
      n = how_many(event, n)
      restore(event.owner, n, drain_cap)
      lose_hp(event.target, n)

  def repair(event, seat, n):
      restore(seat, how_many(event, n), repair_cap)

  def restore(seat, n, cap):
      hp = max(seat.hp, min(seat.hp + n, cap))
      say(f"{seat.player}'s HP: {seat.hp} → {hp}" + (f" (the cap is {cap})" if hp >= cap else ""))
      seat.hp = hp

  def force_test(event, seat, factor):
      stress_test(event.target, factor)

  def make_test(event, seat, factor):
      stress_test(seat, factor)

  def harvest(event, seat, n, card=None):
      n, fields = how_many(event, n), [event.junk] if event.junk else []
      if card:
          require_known(card)
          fields = [junk for junk in event.owner.mech if junk.card.lower() == card.lower()]
      if fields:
          add_corn(fields[0], n)
      else:
          say(f"{event.owner.player} has no {card or 'Junk'} to harvest for")

  def add_corn(junk, n):
      if n:
          say(f"{junk.card}'s Corn: {junk.corn} → {junk.corn + n}")
          junk.corn += n

  def require_known(card):
      if card.lower() not in [name.lower() for name in catalogue("card")]:
          cannot_judge(f'there is no card called "{card}" to harvest for')

  @on("check")
  def check_harvests(kind, name):
      for line in lines("card", "text", "harvest").get(name, ()) if kind == "card" else ():
          for effect in line.effects:
              if "card" in effect:
                  require_known(effect.card)

  # A resource's function gives what a player has, after changing it by the amount given.

  def gain(event, seat, n, what):
      perform(what, seat, how_many(event, n))

  def lose(event, seat, n, what):
      perform(what, seat, -how_many(event, n))

  def hp_of(seat, change):
      if change > 0:
          restore(seat, change, repair_cap)
      elif change:
          lose_hp(seat, -change)
      return seat.hp

  def draw_some(event, seat, n):
      draw_cards(seat, min(how_many(event, n), junkyard_limit - junkyard_of(seat, 0)))

  def discard_some(event, seat, n):
      for each in range(min(how_many(event, n), junkyard_of(seat, 0))):
          card = pick(seat.junkyard)
          take_one(seat.junkyard, card)
          say(f"{seat.player} discards {card}")

  # Who

  def you(event):
      return [event.owner]

  def the_target(event):
      return [event.target]

  def everyone(event):
      match = state.matches[event.owner.match]
      return [match.seats[name] for name in match.order if playing(match.seats[name])]

  def opponents(event):
      return [seat for seat in everyone(event) if seat.player != event.owner.player]

  def by_players(event, seat, who, deeds):
      event.before = {}
      for subject in perform(who, event):
          in_order(event, subject, deeds)
      del event.before

  # How much

  def how_many(event, n):
      return perform(n, event) * event.get("times", 1)

  def for_each(event, seat, deed, each):
      if deed.phrase == "force_test":
          cannot_judge("no rule says how a Stress Test is taken several times over")
      event.times = perform(each, event)
      perform(deed, event, seat)
      del event.times

  def one(event):
      return 1

  def dice(event, faces, count=1, bonus=0):
      return sum([roll(faces) for die in range(count)]) + bonus

  def held(event, who, what):
      now = perform(what, perform(who, event)[0], 0)
      return event.before.setdefault(f"{who}/{what}", now) if "before" in event and who.phrase == "you" else now

  def corn_here(event):
      return event.junk.corn if event.junk else 0

  def stress_of(seat, change, factor):
      return traits_of(seat.mech).stress.get(factor.lower(), 0)

  def armor_of(seat, change):
      return traits_of(seat.mech).armor

  def junk_of(seat, change):
      return len(seat.mech)

  def junkyard_of(seat, change):
      return sum(seat.junkyard.values())

  # If

  def only_if(event, seat, test, effects, otherwise=()):
      in_order(event, seat, effects if perform(test, event) else otherwise)

  def has_some(event, who, what, n=0, than=None, up_to=None):
      has = held(event, who, what)
      if than:
          return perform(than, has, n)
      return not perform(up_to, n, has) if up_to else has == n

  def has_than(event, who, than, what, other):
      return perform(than, held(event, who, what), held(event, other, what))

  def is_aerial(event, who):
      return traits_of(perform(who, event)[0].mech).aerial

  def more(first, second):
      return first > second

  def less(first, second):
      return first < second

  # These three speak of their whole line, and do nothing in their own place.

  def pay(event, seat, n):
      pass

  def piercing(event, seat, n):
      pass

  def seeking(event, seat):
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
