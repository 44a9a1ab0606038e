format: 1
id: "2"
title: Cards
text: |
  Cards come in three types.

  Event and Quick cards say which they are. Any card that states no type is Junk.

  A Junk card stays on your mech for good, unless some effect removes it.

  An Event card takes effect a single time, and then leaves the game.

  Corn is a kind of counter, which shows how much energy a card has left. An effect that must be paid for in Corn does not happen when the Corn is lacking.
rulings:
  - Quick cards are never defined, so none can be played until a proposal defines them.
  - A Junk card's first line lists what is always true of it.
  - Corn is paid from the card whose line asks for it, before anything on that line happens. An Event card has none.
  - A card with a line that cannot be read cannot be judged at all.
  - A card that a proposal changes is read as it now stands, also in a match under way.
  - A card that a proposal removes vanishes from every deck, Junkyard and mech. That costs no HP, and the match goes on.
phrases:
  card.text:
    "{traits:trait+}": always_true
    "{effects:sentence+stop}": happens_once
mechanics: |
  def card_named(name):
      require(name in catalogue("card"), f"there is no card called {name}")
      return catalogue("card")[name]

  def is_junk(name):
      type = card_named(name).get("type", "").strip(" .").lower() or "junk"
      require(type != "quick", f"{name} is a Quick card, and no rule says how one is played")
      if type not in ("junk", "event"):
          cannot_judge(f'{name} has the type "{type}", which the rules do not know')
      return type == "junk"

  def play_card(seat, name):
      if is_junk(name):
          add_junk(seat, name)
      else:
          text = event_lines(name)
          resolve(seat, None, [line.effects for line in text], target_for(seat, text))

  @on("check")
  def check_card(kind, name):
      if kind == "card" and is_junk(name):
          traits_of([{"card": name}])
      elif kind == "card":
          event_lines(name)

  def event_lines(name):
      text = lines(card_named(name), "text")
      for line in text:
          require_clear(line)
          if line.phrase not in ("happens_once", "unread"):
              cannot_judge(f'"{line.text}" means nothing on an Event card')
      for effects in [perform(line) for line in text]:
          require(can_pay(None, effects), f"{name} asks for Corn, and an Event card has none")
      return text

  def happens_once(effects):
      return effects

  def always_true(traits):
      return traits

  # What some Junk adds up to. Each keyword writes its own part.
  def traits_of(mech):
      total = {"stress": {}, "corn": 0, "armor": 0, "aerial": False}
      for junk in mech:
          for line in lines(card_named(junk.card), "text"):
              if "trigger" in line:
                  require_clear(line)
                  continue
              if line.phrase == "happens_once":
                  cannot_judge(f'{junk.card} is Junk, and does not say when "{line.text}" happens')
              for trait in perform(line):
                  perform(trait, total)
      return total

  def can_pay(junk, effects):
      return amount(effects, "pay") <= (junk.corn if junk else 0)

  @on("remove")
  def vanish(kind, name):
      for match in state.matches.values() if kind == "card" else []:
          for seat in still_in(match):
              seat.deck.pop(name, None)
              seat.junkyard.pop(name, None)
              seat.mech = [junk for junk in seat.mech if junk.card != name]
examples:
  - name: an Event card has no Corn to pay with
    then:
      - can_pay(None, parse("card.text", "1 Damage").effects)
      - not can_pay(None, parse("card.text", "Pay 1, 1 Damage").effects)
  - name: an Event card leaves the game
    from: Ada's turn
    given:
      - 'seat_in("m1", "Ada").junkyard = {"Twister": 1}'
    when: {by: Ada, do: play, match: m1, card: Twister, target: Bram}
    then:
      - not seat_in("m1", "Ada").junkyard
      - not seat_in("m1", "Ada").mech
  - name: a removed card vanishes
    from: a match begins
    given:
      - emit("remove", "card", min(catalogue("card")))
    then: min(catalogue("card")) not in seat_in("m1", "Ada").deck
