format: 1
id: T5
title: Playing Cards
text: |
  In the Play phase, the player may play up to 2 cards from eir hand, one at a time.

  To play a card is to do what its Text says. Then a card whose Type is Permanent stays in play in front of the player, and any other goes to the discard pile.
rulings:
  - A card has at most one target, who is another player still in the match. It may also have its player choose one card.
  - A Type may be headed Card Type. One of several words, such as "Creature – Beast", counts as each of them.
  - A Text is carried out from left to right, and no further once its player is out or the match is over.
  - A card with no Text is not played if another of its properties reads like one or is named like one, unless a rule has phrases for that property.
reads:
  - In the {play_phase:text} phase,
  - may play {play_limit:text} from eir hand
  - Type is {lasting_types:list} stays
phrases:
  action:
    I play {card:text} (on {target:word}|at {target:word}|targeting {target:word}|) (choosing {choice:text}|) (in {match:word}|in match {match:word}|): play
  card.text:
    "{effects:effect+}": each_effect
  limit:
    (up to|at most|only|) {most} cards: limited
    any number of cards: unlimited
mechanics: |
  PLAY_LIMIT = parse("limit", play_limit)
  NAMED_LIKE_TEXT = ("rules", "rules_text", "card_text", "effect", "effects", "effect_text")

  @action("play")
  def play_card(by, match, card: entry("card"), *, target, choice: entry("card")):
      seat = in_phase(match, by, play_phase)
      from_hand(seat, card)
      check_text("card", card)
      if not PLAY_LIMIT:
          cannot_judge(f'"{play_limit}" does not say how many cards may be played')
      plays = count_in_phase(seat, "play")
      require(plays <= PLAY_LIMIT.get("most", plays), f"{seat.player} may play {play_limit}, no more")
      say(f"{seat.player} plays {card}")
      table_of(seat).targets = [rival.player for rival in rivals(seat)]
      emit("playing", seat, card)
      for line in lines(card_named(card), "text"):
          perform(line, seat)
      stays = any(has_type(card, lasting) for lasting in lasting_types)
      (seat.in_play if stays else piles_of(seat).discards).append(card)
      emit("played", seat, card)
      del table_of(seat)["targets"]

  def has_type(card, type):
      typed = card_named(card).get("type") or card_named(card).get("card_type", "")
      for mark in ",/:;()–—":
          typed = typed.replace(mark, " ")
      return f" {type.lower()} " in f" {' '.join(typed.lower().split())} "

  def each_effect(seat, effects):
      for effect in effects:
          if is_in(seat):
              perform(effect, seat)

  # The seat that the field "target" names. It stays the target of a card that puts it out.
  def target_of(seat):
      table, name = table_of(seat), field("target")
      for other in table.get("targets") or [rival.player for rival in rivals(seat)]:
          if other.lower() == name.lower():
              return table.seats[other]
      require(False, f"the target must be another player who is still in the match, and {name} is not")

  # The one of these cards that the field "choice" names.
  def choice_among(cards):
      require(cards, "there is no card to choose")
      card = field("choice")
      require(card in cards, f"{card} is not among the cards to choose from")
      return card

  def discard_from_play(seat, card):
      require(card in seat.in_play, f"{seat.player} has no {card} in play")
      seat.in_play.remove(card)
      piles_of(seat).discards.append(card)
      say(f"{seat.player}'s {card} leaves play")
      emit("left-play", seat, card)

  @on("check")
  def check_text(kind, name):
      if kind == "card" and not card_named(name).get("text"):
          card = card_named(name)
          for key, title in titles_on(name).items():
              if key in NAMED_LIKE_TEXT or parse("card.text", card[key]):
                  if all(line.phrase == "unread" for line in lines(card, key)):
                      cannot_judge(f'only a Text is carried out: rename its "{title}" to "Text"')

  @choices("play.card")
  def playable_cards(by, move):
      return in_phase(move.match, by, play_phase).hand

  @choices("target")
  def possible_targets(by, move):
      return [seat.player for seat in rivals(seat_in(move.match, by))]
examples:
  - name: the limit on cards played has a meaning
    then: PLAY_LIMIT != None
  - name: the phase that this rule names is one of a turn's phases
    then: play_phase.lower() in [phase.lower() for phase in turn_phases]
