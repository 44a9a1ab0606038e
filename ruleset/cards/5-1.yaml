format: 1
id: 5-1
title: Reading a Card
text: |
  The effects in a card's text happen in the order in which they are written. A "target player" is another player in the same Battle, chosen by the card's owner.
rulings:
  - A player who has left the match cannot be a target. If the card's owner leaves, what is left of the card's effects is lost.
  - A card with a line that cannot be read cannot be judged at all.
  - A card has one target, though "a player" whom the owner chooses may be the owner. Damage that is dealt to nobody in particular goes to the player last mentioned, or else to the target.
  - The "other" players are those other than the card's owner. Once the text has singled anyone out, that is unclear, and the card must say "opponent", or "other opponent" to leave out the target.
  - A verb with no subject of its own keeps the one before it if it agrees with that, and is otherwise the owner's.
  - An "if" covers the rest of its sentence. After an effect, it covers that effect alone, and is unclear if "and" joins that to another. So is a "for each". After "each player", an "if" about em is tested for each, before anyone is affected.
  - Several players are affected one by one in turn order, and what they depend on is counted before it changes. Players who tie for the most or the least are all meant; if one is needed, it is another than the owner, who names em as the target. To "have the most" is to have it alone.
  - Where several players take or gain a rolled amount, each rolls. An amount that is dealt or given to them is rolled once. A plain die has six sides.
  - '"That much" is the last amount that was not itself "that much". If that is a plain number which follows a rolled or counted one, it is unclear.'
  - A number or a "yours" that names no resource means the only one that the card's effects change.
  - Nothing goes below 0. A player who must lose or hand over more than e has parts with what e has, but a card whose owner cannot "pay" cannot be played. "Up to" means as much as can be.
