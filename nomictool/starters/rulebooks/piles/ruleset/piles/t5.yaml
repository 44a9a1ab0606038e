format: 1
id: T5
title: Playing Cards
text: |
  In the Play phase, the player may play up to 2 cards from eir hand, one at a time.

  To play a card is to do what its Text says. Then a card whose Type is Permanent stays in play in front of the player, and any other goes to the discard pile.
rulings:
  - A card has at most one target, who is another player still in the match.
  - A Text is carried out from left to right, and no further once its player is out or the match is over.
  - A card with no Text is not played if another of its properties reads like one, unless a rule has phrases for that property.
reads:
  - In the {play_phase:text} phase,
  - may play {play_limit:text} from eir hand
  - Type is {lasting_types:list} stays
phrases:
  action:
    I play {card:text} (on {target:word}|at {target:word}|targeting {target:word}|) (in {match:word}|in match {match:word}|): play
  card.text:
    "{effects:effect+}": each_effect
  limit:
    (up to|at most|only|) {most} cards: limited
    any number of cards: unlimited
mechanics: |
  PLAY_LIMIT = parse("limit", play_limit)

  @action("play")
  def play_card(by, match, card: entry("card"), *, target):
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
      type = card_named(card).get("type", "").strip().lower()
      stays = type in [lasting.lower() for lasting in lasting_types]
      (seat.in_play if stays else piles_of(seat).discards).append(card)
      emit("played", seat, card)
      del table_of(seat)["targets"]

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

  @on("check")
  def check_text(kind, name):
      if kind == "card" and not card_named(name).get("text"):
          card = card_named(name)
          for title in [title for title in card if title not in ("kind", "name", "belongs_to")]:
              if parse("card.text", card[title]) and lines(card, title)[0].phrase == "unread":
                  cannot_judge(f'only a Text is carried out, and "{card[title]}" is its {title}')

  @choices("play.card")
  def playable_cards(by, move):
      return in_phase(move.match, by, play_phase).hand

  @choices("target")
  def possible_targets(by, move):
      return [seat.player for seat in rivals(seat_in(move.match, by))]
examples:
  - name: the limit on cards played has a meaning
    then: PLAY_LIMIT != None
  - name: cards are played in one of the turn's phases
    then: play_phase.lower() in [phase.lower() for phase in turn_phases]