phrases:
  card.text:
    "{effects:sentence+stop}": in_order
  sentence:
    "{steps:step+joint}": "{steps}"
    "{effects:step+joint} (,|) where x (is|is equal to|equals|=) {n:value}": where_x
    "{otherwise:clause} {:stop} (but|) {:if} (,|) ({effects:clause+joint} instead|instead (,|) {effects:clause+joint})": instead_if
    "{usual:clause} ((,|) or {:second}|((or|) {:second}))": or_instead
    "({first:clause} {:joint}|) {:per} (,|) {effects:repeated+and}": all_for_each
    "{:if} (,|, then|then) {effects:repetition+and} ({:otherwise}|)": only_if
  repetition:
    "{:per} (,|) {effects:repeated+and}": all_for_each
  repeated:
    (you|) {deed:counted}: "{deed}"
    "{who:somebody} {deeds:counted+and, -s}": by_players
  second:
    (by|) {n:term} ({what:unit}|) (instead|) {:if}: words
  unit:
    "{what:measure}": "{what}"
    card(s|): draw_cards
  step:
    "{clause:clause}": "{clause}"
    "{:if} (,|, then|then|) {effects:clause+joint} ({:otherwise}|)": only_if
    "{effects:clause+and} (,|) (but only|only|) {:if} ({:otherwise}|)": provided
    if {held:held} {:is} {bound:outcome} (,|, then|then) ({:raise}|{down:lower}) it by {n:value} ({:otherwise}|): change_it
  stop:
    (.|;|!) ((then|next|also|afterwards|after that|finally|in addition) (,|)|): words
  joint:
    (,|) (and|then|and then|but|and also) (,|): words
    ",": words
  and:
    (and|,|, and): words
  if:
    if {test:condition}: words
    unless {unless:condition}: words
    on {test:throw}: words
  otherwise:
    (.|,|;|) (otherwise|if not|else|or else) (,|) {otherwise:step+joint}: words

  # Who
  clause:
    (you|you must|you also|) {deed:deed}: "{deed}"
    "{who:somebody} (also|) {deeds:deed+joint, -s}": by_players
    "{who:whose} ship {deeds:deed+joint, -s}": by_players
    "{who:several} (each|both|all|also|must|) {deeds:deed+joint}": by_players
    "{who:somebody} (must|has to) {deeds:deed+joint}": by_players
    (make|force|have) {who:somebody} (to|) {deeds:deed+joint}: by_players
    "{:holding} (increases|goes up|rises|is increased) by {n:value}": gain
    "{:holding} (decreases|goes down|drops|falls|is decreased|is reduced) by {n:value} ({:floor}|)": lose
    "{:holding} is (reduced|decreased|lowered) to {n:value}": lower_to
    "{:holding} is doubled": double
    "{:holding} is halved {rounding:rounding}": halve
    "{who:anyone} {:is} dealt {n:amount} {what:damage}": gain
    "{:holding} (becomes (equal to|)|is set to|is reset to|is changed to) {n:value}": set_to
  somebody:
    (target|the target|a target|the targeted|the chosen|one target|another target) (other|) {:player}: target_player
    the target: target_player
    ((another|one other) {:player}|(an|one) opponent) (of your choice|): another_player
    (a|one) player of your choice: any_player
    (each|every) (other player|opponent) ({:filter}|): other_players
    (each|every) other opponent ({:filter}|): other_opponents
    (everyone|everybody) else ({:filter}|): other_players
    ((each|every) player|everyone|everybody) {:but you}: other_players
    each of (your opponents|the other players) ({:filter}|): other_players
    ((each|every) player|everyone|everybody) ({:filter}|) ({:you too}|): all_players
    (a|one) random (opponent|other player): random_opponent
    (the (player|{rivals:opponent}) {:filter}|whoever {:state}): some_players
    the next player: next_player
    (e|he|she|he or she|that {:player}): them
  a player:
    (a|any) player: any_player
  several:
    (all|all the|all of the|all your|all of your|your|the|) (other players|opponents) ({:filter}|): other_players
    (all|all the) players ({:filter}|) ({:you too}|): all_players
    both players: both_players
    all players {:but you}: other_players
    players {:filter}: all_players
    the (player or|) players {:filter}: some_players
    (both|) (you and {other:somebody}|{other:somebody} and you): you_and
    they: them
  anyone:
    "{who:somebody}": "{who}"
    (you|yourself): you
    "{who:several}": "{who}"
    (em|emself|them|themself|themselves|him|her|himself): them
  whose:
    your (own|): you
    "{who:somebody}'s": "{who}"
    "{who:several}'": "{who}"
    (eir|their|his|her|his or her) (own|): them
  whose alone:
    yours: you
    "{who:whose}": "{who}"
    (eirs|theirs|hers): them
  but you:
    (except|except for|but|other than|besides) (you|yourself): words
  you too:
    (, including (you|yourself) (,|)|(including (you|yourself))): words
  player:
    (player|opponent): words
  opponent:
    (opponent(s|)|other player(s|)): opponent
  filter:
    ((who|that) {:has}|with) {test:having}: words
    ((who|that) {:is}|) {test:being}: words
    whose {test:standing}: words
  has:
    (now|then|) (has|have|owns|own|controls|control): words
  is:
    (is|are|'re) (now|then|): words

  # What
  deed:
    "{deed:counted}": "{deed}"
    "{deed:counted} {:per}": for_each
    "{deed:counted} (,|) plus {bonus:amount} ({what:measure}|) {:per}": for_each
    "{:gain} {first:lot} {:and} {lots:lot+and}": gain_all
    "{:lose} {first:portion} {:and} {lots:portion+and}": lose_all
    "{:lose} {n:all} (of|) ({who:whose} (remaining|unspent|)|) {what:measure} and {also:measure}": lose_both
    "{:deal} {first:blow} {:and} {lots:next blow+and}": deal_all
    "{:raise} {first:step of} {:and} {lots:step of+and}": gain_all
    "{:lower} {first:step of} {:and} {lots:step of+and}": lose_all
    (change|set|reset){-s} {:holding} (to|equal to) {n:value}: set_to
    (change|set){-s} {:holding} (to|equal to) ({other:whose alone}|that of {other:anyone}): set_to_match
    (reset|clear){-s} {:holding}: set_to
    "{:lower} {:holding} to {n:value}": lower_to
    double{-s} {:holding}: double
    halve{-s} {:holding} {rounding:rounding}: halve
    "{:lower} {:holding} by half {n:half}": lose
    "{:swap} ({who:whose}|) {what:measure} with {other:anyone}": swap
    "{:swap} ({who:whose}|) {what:measure} ((with|and) ({other:whose}|)|for {other:whose}) {theirs:measure}": swap
    "{:swap} {:holding} (with|for) ({other:whose alone}|that of {other:anyone})": swap
    "{:swap} {what:measure}": swap
    roll{-s} {n:dice}: roll_for
    roll{-s} {n:dice} {:joint} add{-s} it to {:holding}: gain
    convert{-s} {:portion} (to|into) {to:resource}: convert
    (choose|pick|select){-s} ({who:somebody}|{who:a player}): choose_player
    draw{-s} (cards|) until {who:anyone} {:has} ({n:amount} card(s|)|{n:amount}) (in ({:own}|) hand|): draw_up_to
  counted:
    "{:gain} {:lot}": gain
    "{:gain} {n:amount} {what:supply} (for|) this turn": gain
    (regain|recover|restore){-s} {n:amount} {what:resource}: gain
    ((gain|get|take){-s} {n:amount}|{:raise} {who:whose alone} by {n:value}): gain_same
    ({:lose} {n:amount}|{:lower} {who:whose alone} by {n:value}): lose_same
    "{:deal} {n:amount} (to {:ship}|)": deal
    "{:lose} {:portion} ({:floor}|)": lose
    "{:raise} {:step of}": gain
    "{:lower} {:step of} ({:floor}|)": lose
    add{-s} {:lot} to ({who:anyone}|{who:whose} (total|pool|supply|reserve|ship)): gain
    add{-s} {n:value} to {:holding}: gain
    add{-s} to {who:whose} total (ep|) {:lot}: gain
    (remove|subtract|deduct){-s} (up to|) {:portion} (from {:ship}|) ({:floor}|): lose
    (remove|subtract|deduct){-s} {n:value} from {:holding}: lose
    (repair|heal|fix){-s} (up to|) {:share} {what:damage} ((from|on|to) {:ship}|): lose
    (repair|heal|fix){-s} half (of|) {who:whose} {what:damage} {n:half}: lose
    (repair|heal|fix|remove){-s} {what:damage} (from|on) {:ship} {:equal}: lose
    (repair|heal|fix){-s} ({what:damage} {:equal}|{:ship} (for|by|of) {n:amount} {what:damage}): lose
    "{:deal} {:blow}": deal
    "{:deal} {what:damage} to {:ship} {:equal}": deal
    (({:deal}|give{-s}) {who:anyone}|hit{-s} {who:anyone} for) {n:amount} {what:damage}: deal
    give{-s} {:blow}: deal
    pay{-s} ({to:anyone} {:sum}|{:sum} to {to:anyone}): pay_to
    gives ({to:anyone} {:sum}|{:sum} to {to:anyone}): hand_to
    give ({to:anyone} {:share} {what:money}|{:share} {what:money} to {to:anyone}): hand_to
    give{-s} ({to:anyone} {:own share} {what:measure}|{:own share} {what:measure} to {to:anyone}): hand_to
    (transfer|move|shift){-s} (up to|) {:portion} (from {who:anyone}|) to {to:anyone}: hand_to
    (steal|siphon){-s} (up to|) {:portion} (from {who:anyone}|): steal
    (take|collect){-s} (up to|) ({:share} {what:resource} from {who:anyone}|{:own share} {what:resource}): steal
    draw{-s} ({n:amount} (new|) card(s|)|{n}|(a number of|) cards {:equal}|as many cards as {n:count alone}) (from {own:own} deck|): draw_cards
  gain:
    (gain|get|take|receive|suffer|add|collect|earn|generate|produce){-s}: words
  lose:
    (lose|forfeit){-s}: words
  raise:
    (increase|raise|boost|advance){-s}: words
  lower:
    (decrease|reduce|lower){-s}: lower
  deal:
    (deal|do|inflict|cause){-s}: words
    (this|this card|it) (deals|does|inflicts): words
  swap:
    (swap|exchange|switch|trade){-s}: words
  floor:
    (,|) (to a minimum of|but not below) (0|zero): words
    ((to a|) minimum (of|) 0): words
  own:
    your: you
    (eir|their|his|her|his or her): them
  ship:
    ({who:anyone}|{who:whose} ship): words
  holding:
    "{who:whose} (own|current|total|unspent|remaining|) {what:measure} (total|)": words
    the {what:measure} of {who:anyone}: words
  held:
    "{:holding}": amount_held
  lot:
    "{n:amount} (point(s|) of|) {what:measure}": lot
    ((an amount of|a number of|) {what:measure} {:equal}|{n:value} in {what:measure}): lot
    as (much|many) {what:measure} as {n:count alone}: lot
  sum:
    ({:share} {what:resource}|{what:resource} {:equal}): words
  portion:
    "{:share} (point(s|) of|) {what:measure}": lot
    "{what:measure} {:equal}": lot
    half (of|) {:holding} {n:half}: lot
  blow:
    "{n:amount} (point(s|) of|) {what:damage} ((to|on) {:ship}|)": lot
    "{what:damage} {:equal} (to {:ship}|)": lot
  next blow:
    "{lot:blow}": "{lot}"
    "{n:amount} to {:ship}": lot
  step of:
    "{:holding} by ({n:value}|an amount {:equal})": lot

  # What a player has. A counter needs no mechanics, and any other resource has a function.
  measure:
    "{what:resource}": "{what}"
    "{what:damage}": "{what}"
  damage:
    damage: damage_of
  resource:
    "{what:supply}": "{what}"
    "{what:money}": "{what}"
  supply:
    "{kind:counter}": counter_of
  counter:
    "{:ap}": ap
  ap:
    (ap|action point(s|)): words
  money:
    Genechip(s|): genechips_of

  # How much
  amount:
    (+|) {n:term} (more|extra|additional|): "{n}"
    (an (extra|additional)|another) {n:term}: "{n}"
    (a|an|another|a single) (more|extra|additional|): one
    "{n:term} {sign:sign} {m:term}": total
  term:
    (twice|double) (that|as) (much|many): twice_that
    "{n}": "{n}"
    "{n:dice}": "{n}"
    (({times}|)x|{times} (times|*) x): x_times
    (that (much|many)|the same (amount|number) (of|)): that_much
  dice:
    ({count}|a {count}|)d{faces}: throw_dice
    ({count}|) (die|dice): throw_dice
    ({count}|a|an|) {faces}(-|)sided (die|dice): throw_dice
  sign:
    (+|plus): plus
    (-|minus): minus
  share:
    "{n:amount}": words
    "{n:all} (of|)": words
    "{:own share}": words
  own share:
    ({n:amount} (point(s|)|) of|{n:all} (of|)) {who:whose} (remaining|current|unspent|): words
  all:
    all (remaining|unspent|unused|): all_of_it
  half:
    "{rounding:rounding}": half_of_it
  rounding:
    (,|) (rounded|rounding|round) {way:way}: "{way}"
    ((rounded|rounding|round) {way:way}): "{way}"
  way:
    down: down
    up: up
  equal:
    equal to {n:value}: words
  value:
    "{n:quantity}": "{n}"
    "{n:quantity} {sign:sign} {m:quantity}": total
    (twice|double|{times} times) {n:figure}: product
    (half (of|) {n:quantity}|{n:quantity} (/|divided by) 2) {rounding:rounding}: half
    the difference between {n:quantity} and {m:quantity}: difference
    the difference between {:holding} and {other:whose alone}: gap
  quantity:
    "{n:term}": "{n}"
    "{n:figure}": "{n}"
  figure:
    "{:holding}": amount_held
    the (number|amount) of {n:count}: "{n}"
    (the|their) (result|roll|total|sum|number rolled|amount rolled|total rolled|result of the (roll|die)): rolled
    (the result of|(a|the) roll of) {n:dice} (roll|): "{n}"
    "{n:dice} roll": "{n}"
    that (amount|number): that_much
    the {what:measure} ({who:anyone}|) {fate:fate} (this way|): amount_done
  count alone:
    "{n:value}": "{n}"
    "{who:anyone} {:has} {things:things}": things_of
    "{who:anyone} {fate:card fate}": amount_done
  per:
    (for (each|every)|per) ({step}|) {each:count}: words
  count:
    (point(s|) of|) {what:measure} ({who:anyone} {:has} (left|)|on {:ship}): amount_held
    (point(s|) of|of) {:holding}: amount_held
    (unspent|unused|remaining) {what:resource} ({who:anyone} {:has}|): own_amount
    "{:sort} {:place}": cards_counted
    "{:sort} in {where:pile}": own_cards_counted
    ({rivals:opponent}|player(s|)) ({:filter}|): players_counted
    "{:done}": amount_done
  done:
    (card(s|) ({who:anyone}|) {fate:card fate}|(point(s|) of|) {what:measure} ({who:anyone}|) {fate:fate}) (this way|): words
  card fate:
    (drawn|drew): drawn
  fate:
    (lost|spent|paid|removed|repaired|healed|stolen): lost
    gained: gained
    dealt: dealt
  sort:
    card(s|): words
    "{named:card.name} (card(s|)|)": words
  place:
    (in|from) {who:whose} {where:pile}: words
    (that|) {who:anyone} {:has} in ({:own}|) {where:pile}: words
  pile:
    hand: in_hand
    deck: in_deck
    (discard pile|discard): in_discard

  # If
  condition:
    "{test:fact}": "{test}"
    "{first:fact} and {tests:fact+and}": all_hold
    "{first:fact} or {second:fact}": either_holds
  fact:
    "{who:anyone} {:state}": is_so
    (any (other {:player}|opponent)|at least one (other {:player}|opponent)) {:state}: any_other
    (no (other {:player}|opponent)|(nobody|no one) else) {:state}: no_other
    (no player|nobody|no one) {:state}: nobody
    "{who:anyone} (does not have|do not have|don't have|doesn't have|(do|does) not (own|control)) {test:having}": is_not
    "{who:anyone} {:is} not {test:being}": is_not
    "{n:value} ({:is} {bound:outcome}|{bound:verb bound})": compared
    "{who:whose} (current|total|) {test:rank}": is_so
    "{who:whose} {where:pile} (is|are) empty": is_empty
    (it is|it's|it comes up|it shows|you roll|you rolled|they roll|e rolls|it rolls) {test:throw}: "{test}"
    you do (so|): was_done
    (you|e|they) (do not|does not|don't|doesn't|cannot|can't): was_not_done
    (it is|it's) your turn: own_turn
    (it is not|it's not|it isn't) your turn: other_turn
  state:
    ({:has} {test:having}|{:is} {test:being}): words
  standing:
    "{things:things} {:is} {bound:outcome}": has_some
    "{test:rank}": "{test}"
  rank:
    "{things:things} {:is} ({than:than} than|{than:side}) {other:whose alone}": has_than
    "{things:things} {:is} (the|) {than:extreme}": has_most
  having:
    damage: damaged
    "{bound:some} {things:things}": has_some
    "{n:term} {things:things} or {than:than}": has_or
    "{than:than} {things:things} than ({other:anyone}|any (other player|opponent)) (does|do|has|have|)": has_than
    the {than:extreme} {things:things} (in the Battle|of (all players|any player)|): has_most
  being:
    (still|) in (the|this) Battle: still_playing
    (undamaged|not damaged): undamaged
    damaged: damaged
  things:
    (point(s|) of|unspent|unused|) {what:measure} (left|remaining|): amount_held
    "{:sort} in ({:own}|) {where:pile}": cards_counted
  bound:
    "{n:term} or {than:than}": up_to
    ({than:than} than|{than:side}) {n:value}: beyond
    (at least|no (less|fewer) than|greater than or equal to) {n:value}: at_least
    "{n} +": at_least
    (at most|no more than|less than or equal to) {n:value}: at_most
    (exactly|equal to|the same as) {n:value}: exactly
    (between {n} and {m}|{n} (-|to) {m}): between
  some:
    "{bound:bound}": "{bound}"
    (no|0|zero): exactly
    (a|an|any|some): at_least
  verb bound:
    exceeds {n:value}: beyond
    equals {n:value}: exactly
  outcome:
    (a|an|) {bound:bound}: "{bound}"
    (a|an|) {numbers:face+or}: among
    (an|) even (number|): even
    (an|) odd (number|): odd
  throw:
    (a roll of|a result of|) {bound:outcome}: roll_is
  face:
    "{n}": "{n}"
  or:
    (,|or|, or) (a|an|): words
  than:
    (more|greater|higher|above|over|better): more
    (less|fewer|lower|below|under): less
  side:
    (above|over): more
    (below|under): less
  extreme:
    (most|highest|greatest): more
    (least|lowest|fewest): less
mechanics: |
  # Each phrase is given the seat of its subject, and `this`: what is known of the card as it is read.

  EFFECTS = ("when", "effect", "usual", "first", "lots", "deed", "deeds", "effects", "otherwise")
  MENTIONS = EFFECTS + ("costs", "price", "cards", "who", "to", "other", "each", "test", "unless", "things", "n")

  def with_parts(effects, keys=MENTIONS):
      found = []
      for effect in effects:
          found.append(effect)
          for key, part in effect.items():
              if key in keys and (key != "n" or not str(part)[-1].isdigit()):
                  found += with_parts([part] if "phrase" in part else part, keys)
      return found

  def phrases_in(effects):
      return [part.phrase for part in with_parts(effects)]

  def unnamed(card):
      bare, parts = ("gain_same", "lose_same", "or_instead", "roll_for", "where_x"), with_parts(lines(catalogue("card")[card], "text"), EFFECTS)
      found = [one.get("what", one) for one in parts if "what" in one or ("n" in one and one.phrase not in bare)]
      return found[0] if found and all(["n" not in what and is_same(what, found[0]) for what in found]) else None

  def replaced(usual):
      return usual.deeds[0] if usual.phrase == "by_players" and len(usual.deeds) == 1 else usual

  def size(effect):
      return len(effect.get("deeds", [effect])) + len(effect.get("lots", ()))

  # Texts that are read, but that could mean two things. Each function gives what a part leaves unsaid, if anything.

  CHOSEN = ("target_player", "another_player", "any_player")
  RELATIVE = ("other_players", "other_opponents", "next_player", "random_opponent", "another_player")

  def doubt_who(part, earlier):
      words, others = part.text.lower(), [one.who for one in earlier if "who" in one and one.who.phrase != "you"]
      if part.phrase == "other_players" and ("other player" in words or "else" in words):
          watched = [one.when.who for one in earlier if "when" in one and one.when.get("who") in others]
          singled = [one for one in others if "test" in one or one.phrase not in ("other_players", "all_players")]
          return any([one != part for one in watched + singled]) and f'whom "{part.text}" leaves out'
      if part.phrase in ("any_other", "no_other", "players_counted") and ("other player" in words or "else" in words):
          return "test" in part and part.test.get("other", {"phrase": "you"}).phrase != "you" and f'whom "{part.text}" leaves out'
      if part.phrase in CHOSEN[1:] or (part.phrase == "target_player" and "other" in words):
          return any([one.phrase in CHOSEN for one in earlier]) and f'whether "{part.text}" is its one target'
      if part.phrase == "some_players" and words.startswith("the") and "players" not in words.split()[:4]:
          return part.test.phrase not in ("has_most", "in_the_lead", "in_last_place") and f'which one is "{part.text}"'
      if part.phrase == "by_players" and part.who.phrase != "you":
          if any([one.phrase in RELATIVE or ("rivals" in one and "test" in one) for one in with_parts(part.deeds)]):
              return f'from whose side the players in "{part.text}" are seen'
          return part.who.phrase == "you_and" and " your " in words and 'who is meant by "your"'
      if "each" in part and part.each.phrase in ("own_amount", "slots_counted") and "who" not in part.each:
          return part.phrase == "for_each" and (others or "who" in part.deed) and f'whose "{part.each.text}" it counts'
      if part.phrase in ("deal", "steal", "lose", "discard_chosen", "discard_at_random") and "who" not in part:
          before = [one.who.phrase for one in earlier if "who" in one and one.text.lower().split()[0] == words.split()[0]]
          plain = ("you", "them") + (CHOSEN if part.phrase in ("deal", "steal") else ())
          return before and before[-1] not in plain and f'on whom "{part.text}" falls'

  def doubt_scope(part, text):
      if part.phrase == "provided" and len(part.effects[0].get("deeds", ())) > 1:
          return 'how much its "if" covers'
      if part.phrase == "instead_if" and size(part.otherwise) > sum([size(one) for one in part.effects]):
          return 'how much its "instead" replaces'
      if part.phrase == "or_instead":
          deed = replaced(part.usual)
          several = any([key in deed for key in ("deeds", "unwanted", "kept")])
          if "n" not in deed or several or ("what" in part and not is_same(part.what, deed.get("what", deed))):
              return "what its second amount replaces"
      if "each" in part and any([one in ("throw_dice", "total", "random_opponent") for one in phrases_in(part.get("effects") or [part.deed])]):
          return f'what is repeated in "{part.text}"'
      row = part.get("effects", part.get("deeds", ()))
      for one, two in zip(row, row[1:]):
          if one.phrase in ("only_if", "provided") and "otherwise" in two and "otherwise" not in one:
              return 'whether its "otherwise" answers one "if" or both'
          if two.phrase == "for_each" and two.each.phrase != "amount_done" and "n" in one and f"{one.text} and {two.text}" in text:
              return 'how much its "for each" covers'

  def doubt_what(card, part, earlier):
      words = part.text.lower()
      if part.phrase in ("gain_same", "lose_same") and not unnamed(card):
          return f'of what in "{part.text}"'
      if part.phrase == "set_to" and "n" not in part and words.startswith("reset") and name_of(part.what) in ("ap", "genechips_of"):
          return f'to what in "{part.text}"'
      if part.phrase == "was_not_done" and "when" not in earlier[0]:
          return any([one.text.lower().startswith(("pay ", "spend ", "you pay ")) for one in earlier]) and "whether it may be played without paying"
      if part.get("cards", part).get("type", part).phrase == "is_action" and ("cards" in part or part.phrase == "in_play_counted"):
          return f'where to find "{part.text}"'
      if part.phrase == "only_if" and "that_much" in phrases_in(part.effects):
          return any([one in ("amount_held", "damaged") for one in phrases_in([part.get("test") or part.unless])]) and 'what is "that much"'
      if part.phrase == "roll_is" and min(part.bound.get("numbers", [7])) < 7:
          return any([one.get("count", 1) > 1 for one in earlier]) and f'whether "{part.text}" means one die or the total'
      if part.phrase == "amount_done" and part.fate.phrase == "scrapped":
          return any([one.phrase in ("scrap_this", "scrap_as_price", "return_cards") for one in earlier]) and "which cards count as scrapped"
      if "cards" in part and "who" not in part.cards and (words.startswith("destroy ") or "owner's" in words):
          return f'whose card it takes in "{part.text}"'

  def doubts(card):
      text = lines(catalogue("card")[card], "text")
      for together in [[line for line in text if line.phrase == "in_order"]] + [[line] for line in text if line.phrase != "in_order"]:
          parts, words = with_parts(together), " ".join([line.text for line in together])
          for at, part in enumerate(parts):
              doubt = doubt_who(part, parts[:at]) or doubt_scope(part, words) or doubt_what(card, part, parts[:at])
              if doubt:
                  return doubt

  # Every doubt needs one of these phrases or words. Only cards that have one are looked at, and only when they are used.
  RISKY = RELATIVE + (
      "unread", "any_player", "all_players", "some_players", "leaders", "you_and", "gain_same", "lose_same", "only_if", "provided",
      "or_instead", "instead_if", "for_each", "all_for_each", "scrap_cards", "return_cards", "in_play_counted", "players_counted",
  )
  SUSPECT = {
      name: True
      for phrase in RISKY + ("target_player", "set_to")
      for name in lines("card", "text", phrase)
      if phrase in RISKY or any([word in catalogue("card")[name].text.lower() for word in ("other", " from ", "reset")])
  }
  TRIGGERED = {name: True for name in lines("card", "text", "triggered_line")}

  def read_out(seat, card):
      this = {"owner": seat.player, "card": card.name, "slot": None, "done": []}
      for line in require_one_off(card):
          in_order(seat, this, line.effects)

  def require_one_off(card):
      text = lines(card, "text")
      require_clear(card.name)
      for line in text:
          if line.phrase != "in_order" and not is_on_playing(line):
              require_read(card.name)
              cannot_judge(f'"{line.text}" means nothing on a card that does not stay in play')
      return text

  def is_on_playing(line):
      return "when" in line and line.when.phrase == "when_played" and "slot" not in line and "only" not in line

  def require_read(card):
      for line in lines("card", "text", "unread").get(card, ()):
          perform(line)
      require_clear(card)

  def require_clear(card):
      doubt = card in SUSPECT and doubts(card)
      if doubt:
          cannot_judge(f"{card} does not say {doubt}")

  def in_order(seat, this, effects):
      for effect in effects:
          if seat.status == "playing":
              this.amount = None
              if effect.phrase not in ("only_if", "provided", "or_instead", "instead_if", "where_x"):
                  this.short = False  # or how far the effect falls short, for "if you do"
              perform(effect, seat, this)

  def only_if(seat, this, effects, test=None, unless=None, otherwise=()):
      short = this.get("short")
      if holds(seat, this, test) if test else not holds(seat, this, unless):
          in_order(seat, this, effects)
      else:
          this.short = True
          in_order(seat, this, otherwise)
      if (test or unless).phrase in ("was_done", "was_not_done"):
          this.short = short

  def instead_if(seat, this, effects, otherwise, test=None, unless=None):
      only_if(seat, this, effects, test, unless, [otherwise])

  # In "Each player ... if e has no damage", the test is made of each.
  def provided(seat, this, effects, test=None, unless=None, otherwise=()):
      asked, first = test or unless, effects[0]
      about = (asked.n if asked.phrase == "compared" else asked).get("who")
      if not (about and about.phrase == "them" and "who" in first and first.who.phrase not in ("you", "them")):
          return only_if(seat, this, effects, test, unless, otherwise)
      earlier, seats = this.get("them"), perform(first.who, seat, this)
      if earlier and [one.player for one in seats] != [earlier]:
          cannot_judge(f'{this.card} does not say who is meant by "{about.text}"')
      due = {one.player: effects if holds(seat, dict(this, them=one.player), asked) == bool(test) else otherwise for one in seats}

      def affect(one):
          for effect in due[one.player]:
              this.them = one.player
              in_order(seat, this, [dict(effect, who=about) if effect.get("who") == first.who else effect])

      one_by_one(seats, this, affect, "deeds" in first)

  def or_instead(seat, this, usual, n, what=None, test=None, unless=None):
      changed = dict(usual, deeds=[dict(replaced(usual), n=n)]) if "deeds" in usual else dict(usual, n=n)
      provided(seat, this, [changed], test, unless, [usual])

  def change_it(seat, this, held, bound, n, down=None, otherwise=()):
      change = {"phrase": "lose" if down else "gain", "n": n, "what": held.what, "who": held.who}
      only_if(seat, this, [change], {"phrase": "compared", "n": held, "bound": bound}, None, otherwise)

  def where_x(seat, this, effects, n):
      this.where = n  # worked out when it is first needed
      in_order(seat, this, effects)

  def recalled(this, key, words):
      if this.get(key) is None:
          cannot_judge(f'nothing on {this.card} says what is meant by "{words}"')
      return this[key]

  # Who: each gives a list of seats.

  def seats_beside(seat):
      battle = state.matches[seat.match]
      return [battle.seats[name] for name in still_in(battle)]

  def you(seat, this):
      return [seat if seat.player == this.owner else state.matches[seat.match].seats[this.owner]]

  def them(seat, this):
      if "them" not in this and this.card in lines("card", "text", "target_player"):
          return target_player(seat, this)  # as in "Target player draws a card if e has no damage"
      return [state.matches[seat.match].seats[recalled(this, "them", "that player")]]

  def target_player(seat, this):
      if "target" not in this:
          this.target = target_of(this.owner, seat.match).player
      this.them = this.target
      return [state.matches[seat.match].seats[this.target]]

  def target_of(owner, match):
      target, seats = field("target"), state.matches[match].seats
      require(target != owner, "the target must be another player")
      require(
          target in seats and seats[target].status == "playing",
          f"the target, {target}, is not in the Battle {match}",
      )
      return seats[target]

  # In an "if" this would mean any of them, and not a chosen one.
  def another_player(seat, this):
      if "testing" in this:
          cannot_judge(f"{this.card} does not say which other player it tests")
      return target_player(seat, this)

  def any_player(seat, this):
      if field("target") != this.owner:
          return another_player(seat, this)
      this.them = this.owner
      return you(seat, this)

  def both_players(seat, this):
      return seats_beside(seat) if len(seats_beside(seat)) == 2 else you_and(seat, this, {"phrase": "them"})

  def other_opponents(seat, this, test=None):
      return [one for one in other_players(seat, this, test) if one.player != recalled(this, "target", "other opponent")]

  def all_players(seat, this, test=None):
      return some_players(seat, this, test) if test else seats_beside(seat)

  def other_players(seat, this, test=None):
      return [one for one in all_players(seat, this, test) if one.player != this.owner]

  # "The player with the most", where a tie means all who share it.
  def some_players(seat, this, test, rivals=None):
      this.among = [one.player for one in seats_beside(seat) if not rivals or one.player != this.owner]
      names = list(this.among)
      found = [one for one in seats_beside(seat) if one.player in names and holds(one, this, test)]
      this.pop("among", None)
      this.found = [one.player for one in found]
      if "before" in this and "other" not in test:
          this.found = this.before.setdefault(f"{rivals}/{test}", this.found)
      return [state.matches[seat.match].seats[name] for name in this.found]

  def random_opponent(seat, this):
      this.them = pick([one.player for one in other_players(seat, this)])
      return them(seat, this)

  def next_player(seat, this):
      names = still_in(state.matches[seat.match])
      this.them = names[(names.index(this.owner) + 1) % len(names)]
      return them(seat, this)

  def you_and(seat, this, other):
      return you(seat, this) + [one for one in perform(other, seat, this) if one.player != this.owner]

  def choose_player(seat, this, who):
      this.them = only(perform(who, seat, this), this).player

  def is_tie(seats, this):
      return len(seats) > 1 and [one.player for one in seats] == this.get("found")

  def only(seats, this):
      if is_tie(seats, this):
          seats = [one for one in seats if one.player != this.owner]
          if len(seats) > 1:
              seats = target_player(seats[0], this)
              require(this.target in this.found, f"the target must be {' or '.join(this.found)}")
      if len(seats) != 1:
          cannot_judge(f"{this.card} needs one player here, and speaks of {len(seats)}")
      return seats[0]

  def by_players(seat, this, who, deeds):
      seats = perform(who, seat, this)
      if who.phrase == "you" or (len(deeds) == 1 and who.phrase == "target_player"):
          in_order(seats[0], this, deeds)
      else:
          one_by_one(seats, this, lambda one: [as_subject(one, this, deed) for deed in deeds], True)

  def as_subject(seat, this, deed):
      this.them = seat.player
      in_order(seat, this, [deed])

  # Meanwhile this.before keeps what was first counted, and this.throws the dice that they share.
  def one_by_one(seats, this, act, each_rolls=False):
      several, much = len(seats) > 1 and "before" not in this, this.get("much")
      if several:
          this.update({"before": {}, "throws": None if each_rolls else {}, "group": [one.player for one in seats]})
      for one in seats:
          if one.status == "playing":
              if len(seats) > 1 or one.player != this.owner:
                  this.them = one.player
              this.much = much
              act(one)
      if several:
          del this.before
          this.update({"throws": None, "group": None, "them": None, "much": None, "rolled": None, "short": None})

  def to_each(seat, this, who, act):
      if who and who.phrase != "you":
          one_by_one(perform(who, seat, this), this, act)
      else:
          act(you(seat, this)[0] if who else seat)

  # What. A resource's function gives what a player has, after changing it by the amount given.

  def counter_of(seat, change, kind):
      held = seat.get(kind.phrase, 0)
      if change:
          say(f"{seat.player}'s {kind.phrase}: {held} → {max(held + change, 0)}")
          held = max(held + change, 0)
          seat[kind.phrase] = held
      return held

  def damage_of(seat, change):
      if change > 0:
          gain_damage(seat, change)
      elif change:
          set_damage(seat, seat.damage + change)
      return seat.damage

  def genechips_of(seat, change):
      player = state.players[seat.player]
      if change:
          spend(seat.player, min(-change, player.genechips))
      return player.genechips

  def name_of(what):
      return what.get("kind", what).phrase

  def is_same(what, other):
      return name_of(what) == name_of(other)

  # this.done lists what the card has done so far, for "each card discarded" or "the ep lost".
  def note_done(seat, this, name, change):
      this.setdefault("done", []).append((seat.player, name, change))
      if this.get("amount") == "stated" and this.get("open"):
          this.much = None  # "that much" could be either
      elif this.get("amount") != "that much":
          this.much = abs(change)
          this.open = this.get("amount") != "stated"
      return change

  def alter(seat, this, what, change):
      note_done(seat, this, name_of(what), change)
      if change and seat.status == "playing":
          perform(what, seat, change)
          if TRIGGERED:
              emit("happening", seat, "gain" if change > 0 else "lose", abs(change), what)

  def how_many(seat, this, n):
      this.amount = None
      this.short = False
      base = perform(n, seat, this)
      if "each" in this:
          times = perform(this.each, seat, this) // this.step
          return base * times if this.bonus is None else base + this.bonus * times
      if base == n or n.phrase == "one":
          this.amount = "stated"
      return base

  # As much of a whole as a text asks for. A price must be paid in full.
  def part_of(seat, this, n, whole, words):
      this.whole = whole
      asked = how_many(seat, this, n)
      require(asked <= whole or "paying" not in this, f"{seat.player} needs {asked} {words}, and has {whole}")
      this.short = asked > whole and ("partly" if whole else True)
      return min(asked, whole)

  def for_each(seat, this, deed, each, step=1, bonus=None, what=None):
      if what and not ("what" in deed and is_same(what, deed.what)):
          cannot_judge(f"{this.card} adds {what.text} to something else")
      this.update({"each": each, "step": max(step, 1), "bonus": bonus and perform(bonus, seat, this)})
      perform(deed, seat, this)
      del this.each

  def all_for_each(seat, this, effects, each, step=1, first=None):
      in_order(seat, this, [first] if first else ())
      several = len(effects) > 1 or len(effects[0].get("deeds", ())) > 1
      for_each(seat, this, {"phrase": "in_order", "effects": effects}, perform(each, seat, this) if several else each, step)

  def gain(seat, this, n, what, who=None):
      if not who or (who.phrase == "you" and seat.player == this.owner):
          alter(seat, this, what, how_many(seat, this, n))
      else:
          to_each(seat, this, who, lambda one: gain(one, this, n, what))

  def lose(seat, this, n, what, who=None):
      if who:
          to_each(seat, this, who, lambda one: lose(one, this, n, what))
      else:
          alter(seat, this, what, -part_of(seat, this, n, perform(what, seat, 0), what.text))

  def deal(seat, this, n, what={"phrase": "damage_of", "text": "Damage"}, who=None):
      if not who and this.get("them") in (None, seat.player):
          target_player(seat, this)
      gain(seat if who else them(seat, this)[0], this, n, what, who)

  def gain_same(seat, this, n, who=None):
      gain(seat, this, n, unnamed(this.card), who)

  def lose_same(seat, this, n, who=None):
      lose(seat, this, n, unnamed(this.card), who)

  def convert(seat, this, n, what, to, who=None):
      to_each(seat, this, who, lambda one: [lose(one, this, n, what), alter(one, this, to, -this.done[-1][2])])

  def gain_all(seat, this, first, lots):
      for lot in [first] + list(lots):
          gain(seat, this, lot.n, lot.what, lot.get("who"))

  def deal_all(seat, this, first, lots):
      for lot in [first] + list(lots):
          deal(seat, this, lot.n, first.what, lot.get("who"))

  def lose_all(seat, this, first, lots):
      for lot in [first] + list(lots):
          lose(seat, this, lot.n, lot.what, lot.get("who"))

  def lose_both(seat, this, n, what, also, who=None):
      lose(seat, this, n, what, who)
      lose(seat, this, n, also, who)

  def put_at(seat, this, what, amount):
      alter(seat, this, what, max(amount, 0) - perform(what, seat, 0))
      emit("set", seat, what.phrase)

  def set_to(seat, this, who, what, n=0):
      to_each(seat, this, who, lambda one: put_at(one, this, what, perform(n, one, this)))

  def set_to_match(seat, this, who, what, other):
      set_to(seat, this, who, what, perform(what, only(perform(other, seat, this), this), 0))

  def lower_to(seat, this, who, what, n):
      to_each(seat, this, who, lambda one: put_at(one, this, what, min(perform(n, one, this), perform(what, one, 0))))

  def double(seat, this, who, what):
      to_each(seat, this, who, lambda one: alter(one, this, what, perform(what, one, 0)))

  def halve(seat, this, who, what, rounding):
      lost = {"phrase": "down" if rounding.phrase == "up" else "up"}
      lose(seat, this, {"phrase": "half_of_it", "rounding": lost}, what, who)

  def swap(seat, this, what, who=None, other=None, theirs=None):
      one = only(perform(who, seat, this), this) if who else seat
      if other or theirs:
          two = only(perform(other, seat, this), this) if other else one
      elif len(this.get("group") or ()) != 2:
          cannot_judge(f"{this.card} does not say which two players swap")
      elif seat.player == this.group[0]:
          two = state.matches[seat.match].seats[this.group[1]]
      else:
          return  # the first of the two has done it
      first, second = perform(what, one, 0), perform(theirs or what, two, 0)
      put_at(one, this, what, second)
      put_at(two, this, theirs or what, first)

  def move_between(giver, taker, this, n, what):
      if giver.player != taker.player:
          amount = max(part_of(giver, this, n, perform(what, giver, 0), what.text), 0)
          alter(giver, this, what, -amount)
          alter(taker, this, what, amount)

  def hand_to(seat, this, n, what, to, who=None):
      to_each(seat, this, who, lambda one: to_each(one, this, to, lambda two: move_between(one, two, this, n, what)))

  def pay_to(seat, this, n, what, to, who=None):
      in_full = seat.player == this.owner and not any([key in this for key in ("paying", "event", "before")])
      if in_full:
          this.paying = True
      hand_to(seat, this, n, what, to, who)
      if in_full:
          del this.paying

  def steal(seat, this, n, what, who=None):
      victims = perform(who, seat, this) if who else target_player(seat, this)
      one_by_one(victims, this, lambda one: move_between(one, seat, this, n, what))

  def draw_cards(seat, this, n, own=None):
      require_own(seat, this, own)
      due = how_many(seat, this, n)
      drawn = note_done(seat, this, "drawn", len(draw(seat, due)))
      this.short = drawn < due and ("partly" if drawn else True)

  def require_own(seat, this, own):
      if own and perform(own, seat, this)[0].player != seat.player:
          cannot_judge(f"no rule says how {this.card} uses another player's deck")

  def draw_up_to(seat, this, who, n):
      draw_cards(seat, this, perform(n, seat, this) - len(in_hand(only(perform(who, seat, this), this))))

  def roll_for(seat, this, n):
      this.rolled = perform(n, seat, this)
      this.update({"much": this.rolled, "open": True})

  # How much

  def one(seat, this):
      return 1

  def x_times(seat, this, times=1):
      if "where" in this:
          this.x = perform(this.pop("where"), you(seat, this)[0], dict(this, them=None) if this.get("group") else this)
      if "x" not in this and "paying" in this:
          this.x = field("x")
      return times * recalled(this, "x", "x")

  def that_much(seat, this):
      this.amount = "that much"
      return recalled(this, "much", "that much")

  # One of several players counts eir own part, and anyone else counts it all.
  def amount_done(seat, this, fate, what=None, who=None):
      counts, sign = {}, -1 if fate.phrase == "lost" else 1
      for player, name, change in this.get("done", ()):
          if name == (name_of(what) if what else fate.phrase) and sign * change >= 0:
              counts[player] = counts.get(player, 0) + sign * change
      if not counts:
          cannot_judge(f'nothing on {this.card} says what is meant by "{fate.text}"')
      if who and fate.text.lower() in ("lost", "gained", "spent", "drew", "discarded"):
          return sum([counts.get(one.player, 0) for one in perform(who, seat, this)])
      own = "before" in this and seat.player in counts
      if len(counts) > 1 and (seat.player == this.group[0] if own else (who or fate.phrase == "dealt") and this.owner in counts):
          cannot_judge(f'{this.card} does not say whose part is meant by "{fate.text}"')
      return counts[seat.player] if own else sum(counts.values())

  def twice_that(seat, this):
      return 2 * that_much(seat, this)

  def rolled(seat, this):
      return recalled(this, "rolled", "the result")

  def throw_dice(seat, this, count=1, faces=6):
      shared, name = this.get("throws"), f"{count}d{faces}"
      if shared and name in shared:
          return shared[name]
      result = sum([roll(faces) for die in range(count)])
      say(f"{this.card} rolls {name}: {result}")
      if shared is not None:
          shared[name] = result
      return result

  def total(seat, this, n, sign, m):
      first, second = perform(n, seat, this), perform(m, seat, this)
      return first + second if sign.phrase == "plus" else max(first - second, 0)

  def product(seat, this, n, times=2):
      return times * perform(n, seat, this)

  def difference(seat, this, n, m):
      return abs(perform(n, seat, this) - perform(m, seat, this))

  def gap(seat, this, what, who, other):
      return abs(amount_held(seat, this, what, who) - amount_held(seat, this, what, other))

  def halved(n, rounding):
      return (n + 1) // 2 if rounding.phrase == "up" else n // 2

  def half(seat, this, n, rounding):
      return halved(perform(n, seat, this), rounding)

  def all_of_it(seat, this):
      return this.whole

  def half_of_it(seat, this, rounding):
      return halved(this.whole, rounding)

  def counted(seat, this, who, words, count):
      found, seats = 0, perform(who, seat, this) if who else [seat]
      if len(seats) > 1 and ("testing" in this or is_tie(seats, this)):
          seats = seats[:1] if all([count(one) == count(seats[0]) for one in seats]) else [only(seats, this)]
      for one in seats:
          now = count(one)
          first = this.before.setdefault(f"{one.player}/{words}", now) if "before" in this else now
          found += now if one.player == seat.player else first
      return found

  def amount_held(seat, this, what, who=None):
      return counted(seat, this, who, what.text, lambda one: perform(what, one, 0))

  def own_amount(seat, this, what, who={"phrase": "you"}):
      return amount_held(seat, this, what, who)

  def cards_counted(seat, this, where, who=None, named=None, type=None, other=None):
      sort = {"named": named, "type": type, "other": other}
      words = f"{where.text}/{named}/{type and type.text}"
      return counted(seat, this, who, words, lambda one: len(cards_of_sort(one, this, perform(where, one), sort)))

  def own_cards_counted(seat, this, where, named=None, type=None, other=None):
      if seat.player != this.owner:
          cannot_judge(f"{this.card} does not say whose {where.text} it means")
      return cards_counted(seat, this, where, None, named, type, other)

  # A place gives a list of (place, card).

  def cards_of_sort(seat, this, cards, sort):
      found = [
          (place, card)
          for place, card in cards
          if sort.get("named") in (None, card) and (not sort.get("type") or perform(sort.type, card))
      ]
      if sort.get("other") and seat.player == this.owner and (this.slot, this.card) in found:
          if not this.get("gone"):
              found.remove((this.slot, this.card))
      return found

  def spread(seat, pile):
      return [(pile, card) for card, copies in seat[pile].items() for each in range(copies)]

  def in_hand(seat):
      return spread(seat, "hand")

  def in_deck(seat):
      return spread(seat, "deck")

  def in_discard(seat):
      return spread(seat, "discard")

  def things_of(seat, this, who, things):
      return perform(things, only(perform(who, seat, this), this), this)

  def players_counted(seat, this, rivals=None, test=None):
      def count(known):
          return len(other_players(seat, known, test) if rivals else all_players(seat, known, test))

      if not (test and seat.player in (this.get("group") or ())):
          return count(this)
      key = f"{rivals and rivals.text}/{test.text}"
      if key not in this.before:
          this.before[key] = {name: count(dict(this, them=name, before={})) for name in this.group}
      return this.before[key][seat.player]

  # If

  def holds(seat, this, test):
      if "testing" in this:
          return perform(test, seat, this)
      this.testing = True
      found = perform(test, seat, this)
      del this.testing
      return found

  def all_hold(seat, this, first, tests):
      return all([perform(test, seat, this) for test in [first] + list(tests)])

  def either_holds(seat, this, first, second):
      return any([perform(first, seat, this), perform(second, seat, this)])

  def is_so(seat, this, who, test):
      if who.phrase == "another_player":
          return any_other(seat, this, test)
      return all([perform(test, one, this) for one in perform(who, seat, this)])

  def is_not(seat, this, who, test):
      return not any([perform(test, one, this) for one in perform(who, seat, this)])

  def any_other(seat, this, test):
      return bool(other_players(seat, this, test))

  def no_other(seat, this, test):
      return not other_players(seat, this, test)

  def nobody(seat, this, test):
      return not all_players(seat, this, test)

  def compared(seat, this, bound, n):
      return perform(bound, seat, this, perform(n, seat, this))

  def roll_is(seat, this, bound):
      return compared(seat, this, bound, rolled(seat, this))

  def was_done(seat, this):
      if this.get("short") is None and "group" in this:
          cannot_judge(f"{this.card} does not say which of several players it asks about")
      if this.get("short") == "partly":
          cannot_judge(f"{this.card} does not say what happens when only a part can be done")
      return not this.get("short")

  def was_not_done(seat, this):
      return not was_done(seat, this)

  def is_empty(seat, this, who, where):
      return not cards_counted(seat, this, where, who)

  def own_turn(seat, this):
      return state.matches[seat.match].turn == this.owner

  def other_turn(seat, this):
      return not own_turn(seat, this)

  def still_playing(seat, this):
      return True

  def damaged(seat, this):
      return seat.damage > 0

  def undamaged(seat, this):
      return seat.damage == 0

  def has_some(seat, this, bound, things):
      return perform(bound, seat, this, perform(things, seat, this))

  def has_or(seat, this, n, things, than):
      return up_to(seat, this, perform(things, seat, this), n, than)

  def has_than(seat, this, than, things, other=None):
      rivals = perform(other, seat, this) if other else [one for one in seats_beside(seat) if one.player != seat.player]
      return outdoes(seat, rivals, than, lambda one: perform(things, one, this))

  def has_most(seat, this, than, things):
      return stands_out(seat, this, than, lambda one: perform(things, one, this))

  def outdoes(seat, rivals, than, count):
      return all([perform(than, count(seat), count(one)) for one in rivals])

  def stands_out(seat, this, than, count):
      rivals = [one for one in seats_beside(seat) if one.player != seat.player]
      if "among" in this:
          return not any([perform(than, count(one), count(seat)) for one in rivals if one.player in this.among])
      return outdoes(seat, rivals, than, count)

  # A bound says whether a number is within it.

  def more(first, second):
      return first > second

  def less(first, second):
      return first < second

  def beyond(seat, this, number, n, than={"phrase": "more"}):
      return perform(than, number, perform(n, seat, this))

  def up_to(seat, this, number, n, than):
      return not perform(than, perform(n, seat, this), number)

  def at_least(seat, this, number, n=1):
      return number >= perform(n, seat, this)

  def at_most(seat, this, number, n):
      return number <= perform(n, seat, this)

  def exactly(seat, this, number, n=0):
      return number == perform(n, seat, this)

  def between(seat, this, number, n, m):
      return n <= number <= m

  def among(seat, this, number, numbers):
      return number in numbers

  def even(seat, this, number):
      return number % 2 == 0

  def odd(seat, this, number):
      return number % 2 == 1

  # A word that refers back, and the phrases of which the card must hold one.
  REFERRING = {
      "x_times": ("x", ("pay_x", "as_price", "in_return", "spend_on", "discard_any", "where_x")),
      "rolled": ("the result", ("roll_for",)),
      "roll_is": ("the roll", ("roll_for",)),
      "other_opponents": ("other opponent", CHOSEN),
      "return_it": ("it", ("when_scrapped", "when_gone")),
      "them": (
          "that player",
          (
              "target_player", "another_player", "all_players", "other_players", "some_players", "random_opponent",
              "next_player", "choose_player", "deal", "steal",
          ),
      ),
  }

  @on("check")
  def check_references(kind, name):
      for phrase, meaning in REFERRING.items() if kind == "card" else ():
          if name in lines("card", "text", phrase):
              require(
                  any([name in lines("card", "text", source) for source in meaning[1]]),
                  f'nothing on it says what is meant by "{meaning[0]}"',
              )
      if kind == "card":
          require_clear(name)

  @choices("target")
  def possible_targets(by, move):
      names = still_in(state.matches[move.match])  # another player's card may be set off
      return [name for name in names if name != by or TRIGGERED or lines("card", "text", "any_player")]

  # For examples: carry out a text as if it were on a card of this player's.
  def try_text(text, match, owner):
      this = {"owner": owner, "card": "the example", "slot": None}
      perform(parse("card.text", text), seat_in(match, owner), this)
examples:
  - name: each effect of a text happens
    from: a match begins
    given:
      - state.matches.m1.seats.Ada.damage = 5
      - try_text("decrease your damage by 2, then decrease your damage by 1", "m1", "Ada")
    then: state.matches.m1.seats.Ada.damage == 2
  - name: a verb keeps the subject that it agrees with
    from: a match begins
    given:
      - try_text("Each other player takes 1 damage and gains 2 ap, then gain 3 ap.", "m1", "Ada")
    then:
      - state.matches.m1.seats.Bram.ap == 2
      - state.matches.m1.seats.Ada.ap == 3
