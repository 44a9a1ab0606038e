format: 1
id: p88
title: Cards aren't really dangerous, silly!
author: EugeneMeidinger
revision: 3
status: adopted
submitted: 2005-05-14T09:00:00Z
decided: 2005-05-30T00:00:00Z
comments:
  - >-
    After Proposal 88/3 of B Nomic, by EugeneMeidinger. The steps, names, numbers, headings and
    card formulas are the author's, slips included. The sentences are this project's own, and so
    are the dates, rulings and mechanics.
steps:
  - replace: {rule: cards/1-3, sentence: first}
    with: A player either is or is not a Card Player, and at first is not.
    confirm: true

  - replace: {rule: cards/2-1, paragraph: {defining: Rarity, through: {defining: Type}}}
    with: |
      Rarity - A whole number between 0 and 5, inclusive.

      Type - There are three types of card: Upgrades, Frieght and Actions.

      Subtype - An Upgrade's Subtype lists the slots that it fits, and an Action's says when it may be played. That of Frieght is a mere label, since frieght always goes in a cargo slot.
    rulings:
      - '"Frieght" and "Freight" are the same type.'
      - Rarity 0 is common, 1 somewhat common and 2 uncommon.
    reads:
      - between {least_rarity} and {greatest_rarity}
      - in (a|an|the) {freight_slot:word} slot
    phrases:
      sort:
        "({other:other}|) {type:type}": words
        "{other:other} card(s|)": words
      other:
        other: other
      type:
        Upgrade(s|) (card(s|)|): is_upgrade
        (piece(s|) of|) (Freight|Frieght) (card(s|)|): is_freight
        Action(s|) (card(s|)|): is_action
    mechanics: |
      RARITIES = ("common", "somewhat common", "uncommon")
      CARDS = catalogue("card")
      TYPES = {name: card.get("type", "").lower().replace("frieght", "freight") for name, card in CARDS.items()}
      SUBTYPES = {name: card.get("subtype", "").lower().replace(",", " ").split() for name, card in CARDS.items()}

      def card_named(name):
          return CARDS[name]

      def action_points(card):
          if not card.get("action_points", "").isdigit():
              cannot_judge(f"the Action Points of {card.name} are not a whole number")
          return int(card.action_points)

      def rarity_name(card):
          rarity = int(card.rarity) if card.get("rarity", "").isdigit() else None
          if rarity is None or not least_rarity <= rarity <= greatest_rarity:
              cannot_judge(f"the Rarity of {card.name} is not {least_rarity} to {greatest_rarity}")
          return RARITIES[rarity] if rarity < len(RARITIES) else None

      def type_of(card):
          kind = TYPES[card.name]
          if kind not in ("upgrade", "freight", "action"):
              cannot_judge(f"{card.name} is not an Upgrade, Freight or an Action")
          return kind

      def slots_for(card):
          if TYPES[card.name] == "upgrade" or type_of(card) == "action":
              return SUBTYPES[card.name]
          return [freight_slot.lower()]

      def is_upgrade(name):
          return type_of(card_named(name)) == "upgrade"

      def is_freight(name):
          return type_of(card_named(name)) == "freight"

      def is_action(name):
          return type_of(card_named(name)) == "action"

      @on("check")
      def check_properties(kind, name):
          if kind == "card":
              action_points(card_named(name))

      @on("check")
      def check_rarity(kind, name):
          if kind == "card":
              rarity_name(card_named(name))

      @on("check")
      def check_type(kind, name):
          if kind == "card":
              type_of(card_named(name))

  - insert: {rule: cards/2-1, after: {defining: Rarity}}
    text: Appearance - What the card depicts, as a picture or in words.
    unless: {adopted: p87}
    confirm: true

  - enact: {section: cards/2, title: Trading}
    text: |
      A Card Player may swap cards with another.
    rulings:
      - A trade needs two different Card Players and at least one card. The keeper records it once both have agreed.
      - It moves only copies that are in no deck, and that each side held beforehand.
    mechanics: |
      @action("trade")
      def trade(by, with_: key("players"), give: {entry("card"): count}, take: {entry("card"): count}):
          one, other = card_player(by), card_player(with_)
          require(with_ != by, "a trade needs two different Card Players")
          require(give or take, "a trade needs at least one card")
          require_spare(by, give)
          require_spare(with_, take)
          hand_over(give, one, other)
          hand_over(take, other, one)
          say(f"{by} gives {with_} {listed(give)}, for {listed(take)}")

      def hand_over(cards, giver, taker):
          for card, copies in cards.items():
              add_copies(giver.library, card, -copies)
              add_copies(taker.library, card, copies)
    examples:
      - name: a trade moves cards
        from: two Card Players
        given:
          - 'state.players.Ada.library = {"Basic Laser": 2}'
        when: {by: Ada, do: trade, with: Bram, give: {Basic Laser: 1}}
        then: 'state.players.Ada.library == state.players.Bram.library == {"Basic Laser": 1}'
      - name: a trade needs a card
        from: two Card Players
        when: {by: Ada, do: trade, with: Bram}
        verdict: illegal

  - insert: {rule: cards/3-1}
    as: sentence
    text: No deck may be in more than one race at a time.
    rulings:
      - Decks are named per player. A deck is in a Race only while its player is, and is free again once e has left.
    phrases:
      action:
        I build (a|the|my) deck (called|named|) {deck:text} (with|from|out of) {cards:list}: build-deck
    mechanics: |
      @on("join")
      def start_without_decks(name, player):
          player.decks = {}

      @action("build-deck")
      def build_deck(by, deck, cards: {entry("card"): count}):
          builder = card_player(by)
          require_free(by, deck)
          builder.decks.pop(deck, None)
          require_spare(by, cards)
          emit("check-deck", by, cards)
          builder.decks[deck] = cards
          say(f"{by} builds {deck}, of {sum(cards.values())} cards")

      @on("use-deck")
      def require_free(name, deck):
          for match, used in state.players[name].playing.items():
              require(used != deck, f"{name}'s deck {deck} is in the Race {match}")

      def require_spare(name, cards):
          library, decks = state.players[name].library, state.players[name].decks.values()
          for card, copies in cards.items():
              spare = library.get(card, 0)
              require(copies <= spare, f"{name} needs {copies} {card}, and owns {spare}")
              for deck in decks:
                  spare -= deck.get(card, 0)
              require(copies <= spare, f"{name} needs {copies} {card}, and has {spare} in no deck")
    examples:
      - name: no copy is in two decks
        from: two decks
        when: {by: Ada, do: build-deck, deck: second, cards: =state.players.Ada.library}
        verdict: illegal
      - name: a deck in a match is not rebuilt
        from: a match begins
        when: {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
        verdict: illegal

  - replace: {rule: cards/3-2}
    with: |
      The size of a deck is between 20 and 60 cards, inclusive. It holds no more than three of the same card, except for common and somewhat common cards. Whoever has the title of duel master may put up to 5 copies of the same uncommon card in eir decks.
    rulings:
      - A deck is checked when it is built, and again when a Race begins.
      - The Duel Master's limit is for each deck.
    reads:
      - between {fewest_cards} and {most_cards} cards
      - "{most_copies} of the same card"
      - except for {unlimited_rarities:list} cards
      - title of {favoured_title:text} may
      - up to {favoured_copies} copies of the same {favoured_rarities:list} card
    mechanics: |
      @on("review")
      def review_decks():
          for name, player in state.players.items():
              for deck, cards in player.decks.items():
                  holding(f"{name}'s deck {deck}", check_deck, name, cards)

      @on("check-deck")
      def check_deck(name, cards):
          size = sum(cards.values())
          require(
              fewest_cards <= size <= most_cards,
              f"a deck holds {fewest_cards} to {most_cards} cards, and {name}'s has {size}",
          )
          for card, copies in cards.items():
              if copies > most_copies and not has_rarity(card, UNLIMITED):
                  limit = most_copies
                  if holds_title(name, favoured_title) and has_rarity(card, FAVOURED):
                      limit = max(limit, favoured_copies)
                  require(copies <= limit, f"{name} may have {limit} {card}, not {copies}")

      UNLIMITED = {rarity.lower(): rarity for rarity in unlimited_rarities}
      FAVOURED = {rarity.lower(): rarity for rarity in favoured_rarities}

      def has_rarity(card, rarities):
          for rarity in rarities:
              if rarity not in RARITIES:
                  cannot_judge(f'no ruling says which Rarity is "{rarities[rarity]}"')
          return rarity_name(CARDS[card]) in rarities

      # For the decks that `simulate` draws.
      def deck_limits():
          copies = {
              card: most_cards if has_rarity(card, UNLIMITED) else most_copies
              for card in catalogue("card")
          }
          return {"size": fewest_cards, "copies": copies}
    examples:
      - name: two decks
        from: two Card Players
        given:
          - 'state.players.Ada.library = {"Basic Engine": fewest_cards}'
          - state.players.Bram.library = state.players.Ada.library
          - {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
        when: {by: Bram, do: build-deck, deck: first, cards: =state.players.Bram.library}
      - name: one card too few
        from: two decks
        when: {by: Ada, do: build-deck, deck: first, cards: '={"Basic Engine": fewest_cards - 1}'}
        verdict: illegal
      - name: one rare copy too many
        from: two decks
        given:
          - state.players.Ada.library["Reverse Engine"] = most_copies + 1
        when: {by: Ada, do: build-deck, deck: first, cards: =state.players.Ada.library}
        verdict: illegal

  - enact: {section: cards/6, title: Starter decks}
    text: |
      A Starter Deck is a game object, which anyone who is Playing Cards may buy for 15 Genechips. The buyer names a set and one of its Starter Decks. Eir library then gains 60 predetermined cards of that set: those that the Starter Deck's description lists.
    rulings:
      - A Starter Deck only adds cards to the library; it builds no deck.
      - Its description is its Cards property, such as "40 Basic Engine, 20 Basic Laser". That decides what the buyer gets, even if it comes to another number of cards.
    reads:
      - for {starter_price} Genechips
      - "{starter_size} predetermined"
    phrases:
      action:
        I buy (the|a) starter deck {deck:text} of {set:text}: buy-starter
    mechanics: |
      @action("buy-starter")
      def buy_starter(by, set: entry("set"), deck: entry("starter deck")):
          buyer, starter = card_player(by), catalogue("starter deck").get(deck)
          require(starter and set_of(starter) == set, f"{set} has no Starter Deck called {deck}")
          spend(by, starter_price)
          cards = cards_listed(starter)
          for card, copies in cards.items():
              add_copies(buyer.library, card, copies)
          say(f"{by} buys the Starter Deck {deck}: {listed(cards)}")

      def cards_listed(starter):
          cards, description = {}, starter.get("cards", "")
          for item in description.split("," if "," in description else "\n"):
              copies, space, card = " ".join(item.split()).partition(" ")
              if not copies.isdigit() or card not in catalogue("card"):
                  cannot_judge(f'{starter.name} lists "{item.strip()}", which is not COUNT CARD')
              add_copies(cards, card, int(copies))
          return cards

      @on("check")
      def check_starter(kind, name):
          if kind == "starter deck":
              cards_listed(catalogue(kind)[name])
    examples:
      - name: only a Starter Deck that exists is sold
        from: two Card Players
        when: {by: Ada, do: buy-starter, set: Gamma Edition, deck: No Such Deck}
        verdict: illegal
      - name: every Starter Deck lists the stated number of cards
        then: all(sum(cards_listed(deck).values()) == starter_size for deck in catalogue("starter deck").values())

  - insert: {rule: cards/7-1}
    as: paragraph
    text: No new Battle may begin among players who are already in a Battle with the same members.
    rulings:
      - The keeper records the beginning of a Race once everyone in it has agreed.
      - '"The same members" means that the new players are exactly those still in one unfinished Race, in any order.'
    reads:
      - "{fewest_players} or more Card Players"
    mechanics: |
      @action("begin")
      def begin(by, match, players: [key("players")], decks: [text]):
          require(match not in state.matches, f"there is already a Race called {match}")
          require(len(players) >= fewest_players, f"a Race needs {fewest_players} or more players")
          require(by in players, f"{by} announces the Race, and so must be in it")
          require(len(decks) == len(players), "each player needs one deck")
          for other in state.players[by].playing:
              members = sorted(still_in(state.matches[other]))
              require(members != sorted(players), f"the Race {other} has the same members")
          for name, deck in zip(players, decks):
              require(players.count(name) == 1, f"{name} is named twice")
              require(deck in card_player(name).decks, f"{name} has no deck called {deck}")
              emit("use-deck", name, deck)
              emit("check-deck", name, state.players[name].decks[deck])
          open_match(match, players, decks)

      def seat_in(match, name):
          if match not in state.players[name].playing:
              require(match in state.matches, f"there is no Race called {match}")
              require(not state.matches[match].over, f"the Race {match} is over")
              require(False, f"{name} is not in the Race {match}")
          return state.matches[match].seats[name]
    examples:
      - name: a match begins
        from: two decks
        when: {by: Ada, do: begin, match: m1, players: [Ada, Bram], decks: [first, first]}
      - name: nobody plays alone
        from: two decks
        when: {by: Ada, do: begin, match: m1, players: [Ada], decks: [first]}
        verdict: illegal
      - name: the same members do not begin another
        from: a match begins
        when: {by: Bram, do: begin, match: m2, players: [Bram, Ada], decks: [first, first]}
        verdict: illegal

  - insert: {rule: cards/7-3}
    as: paragraph
    text: Scrap - Take a card out of play and put it on the discard pile.
    rulings:
      - A card that draws cards and discards some "of them" discards from those just drawn, and all of them if fewer were drawn.
      - The cards that players choose to discard in one action are listed in the order in which they are discarded.
    phrases:
      deed:
        draw{-s} {n:amount} card(s|) ({:joint}|{:stop}|) discard{-s} {unwanted:amount} of (them|those|those cards): draw_and_discard
        draw{-s} {n:amount} card(s|) {:joint} keep{-s} {kept:amount} (of them|) {:joint} discard{-s} the (rest|other(s|)): draw_and_discard
        discard{-s} (all (of|) the cards in|) {who:whose} (whole|entire|) (hand|hands): discard_hand
        discard{-s} (cards|) (down to|until {who:anyone} {:has}) {n:amount} (card(s|)|) (in ({:own}|) hand|): discard_down
        shuffle{-s} {who:whose} {where:pile} (back|) into {own:own} deck: shuffle_back
        "{:swap} (hands|your hand) with ({other:anyone}|{other:whose} (hand|))": swap_hands
      counted:
        (choose{-s} and|) discard{-s} ({:share} {:sort}|{n}|cards {:equal}) (of {:own} choice|) ((from|in) {who:whose} hand|) (of {:own} choice|): discard_chosen
        discard{-s} {:share} (random {:sort} (from {who:whose} hand|)|{:sort} (from {who:whose} hand {:at random}|{:at random} (from {who:whose} hand|))): discard_at_random
        (randomly discard{-s} {:share} {:sort} (from {who:whose} hand|)|discard{-s} {n} {:at random}): discard_at_random
        discard{-s} (the top ({n:amount}|)|{n:amount} (random|)) card(s|) (of|from|from the top of) {who:whose} deck: discard_from_deck
        (take|steal|return|put){-s} {n:amount} (random {:sort} {:from pile}|{:sort} ({:at random} {:from pile}|{:from pile} {:at random})) ((and put it|) (to|into|in) {own:own} hand|): take_at_random
      card fate:
        discarded: discarded
        scrapped: scrapped
      from pile:
        from {who:whose} {where:pile}: words
      at random:
        ((chosen|) at random|randomly): words
    mechanics: |
      def draw(seat, cards):
          drawn = []
          for each in range(cards):
              if seat.deck:
                  card = pick(seat.deck)
                  add_copies(seat.deck, card, -1)
                  add_copies(seat.hand, card, 1)
                  drawn.append(card)
              else:
                  emit("empty-deck", seat)
          say(f"{seat.player} draws {len(drawn)} {'card' if len(drawn) == 1 else 'cards'}")
          for card in drawn if TRIGGERED else ():
              happen(seat, "draw", 1, card)
          return drawn

      def discard_card(seat, card):
          add_copies(seat.hand, card, -1)
          add_copies(seat.discard, card, 1)

      def scrap_card(seat, slot, card, copy=0):
          take_out(seat, slot, card, copy)
          add_copies(seat.discard, card, 1)
          say(f"{seat.player}'s {card} in {slot} is scrapped")
          if TRIGGERED:
              set_off_own(seat, slot, card, "scrap")
              happen(seat, "scrap", 1, card)

      def discard_now(seat, cards):
          for card in cards:
              discard_card(seat, card)
              say(f"{seat.player} discards {card}")
          for card in cards:
              happen(seat, "discard", 1, card)

      # race.named holds the part of an action's "discard" that has been used so far.
      def discard_named(seat, cards, due, words):
          used = state.matches[seat.match].setdefault("named", [])
          named = field("discard", [], among=used + cards, count=len(used) + due)[len(used) :][:due]
          require(len(named) == due, f"{seat.player} must discard {due} of {words}")
          for card in named:
              require(card in cards, f"{card} is not among {words}")
              cards.remove(card)
          used.extend(named)
          discard_now(seat, named)

      def close_discards(race):
          due, named = len(race.pop("named")), field("discard", [], among=[], count=0)
          require(len(named) == due, f"{due} cards are to be discarded, not {len(named)}")

      def draw_and_discard(seat, this, n, unwanted=None, kept=None):
          drawn = draw(seat, perform(n, seat, this))
          count = len(drawn)
          due = count - perform(kept, seat, this) if unwanted is None else perform(unwanted, seat, this)
          drawn = [card for at, card in enumerate(drawn) if drawn[:at].count(card) < seat.hand.get(card, 0)]
          due = max(min(due, len(drawn)), 0)
          discard_named(seat, drawn, due, "the cards just drawn")
          note_done(seat, this, "drawn", count)
          note_done(seat, this, "discarded", due)

      def held_of_sort(seat, this, sort):
          return [card for place, card in cards_of_sort(seat, this, in_hand(seat), sort)]

      def discard_chosen(seat, this, n, who=None, named=None, type=None, other=None):
          if who:
              to_each(seat, this, who, lambda one: discard_chosen(one, this, n, None, named, type))
              return
          cards = held_of_sort(seat, this, {"named": named, "type": type})
          due = part_of(seat, this, n, len(cards), "cards to discard")
          if due == len(cards) and not field("discard", [], among=[], count=0):  # nothing to choose
              discard_now(seat, cards)
          else:
              discard_named(seat, cards, due, "the cards in eir hand")
          note_done(seat, this, "discarded", due)

      def discard_down(seat, this, n, who=None):
          to_each(seat, this, who, lambda one: discard_chosen(one, this, max(len(in_hand(one)) - perform(n, one, this), 0)))

      def discard_at_random(seat, this, n, who=None, named=None, type=None, other=None):
          if who:
              to_each(seat, this, who, lambda one: discard_at_random(one, this, n, None, named, type))
              return
          cards = held_of_sort(seat, this, {"named": named, "type": type})
          due = note_done(seat, this, "discarded", part_of(seat, this, n, len(cards), "cards to discard"))
          discard_now(seat, picked(cards, due))

      def picked(cards, count):
          return [cards.pop(cards.index(pick(cards))) for each in range(count)]

      def discard_hand(seat, this, who=None):
          if who:
              to_each(seat, this, who, lambda one: discard_hand(one, this))
              return
          note_done(seat, this, "discarded", len(in_hand(seat)))
          discard_now(seat, held_of_sort(seat, this, {}))

      def move_at_random(seat, this, n, cards, pile, fate):
          due = note_done(seat, this, fate, part_of(seat, this, n, len(cards), "cards"))
          for card in picked([card for place, card in cards], due):
              add_copies(seat[cards[0][0]], card, -1)
              add_copies(pile, card, 1)
              say(f"{card} leaves {seat.player}'s {cards[0][0]}")

      def discard_from_deck(seat, this, who, n=1):
          to_each(seat, this, who, lambda one: move_at_random(one, this, n, in_deck(one), one.discard, "discarded"))

      def take_at_random(seat, this, n, who, where, own=None, named=None, type=None, other=None):
          sort, subject = {"named": named, "type": type}, this.get("them") == seat.player

          def take_from(one):
              taker = seat if not own or (subject and own.phrase == "them") else perform(own, seat, this)[0]
              move_at_random(one, this, n, cards_of_sort(one, this, perform(where, one), sort), taker.hand, "taken")

          to_each(seat, this, who, take_from)

      def shuffle_back(seat, this, where, own, who=None):
          if who:
              to_each(seat, this, who, lambda one: shuffle_back(one, this, where, own))
              return
          require_own(seat, this, own)
          cards = perform(where, seat)
          for pile, card in cards:
              add_copies(seat[pile], card, -1)
              add_copies(seat.deck, card, 1)
          note_done(seat, this, "shuffled", len(cards))
          say(f"{seat.player} shuffles {len(cards)} cards into eir deck")

      def swap_hands(seat, this, other):
          partner, hand = only(perform(other, seat, this), this), dict(seat.hand)
          seat.hand = partner.hand
          partner.hand = hand
          say(f"{seat.player} and {partner.player} swap hands")

  - insert: {rule: cards/7-4, before: {heading: Draw Phase}}
    text: |
      === ]Setup Phase[ ===
      For the player whose turn it is, ap is set to 7 and ep is set to 0.
      E then gains whatever ep the static effects of eir cards provide.

  - replace: {rule: cards/7-4, heading: Main Phase}
    with: |
      === ]Main Phase[ ===
      Cards go from the player's hand into play, for as long as e can pay their ap and any further costs. Abilities draw on the same supply of ap.
    rulings:
      - Every turn, the first included, begins with "start-turn", which is its Setup and Draw Phases. The Main Phase runs from there to "end-turn".
      - Unspent ap and ep last until their owner's next Setup Phase. Before the first, both are 0.
      - What happens at the start of a turn comes after ap and ep are set, and before the draw. What happens at its end comes before Damage is settled.
    reads:
      - ap is set to {turn_ap}
      - ep is set to {turn_ep}
      - draws {turn_draw} cards
    phrases:
      action:
        I (start|begin) my turn (in {match:word}|in (battle|match) {match:word}|): start-turn
        I (end|finish) my turn (in {match:word}|in (battle|match) {match:word}|): end-turn
        I play {card:text} ((in|into) (my|the) {slot:word} slot|) (on {target:text}|at {target:text}|targeting {target:text}|) (in {match:word}|in (battle|match) {match:word}|): play
      card.text:
        "({:if in}|) add {n} ep to your total during your Setup Phase": setup_ep
      counter:
        "{:ep}": ep
      ep:
        (ep|energy|energy point(s|)): words
      moment:
        ((at|in) the (start|beginning) of {:turn}|{:when} {:turn} (starts|begins)): turn_starts
        (during|in|at the (start|beginning) of) (each of|) {who:turns} (Setup|Draw) (Phase|Phases): turn_starts
        (at the end of {:turn}|{:when} {:turn} ends): turn_ends
        (during|in|at the (start|beginning) of) (each of|) {who:turns} End (Phase|Phases): turn_ends
      turn:
        (each of|) {who:turns} (turn|turns): words
      turns:
        your: you
        (any|a|each|every) (player's|): all_players
        ((any|each|every) (opponent|other player)|an opponent|another player)'s: other_players
    mechanics: |
      @on("seat")
      def start_without_points(seat):
          seat.update({"ap": 0, "ep": 0})

      @action("start-turn")
      def start_turn(
          by, match, *, target: key("players"), x: count, choose: word, other, discard: [entry("card")],
      ):
          seat, race = seat_in(match, by), state.matches[match]
          require(race.turn == by, f"it is {race.turn}'s turn")
          require(race.phase == "waiting", f"{by} has already started this turn")
          race.phase = "main"
          seat.ap = turn_ap
          seat.ep = turn_ep + sum(statics(seat, "setup_ep"))
          emit("setup-phase", seat)
          say(f"{by} starts a turn with {seat.ap} ap and {seat.ep} ep")
          for slot, card in in_play(seat) if SUSPECT else ():
              if card in SUSPECT:  # it may have been amended since it was played
                  require_read(card)
          if TRIGGERED:
              if seat.ep > turn_ep:
                  happen(seat, "gain", seat.ep - turn_ep, {"kind": {"phrase": "ep"}})
              happen(seat, "start-turn")
          if seat.status == "playing":
              draw(seat, turn_draw)
          if "named" in race:
              close_discards(race)

      def turn_starts(seat, this, event, who):
          return event.name == "start-turn" and concerns(seat, this, event, who)

      def turn_ends(seat, this, event, who):
          return event.name == "end-turn" and concerns(seat, this, event, who)

      @action("play")
      def play(
          by, match, card: entry("card"), *, slot: word, scrap: entry("card"),
          target: key("players"), x: count, choose: word, other, discard: [entry("card")],
      ):
          seat = seat_in(match, by)
          require(card in seat.hand, f"{by} has no {card} in hand")
          played = CARDS[card]
          say(f"{by} plays {card}")
          if type_of(played) == "action":
              play_action(seat, played)
          else:
              require_main_phase(seat)
              pay_points(seat, "ap", action_points(played))
              put_in_play(seat, played)
          if "named" in state.matches[match]:
              close_discards(state.matches[match])

      @action("end-turn")
      def end_turn(
          by, match, *, target: key("players"), x: count, choose: word, other, discard: [entry("card")],
      ):
          seat, race = seat_in(match, by), state.matches[match]
          require_main_phase(seat)
          race.phase = "end"
          if TRIGGERED:
              happen(seat, "end-turn")
          emit("end-phase", race)
          if "named" in race:
              close_discards(race)
          if not race.over:
              pass_turn(race)

      def require_main_phase(seat):
          race = state.matches[seat.match]
          require(race.turn == seat.player, f"it is {race.turn}'s turn")
          require(race.phase == "main", f"{seat.player} has not started this turn")

      def pay_points(seat, unit, cost):
          held = seat[unit]
          left = held - cost
          require(left >= 0, f"{seat.player} needs {cost} {unit}, and has {held}")
          seat[unit] = left
          say(f"{seat.player}'s {unit}: {held} → {left}")

      PLAYING = "play.card"  # the field by which `simulate` counts a card as played

      @choices("play.card")
      def cards_in_hand(by, move):
          seat, race = seat_in(move.match, by), state.matches[move.match]
          if race.turn == by and race.phase == "main":
              return list(seat.hand)
          return [card for card in seat.hand if TYPES[card] == "action"]
    examples:
      - name: Ada's Main Phase
        from: a match begins
        when: {by: Ada, do: start-turn, match: m1}
        then:
          - state.matches.m1.seats.Ada.ap == turn_ap
          - sum(state.matches.m1.seats.Ada.hand.values()) == hand_size + turn_draw
      - name: the turn passes
        from: Ada's Main Phase
        when: {by: Ada, do: end-turn, match: m1}
        then: state.matches.m1.turn == "Bram"

  - replace: {rule: cards/7-6}
    with: |
      A player enters a Battle with neither Damage nor Distance. Both are whole numbers, and a value less than 0 is increased to 0.

      The moment that a player has exactly twenty Distance in a Battle, e is eliminated from it: eir cards go back into eir deck, and the deck leaves the Battle. Then, provided that the game has run for at least one nweek and the Grid has at least two vacant Locations, 2d6 are rolled against dX, X being the Damage that e left with. If the first roll is the higher, e gets a Dimship at a vacant Location chosen at random. If the second is, a wrecked Dimship goes to such a Location.

      When a turn ends, a player with more than 6 Damage has one of eir Upgrades scrapped at random, and eir Damage is then reduced by 6. Where e has no Upgrade to scrap and the race has only one other player, that player's distance is set to 20. Where e has none and the Battle has at least two other players, e loses: eir cards go back into eir deck, and the deck leaves the Battle.

      The last player left in a game loses that Battle, which then ends.

      A player who must draw from an empty deck takes 2 damage.
    rulings:
      - The finishing Distance is checked after each effect that changes Distance, and a greater one does not finish. The player leaves with the status "finished".
      - '"The game" is this Race, timed from its beginning. The dX is rolled last; with no Damage it is not rolled, and counts as 0. A tie places nothing.'
      - '"Damage taken" is the Damage that a player gained, empty draws included, since the Race''s last End Phase. Every End Phase reduces it, and Damage with it, for every player: wholly if a card says so, otherwise by the sum of the reductions, never by more than was taken. Setting or swapping Damage clears it.'
      - '"Until your next turn" ends when the owner starts that turn. Each use of such an effect adds its own reduction.'
      - Too much Damage is checked once in each End Phase, after reductions, for each player in turn order, while the Race lasts. Only Upgrades in play count, and with none Damage is not reduced.
      - '"That player''s distance" is that of the other player, who may so finish.'
      - The last player left has the status "lost", even if the other conceded.
      - Each draw from an empty deck costs its own damage.
      - '"Increase or increase" is read as written: an increase, with no choice to make.'
    reads:
      - less than {least}
      - increased to {raised_to}
      - exactly {finish} Distance
      - at least {dimship_nweeks} nweeks
      - at least {dimship_room} vacant
      - "{dice}d{sides}"
      - more than {damage_limit} Damage
      - reduced by {damage_relief}
      - only {few_others} other
      - distance is set to {forced_distance}
      - at least {many_others} other
      - takes {empty_deck_damage} damage
    phrases:
      card.text:
        "({:if in}|) {:reduction}": reduce_some
        "({:if in}|) {:each end} (reduce|prevent|remove) all damage taken if it is (greater|more) than {n}": reduce_all
      reduction:
        ({:each end} reduce {:damage taken} by {n}|reduce {:damage taken} by {n} {:each end}): words
      until:
        until (the (start|beginning) of|) your next turn: words
      each end:
        at the end of (any|a|each|every) turn (,|): words
      damage taken:
        (any|the|all|) damage (taken|you took|you have taken|you take) (this turn|that turn|): words
      resource:
        (distance|distances): distance_of
      deed:
        ({:reduction} (,|) {:until}|{:until} (,|) {:reduction}): guard
        "{:swap} (places|positions) with {other:anyone}": swap_places
      counted:
        increase or increase {:step of}: gain
        ({:raise} or {:lower}|{:lower} or {:raise}) {:step of}: gain_or_lose
        ({:gain} or {:lose}|{:lose} or {:gain}) {:lot}: gain_or_lose
        (advance{-s} ({:ship}|)|{:move} {:forward}) {:spaces}: advance
        ({:move}|advance{-s}) {:spaces} {:forward}: advance
        (move|travel){-s} {n:amount} (space(s|)|distance): advance
        ({:move}|(fall|drop){-s}) {:back} {:spaces}: fall_back
        "{:move} {:spaces} {:back}": fall_back
      move:
        (move|go|jump|push|pull|knock|send){-s} ({:ship}|): words
      forward:
        (forward|forwards|ahead): words
      back:
        (back|backward(s|)): words
      spaces:
        (by|) {n:amount} (space(s|)|distance|step(s|)|): words
        (a number of spaces|spaces|a distance) {:equal}: words
      somebody:
        the (leader|leading player|race leader): leaders
      being:
        (in (the lead|first place|first|front)|(the|) (furthest|farthest) ahead|leading|winning|the leader): in_the_lead
        (in last (place|)|last|(the|) (furthest|farthest) behind): in_last_place
        (ahead of|in front of) {other:anyone}: ahead_of
        behind {other:anyone}: behind
      having:
        taken (any|) damage this turn: has_taken
        (taken no|not taken (any|)) damage this turn: has_not_taken
      state:
        took {test:taken}: words
      taken:
        (any|) damage this turn: has_taken
        no damage this turn: has_not_taken
      moment:
        "{:when} {who:watched} (move(s|) {:forward}|advance(s|))": when_advancing
        "{:when} {who:watched} {:is} damaged": when_damaged
    mechanics: |
      @on("seat")
      def start_undamaged(seat):
          seat.update({"damage": 0, "distance": 0, "taken": 0, "guard": 0})

      def distance_of(seat, change):
          if change:
              set_distance(seat, seat.distance + change)
          return seat.distance

      def gain_or_lose(seat, this, n, what, who=None):
          choice = field("choose")
          require(choice in ("increase", "decrease"), "choose increase or decrease")
          if choice == "increase":
              gain(seat, this, n, what, who)
          else:
              lose(seat, this, n, what, who)

      # For wordings that speak of these without naming them.
      DAMAGE = {"phrase": "damage_of", "text": "Damage"}
      DISTANCE = {"phrase": "distance_of", "text": "Distance"}

      def advance(seat, this, n, who=None):
          gain(seat, this, n, DISTANCE, who)

      def fall_back(seat, this, n, who=None):
          lose(seat, this, n, DISTANCE, who)

      def swap_places(seat, this, other):
          swap(seat, this, DISTANCE, None, other)

      def leaders(seat, this):
          return some_players(seat, this, {"phrase": "in_the_lead"})

      def in_the_lead(seat, this):
          return stands_out(seat, this, {"phrase": "more"}, lambda one: one.distance)

      def in_last_place(seat, this):
          return stands_out(seat, this, {"phrase": "less"}, lambda one: one.distance)

      def ahead_of(seat, this, other):
          return all([seat.distance > one.distance for one in perform(other, seat, this)])

      def behind(seat, this, other):
          return all([seat.distance < one.distance for one in perform(other, seat, this)])

      def has_taken(seat, this):
          return seat.taken > 0

      def has_not_taken(seat, this):
          return seat.taken == 0

      def when_damaged(seat, this, event, who):
          return when_gained(seat, this, event, who, DAMAGE)

      def when_advancing(seat, this, event, who):
          return when_gained(seat, this, event, who, DISTANCE)

      def set_distance(seat, distance):
          distance = raised_to if distance < least else distance
          say(f"{seat.player}'s Distance: {seat.distance} → {distance}")
          seat.distance = distance
          if distance == finish:
              leave(seat, "finished")
              if now() - state.matches[seat.match].began >= dimship_nweeks * nweek():
                  roll_for_dimship(seat)

      def roll_for_dimship(seat):
          vacant = vacant_locations()
          if len(vacant) >= dimship_room:
              luck = sum(roll(sides) for die in range(dice))
              harm = roll(seat.damage) if seat.damage > 0 else 0
              say(f"{seat.player} rolls {luck} against {harm}")
              if luck != harm:
                  location = pick(vacant)
                  dimship = {"ship": "dimship", "owner": seat.player}
                  state.grid[location] = dimship if luck > harm else {"ship": "wreck"}
                  say(f"A {'Dimship' if luck > harm else 'wrecked Dimship'} is placed at {location}")

      def gain_damage(seat, amount):
          seat.taken += amount
          set_damage(seat, seat.damage + amount)

      @on("set")
      def forget_taken(seat, what):
          if what == "damage_of":
              seat.taken = 0

      def set_damage(seat, damage):
          damage = raised_to if damage < least else damage
          say(f"{seat.player}'s Damage: {seat.damage} → {damage}")
          seat.damage = damage

      def guard(seat, this, n):
          seat.guard += n
          say(f"{seat.player} takes {seat.guard} less Damage a turn, until eir next turn")

      @on("setup-phase")
      def drop_guard(seat):
          if seat.guard:
              seat.guard = 0

      @on("end-phase")
      def settle_damage(race):
          for name in race.order:
              seat = race.seats[name]
              if seat.taken and seat.status == "playing":
                  reduce_taken(seat)
          for name in race.order:
              seat = race.seats[name]
              if seat.damage > damage_limit and seat.status == "playing":
                  break_down(race, seat)

      def reduce_taken(seat):
          reduction = min(seat.taken, seat.guard + sum(statics(seat, "reduce_some")))
          for n in statics(seat, "reduce_all") if reduction < seat.taken else ():
              if seat.taken > n:
                  reduction = seat.taken
          seat.taken = 0
          if reduction:
              set_damage(seat, seat.damage - reduction)

      def break_down(race, seat):
          upgrades = [
              f"{slot}/{card}"
              for slot, cards in seat.slots.items()
              for card in cards
              if type_of(CARDS[card]) == "upgrade"
          ]
          others = [name for name in still_in(race) if name != seat.player]
          if upgrades:
              slot, slash, card = pick(upgrades).partition("/")
              scrap_card(seat, slot, card)
              if seat.status == "playing":
                  set_damage(seat, seat.damage - damage_relief)
          elif len(others) == few_others:
              for name in others:
                  if not race.over:
                      set_distance(race.seats[name], forced_distance)
          elif len(others) >= many_others:
              leave(seat, "lost")

      @on("leave")
      def last_player_loses(race, seat):
          if not race.over and len(still_in(race)) == 1:
              end_match(race, "lost")

      @on("empty-deck")
      def draw_from_nothing(seat):
          alter(seat, {}, DAMAGE, empty_deck_damage)

      @choices("choose")
      def directions(by, move):
          return ("increase", "decrease")

      def winners(match):
          return [name for name, seat in state.matches[match].seats.items() if seat.status == "finished"]

      def match_numbers(match, name):
          seat = state.matches[match].seats[name]
          return {"Distance": seat.distance, "Damage": seat.damage}

      # What the greedy bot seeks: the exact Distance, a fitted ship, and Damage to the others.
      def goal(match, name):
          seats = state.matches[match].seats
          seat = seats[name]
          if seat.status != "playing":
              return 100000 if seat.status == "finished" else -100000
          short = finish - seat.distance
          score = -100 * short if short >= 0 else 100 * short - 1000
          for slot, cards in seat.slots.items():
              score += len(cards) * (5 if slot == freight_slot else 40)
          for other in seats.values():
              score += 20 * other.damage if other.player != name else -20 * other.damage
          return score + 2 * seat.ep + sum(seat.hand.values())
    examples:
      - name: the exact Distance finishes, and the last player left loses
        from: a match begins
        given:
          - set_distance(state.matches.m1.seats.Ada, finish)
        then:
          - state.matches.m1.seats.Ada.status == "finished"
          - state.matches.m1.seats.Bram.status == "lost"
      - name: a greater Distance does not
        from: a match begins
        given:
          - set_distance(state.matches.m1.seats.Ada, finish + 1)
        then: not state.matches.m1.over
      - name: an undamaged finisher of a long match gets a Dimship
        from: Ada's Main Phase
        given:
          - {wait: dimship_nweeks * nweek()}
          - set_distance(state.matches.m1.seats.Ada, finish)
        then: '[ship.owner for ship in state.grid.values()] == ["Ada"]'
      - name: too much Damage costs an Upgrade
        from: Ada's Main Phase
        given:
          - state.matches.m1.seats.Bram.slots.engine = ["Basic Engine"]
          - state.matches.m1.seats.Bram.damage = damage_limit + 1
        when: {by: Ada, do: end-turn, match: m1}
        then:
          - not state.matches.m1.seats.Bram.slots
          - state.matches.m1.seats.Bram.damage == max(0, damage_limit + 1 - damage_relief)
      - name: with no Upgrade, the other player is sent ahead
        from: Ada's Main Phase
        given:
          - state.matches.m1.seats.Bram.damage = damage_limit + 1
        when: {by: Ada, do: end-turn, match: m1}
        then: state.matches.m1.seats.Ada.distance == forced_distance

  - enact: {section: cards/7, title: Slots}
    text: |
      Each player has 12 slots in which to play cards:
      Weapon
      Weapon
      Engine
      Energy
      Shield
      Hull
      Special
      Cargo
      Cargo
      Cargo
      Cargo
      Cargo

      One card fills a slot. To play a card into a full slot, its player scraps a card of eir choice. Where slots of one name are some full and some empty, the card goes into an empty one unless the player says otherwise.
    rulings:
      - The list decides which slots there are.
      - The card scrapped is one in a slot of the same name, and the new card replaces it. It need only be named when all such slots are full and hold different cards, but if named it is scrapped even while one is empty.
      - Where copies of a card share a slot name, an action or a pick means the one that has been there longest. A card that is played again starts afresh.
      - '"Another card you own" is another of the owner''s cards in play, perhaps a second copy.'
      - A card that scraps or returns "an Upgrade" means one of its subject's, in play, and "target Upgrade" one of the target's. To "have" one is to have it in play. If there is a choice, the action names it; if there is none to take, nothing happens. "Your cargo" and "your weapons" are all of them.
    reads:
      - "{slot_count} slots"
      - "play cards: {slot_names:list}"
    phrases:
      deed:
        return{-s} {:this} and another (card|of your cards) (you (own|control|have in play)|in play|) to your hand: return_two
        (return|put){-s} {:this} (back|) {:to hand}: return_this
        return it {:to hand}: return_it
        "{:scrap} {:this}": scrap_this
        discard {:this}: scrap_this
        ({:scrap} {cards:one card}|choose{-s} {cards:one card} ({:joint}|{:stop}) {:scrap} it): scrap_cards
        return{-s} {cards:one card} {:to hand}: return_cards
        "{:scrap} {cards:all cards}": scrap_cards
        return{-s} {cards:all cards} {:to hand}: return_cards
      counted:
        "{:scrap} {cards:random cards}": scrap_cards
        return{-s} {cards:random cards} {:to hand}: return_cards
      scrap:
        (scrap|destroy|sacrifice){-s}: words
      this:
        (this (card|Upgrade|Freight)|this): words
      to hand:
        (from play|) (to|into) (its owner's|their owner's|eir|their|his|her|{yours:your}) hand: words
      your:
        your: you
      one card:
        (an|a|one|1|{other:another}) {:sort} (({:in play}|) (of {:own} choice|)|of {:own} choice {:in play}): cards
        (one|1|{other:another}) of {who:whose} ({:sort} ({:in slots}|)|{where:slot}) (of {:own} choice|): cards
        target {:sort} {:in play}: cards
        the {:sort} {:in play}: the
        "{who:aim} ({:sort} (in (a|an|the|) {where:slots}|in play|)|{where:slot} (Upgrade|card|))": cards
        "{who:whose} ({where:slot} (Upgrade|card|)|{named:card.name})": whose
      all cards:
        (all (of|) (the|)|each|every) {:sort} {:in play}: all
        all (of|) {who:whose} ({:sort} ({:in slots}|)|{where:slot}): all
      random cards:
        "{n:amount} (random {:sort} ({:in play}|)|{:sort} ({:in play}|) {:at random})": cards
        "{n:amount} of {who:whose} {:sort} ({:in slots}|) (,|) {:at random}": cards
        "{n:amount} random {:sort} of {who:whose}": cards
      aim:
        target: target_player
      another:
        another: other
      in play:
        (in|from|on) {who:whose} {where:slots}: words
        (in play|) (that|) {who:anyone} {:has} ({:in slots}|): words
        (belonging to|owned by|controlled by) {who:anyone}: words
      in slots:
        (in ({:own}|a|an|the|) {where:slots}|in play): words
      place:
        (in|from|on) {who:whose} {where:slots}: words
        (in play|) (that|) {who:anyone} {:has} in ({:own}|) {where:slots}: words
        (that|) {who:anyone} {where:owned}: words
      owned:
        ({:has} in play|own(s|)|control(s|)): in_play
      slots:
        "{where:slot}": "{where}"
        (slots|ship): in_play
      slot:
        ({slot:slot_names} (slot|slots|hold|bay)|{slot:slot_names}): in_slot
      count:
        of {who:whose} {:sort} in {where:play}: cards_counted
        of {who:whose} {type:type}: in_play_counted
        ({part:part} (that|) {who:anyone} {:has} (in play|)|of {who:whose} {part:part}): parts_counted
        "{:sort} in {where:slot}": own_cards_counted
        "{fill:fill} ({slot:slot_names}|) slot(s|) ({who:anyone} {:has}|on {:ship}|)": slots_counted
        of {who:whose} {fill:fill} ({slot:slot_names}|) slots: slots_counted
      things:
        "{:sort} (in {where:play}|(in|on) ({:own}|a|an|the|) {where:slots})": cards_counted
        ({type:type}|{named:card.name}): in_play_counted
        "{fill:fill} ({slot:slot_names}|) slot(s|)": slots_counted
        "{part:part} (in play|)": parts_counted
      part:
        weapon(s|): weapon
        engine(s|): engine
        shield(s|): shield
      play:
        play: in_play
      fill:
        (empty|free|unoccupied|open|vacant): empty
        (full|filled|occupied): full
      fact:
        "{who:whose} {where:slots} (is|are) empty": is_empty
        there {:is} {bound:some} {things:count}: has_some
    mechanics: |
      SLOTS = [name.lower() for name in slot_names]
      ROOM = {slot: SLOTS.count(slot) for slot in SLOTS}

      @on("seat")
      def start_with_empty_slots(seat):
          seat.slots = {}  # the cards under each slot name, longest-standing first

      @on("leave")
      def empty_slots(race, seat):
          seat.pop("slots", None)

      def put_in_play(seat, card):
          slot, scrap = field("slot"), field("scrap", None)
          room = ROOM.get(slot)
          require(room, f"there is no slot called {slot}")
          require(slot in slots_for(card), f"{card.name} does not go in {slot}")
          held = seat.slots.get(slot, [])
          if scrap is None and len(held) >= room:
              require(len(held) == 1 or held.count(held[0]) == len(held), f"{slot} is full: name a card to scrap")
              scrap = held[0]
          add_copies(seat.hand, card.name, -1)
          if scrap is not None:
              require(scrap in held, f"{seat.player} has no {scrap} in {slot} to scrap")
              scrap_card(seat, slot, scrap)
          if seat.status == "playing":
              if slot in seat.slots:
                  seat.slots[slot].append(card.name)
              else:
                  seat.slots[slot] = [card.name]
              say(f"{card.name} goes in {slot}")
              emit("enter-play", seat, slot, card)

      @on("check")
      def check_slots(kind, name):
          if kind == "card" and TYPES[name] in ("upgrade", "freight"):
              fits = slots_for(CARDS[name])
              require(fits, "its Subtype lists no slot")
              for slot in fits:
                  if any([other in SLOTS for other in fits]):
                      holding(f'its Subtype "{slot}"', require_slot, slot)
                  else:
                      require_slot(slot)

      def require_slot(slot):
          require(slot in SLOTS, f"there is no slot called {slot}")

      def take_out(seat, slot, card, copy=0):
          held = seat.slots[slot]
          if len(held) == 1 and held[0] == card:
              del seat.slots[slot]
          else:
              held.pop([place for place, name in enumerate(held) if name == card][copy])
          emit("leave-play", seat, slot, card, copy)

      def in_play(seat):
          return [(slot, card) for slot, cards in seat.get("slots", {}).items() for card in cards]

      def in_slot(seat, slot):
          return [(place, card) for place, card in in_play(seat) if place == slot.lower()]

      def in_play_counted(seat, this, who=None, named=None, type=None):
          return cards_counted(seat, this, {"phrase": "in_play", "text": "in play"}, who, named, type)

      # An "engine" that lies in another slot may or may not be meant.
      def parts_counted(seat, this, part, who=None):
          def count(one):
              if any([slot != part.phrase and part.phrase in SUBTYPES[card] for slot, card in in_play(one)]):
                  cannot_judge(f'{this.card} does not say whether "{part.text}" means only those in that slot')
              return len(in_slot(one, part.phrase))

          return counted(seat, this, who, part.phrase, count)

      def slots_counted(seat, this, fill, slot=None, who=None):
          names = [slot.lower()] if slot else SLOTS
          room, found = len([name for name in SLOTS if name in names]), 0
          for one in perform(who, seat, this) if who else [seat]:
              full = len([place for place, card in in_play(one) if place in names])
              found += full if fill.phrase == "full" else room - full
          return found

      # `fate` is scrap_card or return_to_hand.
      def remove_this(seat, this, fate):
          owner = you(seat, this)[0]
          copies = 0 if this.get("gone") else owner.get("slots", {}).get(this.slot, []).count(this.card)
          require(copies or "paying" not in this, f"{this.card} is no longer in play")
          if copies:
              this.gone = True
              fate(owner, this.slot, this.card, min(this.copy, copies - 1))

      def scrap_this(seat, this):
          if not this.slot:
              cannot_judge(f"{this.card} is never in play, and so cannot be scrapped")
          remove_this(seat, this, scrap_card)

      def return_this(seat, this, yours=None):
          owner = you(seat, this)[0]
          if this.slot and not this.get("gone"):
              remove_this(seat, this, return_to_hand)
          elif this.card in owner.discard:
              add_copies(owner.discard, this.card, -1)
              add_copies(owner.hand, this.card, 1)
              say(f"{this.card} returns to {owner.player}'s hand")

      def return_it(seat, this, yours=None):
          if this.get("event") not in ("own-scrap", "own-return"):
              cannot_judge(f'nothing on {this.card} says what is meant by "it"')
          return_this(seat, this)

      def return_two(seat, this):
          if not this.slot or this.get("gone"):
              cannot_judge("a card that is not in play cannot return to its owner's hand")
          remove_this(seat, this, return_to_hand)
          remove_named(seat, this, in_play(seat), return_to_hand)

      def remove_named(seat, this, cards, fate):
          named = field("other").lower()
          found = [(slot, card) for slot, card in cards if f"{slot}/{card.lower()}" == named]
          require(found, f"{field('other')} is not another of {seat.player}'s cards in play that {this.card} can take")
          fate(seat, found[0][0], found[0][1], 0)

      def candidates(seat, this, cards):
          return cards_of_sort(seat, this, perform(cards.where, seat) if "where" in cards else in_play(seat), cards)

      # As in "all your Upgrades", "the cards in your cargo", "your weapons" or "your cargo".
      def is_plural(cards):
          noun = cards.text.lower().split()[1 if cards.phrase == "the" else -1]
          many = noun[-1] == "s" or noun in ("cargo", "hold", "bay") or f"{cards.get('named')}s" in cards.text
          return cards.phrase == "all" or (many and cards.phrase in ("the", "whose"))

      def remove_chosen(seat, this, cards, fate):
          found = candidates(seat, this, cards)
          note_done(seat, this, "scrapped", part_of(seat, this, 1, len(found), "such card in play"))
          if found and found.count(found[0]) == len(found) and (this.get("group") or not field("other", None, among=[], count=0)):
              fate(seat, found[0][0], found[0][1], 0)  # there is nothing to choose
          elif found:
              if this.get("named"):
                  cannot_judge(f"an action can name only one card in play, and {this.card} needs more")
              this.named = True
              remove_named(seat, this, found, fate)

      def remove_all(seat, this, cards, fate):
          found = candidates(seat, this, cards)
          for slot, card in found:
              if (slot, card) in in_play(seat):
                  fate(seat, slot, card, 0)
          note_done(seat, this, "scrapped", len(found))

      def remove_at_random(seat, this, cards, fate):
          due = part_of(seat, this, cards.n, len(candidates(seat, this, cards)), "such cards in play")
          for each in range(note_done(seat, this, "scrapped", due)):
              found = [f"{slot}/{card}" for slot, card in candidates(seat, this, cards)]
              if found:
                  slot, slash, card = pick(found).partition("/")
                  fate(seat, slot, card, 0)

      def scrap_cards(seat, this, cards, fate=None):
          remove = remove_at_random if "n" in cards else remove_all if is_plural(cards) else remove_chosen
          to_each(seat, this, cards.get("who"), lambda one: remove(one, this, cards, fate(one) if fate else scrap_card))

      def return_cards(seat, this, cards, yours=None):
          scrap_cards(seat, this, cards, lambda one: returning(one, this, yours))

      def returning(seat, this, yours):
          if yours and seat.player != this.owner:
              cannot_judge(f"no rule says how {this.card} returns another player's card to {this.owner}'s hand")
          return return_to_hand

      def return_to_hand(seat, slot, card, copy):
          take_out(seat, slot, card, copy)
          add_copies(seat.hand, card, 1)
          say(f"{card} returns from {slot} to {seat.player}'s hand")
          if card in TRIGGERED:
              set_off_own(seat, slot, card, "return")

      @choices("play.slot")
      def slots_that_fit(by, move):
          return slots_for(card_named(move.card))

      @choices("scrap")
      def cards_to_scrap(by, move):
          held = state.matches[move.match].seats[by].slots.get(move.slot, [])
          full = len(held) >= SLOTS.count(move.slot)
          return [] if full and held.count(held[0]) == len(held) else held

      @choices("other")
      def other_cards(by, move):
          seats = state.matches[move.match].seats.values()
          return [f"{slot}/{card}" for seat in seats for slot, card in in_play(seat)]
    examples:
      - name: the list has the stated number of slots
        then: len(slot_names) == slot_count
      - name: an engine in play
        from: Ada's Main Phase
        when: {by: Ada, do: play, match: m1, card: Basic Engine, slot: engine}
        then: state.matches.m1.seats.Ada.slots.engine == ["Basic Engine"]
      - name: an Upgrade goes only where its Subtype says
        from: Ada's Main Phase
        when: {by: Ada, do: play, match: m1, card: Basic Engine, slot: weapon}
        verdict: illegal

  - enact: {section: cards/7, title: Syntax and abilities}
    text: |
      An ability may be paid for with ap only once a turn. One that takes either ap or ep may still be paid for with ep as often as its owner likes.

      Abilities are written "[price],[actions]:[effects]" or "[actions],[price]:[effects]". The card's owner brings about the [effects] by doing the [actions] and paying the [price] out of eir ap or ep. An ability that opens with "If in x," works only while the card is in the slot x. Where it says Aep or æp, the owner picks which of ap and ep is meant.

      On a card, "you" and "your" mean its owner.
    rulings:
      - Abilities are used only in their owner's Main Phase. Costs are paid before effects happen, and x is at least 1.
      - A line with no price is static or triggered, and cannot be used. A line with no "If in" works from any slot, once for each copy.
      - Any deed may be a price, and must then be done in full. So must what the owner is told to "pay" or "spend".
      - A line that says when it happens is triggered. Such lines happen at once, player by player in turn order, and none sets off itself or its copies. Whoever causes it, a card is scrapped or discarded by its owner. With one other player in the Race, e is their target; otherwise the action that sets them off names one.
      - A use paid with ap means the longest-standing copy that has not paid ap for that ability this turn.
    reads:
      - only {ap_uses} (times|) a turn
    phrases:
      action:
        I use ability {ability} of {card:text} in (my|the) {slot:word} slot (on {target:text}|at {target:text}|targeting {target:text}|) (in {match:word}|in (battle|match) {match:word}|): use
      card.text:
        "({:if in}|) (if {only:condition},|) {costs:cost+plus}: {effect:body}": ability_line
        "({:if in}|) {when:moment} (,|:|) {effects:sentence+stop}": triggered_line
        "({:if in}|) {effects:clause+joint} (,|) {when:moment} ((,|) if {only:condition}|)": triggered_line
      body:
        "{effects:sentence+stop}": in_order
        increase your distance by {n}: just_advance
        target player gains {n} damage: just_damage
      if in:
        (if|while) (this is|this card is|it is|) in (the|your|a|an|) {slot:word} (slot|) (,|:): words
      cost:
        (pay|spend|) {n} {unit:points}: pay_fixed
        (pay|spend|) ({times}|)x {unit:points}: pay_x
        (pay|spend|) {n:all} (of|) (your|) (remaining|) {what:resource}: lose
        scrap (this card|it): scrap_as_price
        "{deed:deed}": as_price
      plus:
        ({:and}|+): words
      points:
        "{:ap}": ap
        "{:ep}": ep
        (æp|aep): either
        "{what:resource}": any_resource
      clause:
        (pay|spend) ({:share}|{n:any amount}) {what:resource} (to {deeds:deed+joint}|): spend_on
        discard {n:any amount} {:sort} (from your hand|): discard_any
        "{price:deed} (in order|) to {deeds:deed+joint}": in_return
        as an additional cost (to play {:this}|) (,|) (you must|) {deed:deed}: as_price
        "{who:somebody} (pays|spends) {:share} {what:resource}": lose
      any amount:
        any (amount|number) of: x_times
      moment:
        "{:when} ({:this} (is played|(enters|comes into|is put into) play)|you play {:this}|you put {:this} into play|played)": when_played
        "{:when} (({:this}|it) is (scrapped|destroyed)|you scrap {:this}|scrapped)": when_scrapped
        if {:this} is (scrapped|destroyed): when_scrapped
        "{:when} {:this} leaves play": when_gone
        "{:when} ({who:turns} {what:measure} (increases|goes up|is increased)|{who:watched} increase(s|) {:own} {what:measure})": when_gained
        "{:when} {who:watched} (gain(s|)|take(s|)|get(s|)|receive(s|)|suffer(s|)|{:is} dealt) (any|) {what:measure}": when_gained
        "{:when} ({who:watched} lose(s|) (any|) {what:resource}|{who:turns} {what:resource} (decreases|is (decreased|reduced)))": when_lost
        "{:when} {who:watched} {act:act} (an|a|{other:another}) {:sort}": when_card
        "{:when} (one of your {:sort}|(a|an|{other:another}) {:sort} you (own|control)) is {act:scrapped}": when_card
      when:
        (when|whenever|each time|every time|any time): words
      watched:
        you: you
        (another player|an opponent|any other player|any opponent): other_players
        (a|any) player: all_players
      act:
        play(s|): play
        draw(s|): draw
        discard(s|): discard
        scrap(s|): scrap
      scrapped:
        scrapped: scrap
    mechanics: |
      @action("use")
      def use(
          by, match, card: entry("card"), slot: word, ability: count, *, pay: word, x: count,
          target: key("players"), choose: word, other, discard: [entry("card")],
      ):
          seat = seat_in(match, by)
          require_main_phase(seat)
          require(card in seat.slots.get(slot, []), f"{by} has no {card} in {slot}")
          text = lines(CARDS[card], "text")
          require(ability <= len(text), f"{card} has no line {ability}")
          line = text[ability - 1]
          if line.phrase != "ability_line" or card in SUSPECT:
              require_fit(card)
              require(line.phrase == "ability_line", f"line {ability} of {card} is static, and cannot be used")
          require(works_in(line, slot), f"line {ability} of {card} works only in {line.slot}")
          say(f"{by} uses {card}: {line.text}")
          this = {"owner": by, "slot": slot, "card": card, "copy": 0, "gone": False, "done": []}
          if "only" in line:
              require(holds(seat, this, line.only), f"line {ability} of {card} works only if {line.only.text}")
          for cost in line.costs:
              if "unit" in cost and unit_paid(cost.unit) == "ap":
                  this.copy = next_unpaid_copy(seat, slot, card, ability)
                  break
          for cost in line.costs:
              if seat.status == "playing":
                  perform(cost, seat, this)
          if seat.status == "playing":
              perform(line.effect, seat, this)
          if "named" in state.matches[match]:
              close_discards(state.matches[match])

      # The two commonest abilities take a short cut, which keeps a long audit fast.

      def just_advance(seat, this, n):
          if TRIGGERED:
              advance(seat, this, n)
          else:
              set_distance(seat, seat.distance + n)

      def just_damage(seat, this, n):
          if TRIGGERED:
              deal(seat, this, n, DAMAGE, {"phrase": "target_player"})
          else:
              gain_damage(target_of(seat.player, seat.match), n)

      def works_in(line, slot):
          return "slot" not in line or line.slot.lower() == slot

      def unit_paid(unit):
          if unit.phrase != "either":
              return unit.phrase
          paid = field("pay")
          require(paid in ("ap", "ep"), "æp is paid in ap or ep")
          return paid

      def pay_fixed(seat, this, n, unit):
          if unit.phrase in ("ap", "ep"):
              pay_points(seat, unit.phrase, n)
          elif "what" in unit:
              spend_on(seat, this, n, unit.what)
          else:
              pay_points(seat, unit_paid(unit), n)

      def pay_x(seat, this, unit, times=1):
          this.x = field("x")
          pay_fixed(seat, this, times * this.x, unit)
          if "what" not in unit:
              note_done(seat, this, unit_paid(unit), -times * this.x)

      def scrap_as_price(seat, this):
          if this.gone or "short" in this or TRIGGERED:  # it may have been moved
              as_price(seat, this, {"phrase": "scrap_this"})
          else:
              scrap_card(seat, this.slot, this.card, this.copy)
              this.gone = True

      def as_price(seat, this, deed):
          this.paying = True
          perform(deed, seat, this)
          del this.paying

      # A triggered line has no choice but to happen, so its "to ..." is lost where the price is lacking.
      def spend_on(seat, this, n, what, who=None, deeds=()):
          if "event" not in this:
              this.paying = True
          elif deeds and perform(n, seat, dict(this, whole=0)) > perform(what, seat, 0):
              return
          lose(seat, this, n, what, who)
          this.pop("paying", None)
          in_order(seat, this, deeds)

      def discard_any(seat, this, n, named=None, type=None, other=None):
          this.paying = True
          discard_chosen(seat, this, n, None, named, type)
          del this.paying

      def in_return(seat, this, price, deeds):
          if "event" in this:
              perform(price, seat, this)
          else:
              as_price(seat, this, price)
          in_order(seat, this, deeds if was_done(seat, this) else ())

      # Triggered lines. race.busy lists those under way.

      @on("happening")
      def happen(seat, name, much=None, about=None):
          if TRIGGERED:
              event = {"name": name, "player": seat.player, "much": much, "about": about}
              for owner, slot, card, copy in watching(seat):
                  if (slot, card) in in_play(owner):
                      set_off(owner, slot, card, copy, event)

      def watching(seat):
          return [
              (owner, slot, card, cards[:at].count(card))
              for owner in seats_beside(seat)
              for slot, cards in owner.slots.items()
              for at, card in enumerate(cards)
              if card in TRIGGERED
          ]

      def set_off_own(seat, slot, card, name):
          copy = seat.get("slots", {}).get(slot, []).count(card) - 1
          set_off(seat, slot, card, max(copy, 0), {"name": f"own-{name}", "player": seat.player, "much": None})

      def set_off(seat, slot, card, copy, event):
          race = state.matches[seat.match]
          for line in lines("card", "text", "triggered_line").get(card, ()):
              key = f"{seat.player}/{card}/{line.text}"
              this = {"owner": seat.player, "slot": slot, "card": card, "copy": copy, "event": event.name}
              this.update({"much": event.much, "open": event.name in ("gain", "lose"), "gone": event.name in ("own-scrap", "own-return")})
              if seat.status != "playing" or not works_in(line, slot) or key in race.get("busy", []):
                  continue
              if perform(line.when, seat, this, event) and ("only" not in line or holds(seat, this, line.only)):
                  say(f"{seat.player}'s {card}: {line.text}")
                  if event.player != seat.player or line.when.get("who", line).phrase == "all_players":
                      this.them = event.player
                  if len(still_in(race)) == 2:
                      this.target = other_players(seat, this)[0].player
                  race.setdefault("busy", []).append(key)
                  in_order(seat, this, line.effects)
                  race.busy.pop()
                  if not race.busy:
                      del race.busy

      def concerns(seat, this, event, who):
          return event.player in [one.player for one in perform(who, seat, this)]

      def when_played(seat, this, event):
          return event.name == "own-play"

      def when_scrapped(seat, this, event):
          return event.name == "own-scrap"

      def when_gone(seat, this, event):
          return event.name in ("own-scrap", "own-return")

      def when_gained(seat, this, event, who, what):
          return event.name == "gain" and is_same(event.about, what) and concerns(seat, this, event, who)

      def when_lost(seat, this, event, who, what):
          return event.name == "lose" and is_same(event.about, what) and concerns(seat, this, event, who)

      def when_card(seat, this, event, act, who=None, named=None, type=None, other=None):
          mine = concerns(seat, this, event, who) if who else event.player == seat.player
          if event.name != act.phrase or not mine:
              return False
          return bool(cards_of_sort(seat, this, [("", event.about)], {"named": named, "type": type}))

      # seat.paid counts this turn's payments of ap for each ability of a card in a slot. Its
      # longest-standing copies made them.
      @on("seat")
      def start_unpaid(seat):
          seat.paid = {}

      @on("setup-phase")
      def forget_payments(seat):
          if seat.paid:
              seat.paid = {}

      def next_unpaid_copy(seat, slot, card, ability):
          key, line = f"{slot}/{card}", f"{ability}"
          if key not in seat.paid and ap_uses > 0:
              seat.paid[key] = {line: 1}
              return 0
          paid = seat.paid.setdefault(key, {})
          payments = paid.get(line, 0)
          require(
              payments < ap_uses * seat.slots[slot].count(card),
              f"{seat.player} has already paid ap for line {ability} of {card} this turn",
          )
          paid[line] = payments + 1
          return payments // ap_uses

      @on("leave-play")
      def forget_copy(seat, slot, card, copy):
          paid = seat.paid and seat.paid.get(f"{slot}/{card}")
          for ability, payments in paid.items() if paid else ():
              paid[ability] -= min(ap_uses, max(0, payments - copy * ap_uses))

      STATIC = {phrase: lines("card", "text", phrase) for phrase in ("setup_ep", "reduce_some", "reduce_all")}

      # The slots in which no line of the phrase works.
      IDLE = {
          phrase: {slot: True for slot in SLOTS if not any([works_in(line, slot) for some in having.values() for line in some])}
          for phrase, having in STATIC.items()
      }

      # The numbers in the static lines of one phrase that work for a player now.
      def statics(seat, phrase):
          having, idle = STATIC[phrase], IDLE[phrase]
          return [
              line.n
              for slot in seat.slots
              if slot not in idle
              for card in seat.slots[slot]
              if card in having
              for line in having[card]
              if works_in(line, slot)
          ]

      def is_doubtful(line):
          return line.phrase in ("unread", "in_order") or line.get("slot", SLOTS[0]).lower() not in SLOTS

      DOUBTFUL = {
          name: True
          for name, card in catalogue("card").items()
          for line in lines(card, "text")
          if is_doubtful(line) or name in SUSPECT
      }

      @on("enter-play")
      def start_working(seat, slot, card):
          if card.name in DOUBTFUL:
              require_fit(card.name)
          if TRIGGERED:
              announce(seat, slot, card.name)

      # A card that has been played sets off its own lines, and then those of the other cards.
      def announce(seat, slot, card):
          if TRIGGERED:
              newest = (seat.player, slot, card, seat.get("slots", {}).get(slot, []).count(card) - 1)
              others = [one for one in watching(seat) if (one[0].player, one[1], one[2], one[3]) != newest]
              if slot and card in TRIGGERED:
                  set_off_own(seat, slot, card, "play")
              event = {"name": "play", "player": seat.player, "much": 1, "about": card}
              for owner, place, name, copy in others:
                  if (place, name) in in_play(owner):
                      set_off(owner, place, name, copy, event)

      def require_fit(card):
          require_read(card)
          for line in lines(card_named(card), "text"):
              if line.phrase == "in_order":
                  cannot_judge(f'{card} stays in play, but "{line.text}" has no price and does not say when it happens')
              if is_doubtful(line) and line.slot.lower() not in slots_for(card_named(card)):
                  cannot_judge(f'no rule says what "If in {line.slot}" means on {card}')

      @on("check")
      def check_lines(kind, name):
          if kind == "card" and TYPES[name] in ("upgrade", "freight"):
              card = CARDS[name]
              for number, line in enumerate(lines(card, "text")):
                  if "slot" in line:
                      holding(f"line {number + 1}", require_fitting, card, line.slot.lower())
              require_fit(name)

      def require_fitting(card, slot):
          require_slot(slot)
          require(slot in slots_for(card), f"it works only in {slot}, where the card does not go")

      @choices("use.card")
      def cards_in_play(by, move):
          seat = seat_in(move.match, by)
          require_main_phase(seat)
          return [card for cards in seat.slots.values() for card in cards]

      @choices("use.slot")
      def slots_holding(by, move):
          return [slot for slot, cards in seat_in(move.match, by).slots.items() if move.card in cards]

      @choices("ability")
      def abilities(by, move):
          text = lines(card_named(move.card), "text") if move.card in catalogue("card") else []
          return [
              number + 1
              for number, line in enumerate(text)
              if line.phrase in ("ability_line", "unread") and works_in(line, move.slot)
          ]

      @choices("pay")
      def units(by, move):
          return ("ap", "ep")

      @choices("x")
      def amounts(by, move):
          seat = state.matches[move.match].seats[by]
          most = max(seat.ap, seat.ep, 1)
          ways = ("as_price", "in_return", "spend_on", "discard_any", "any_resource")  # to pay with other things
          if any([move.get("card") in lines("card", "text", way) for way in ways]):
              most = max(most, finish, sum(seat.hand.values()), state.players[by].genechips)
          return range(1, most + 1)
    examples:
      - name: an ability is paid for, and then has its effect
        from: an engine in play
        when: {by: Ada, do: use, match: m1, card: Basic Engine, slot: engine, ability: 1}
        then: state.matches.m1.seats.Ada.distance > 0
      - name: ap pays for an ability only so often
        from: an engine in play
        given:
          - 'state.matches.m1.seats.Ada.paid = {"engine/Basic Engine": {"1": ap_uses}}'
        when: {by: Ada, do: use, match: m1, card: Basic Engine, slot: engine, ability: 1}
        verdict: illegal

  - enact: {section: cards/7, title: Action Cards}
    text: |
      An Action card never stays in play. It is discarded as it is played, and then does what its text says.

      Its subtype is action or reaction. One of subtype action may be played at any time, and one of subtype reaction only in its player's main phase.
    rulings:
      - 'The subtypes are read as written: an action may be played whenever its owner is in the Race, and a reaction only in eir Main Phase.'
    phrases:
      sentence:
        "{:only if} {:stop} {effects:sentence+stop}": playable_if
      only if:
        (play ({:this}|) only|(you (may|can)|) only play {:this}|{:this} (may|can) only be played) if {test:condition}: words
    mechanics: |
      def play_action(seat, card):
          subtype, race = card.get("subtype", "").lower(), state.matches[seat.match]
          require_subtype(card)
          require(
              subtype == "action" or (race.turn == seat.player and race.phase == "main"),
              f"{card.name} is a reaction, and may only be played in {seat.player}'s Main Phase",
          )
          pay_points(seat, "ap", action_points(card))
          discard_card(seat, card.name)
          read_out(seat, card)
          announce(seat, None, card.name)

      def require_subtype(card):
          if card.get("subtype", "").lower() not in ("action", "reaction"):
              cannot_judge(f"the Subtype of {card.name} is neither action nor reaction")

      def playable_if(seat, this, test, effects):
          require(holds(seat, this, test), f"{this.card} may only be played if {test.text}")
          in_order(seat, this, effects)

      @on("check")
      def check_action(kind, name):
          if kind == "card" and TYPES[name] == "action":
              card = CARDS[name]
              require_subtype(card)
              require_one_off(card)
              require(name not in lines("card", "text", "scrap_this"), "it is never in play, and so cannot be scrapped")

  - rename: {in: cards, words: {Battle: Race, Battles: Races}}

  - create: {kind: set, name: Gamma Edition}

  - create: {kind: card, name: Basic Laser}
    belongs_to: Gamma Edition
    properties:
      Rarity: 1
      Appearance: A battered laser, too feeble even for an escape pod, gives off a thin beam.
      Type: Upgrade
      Subtype: Weapon Cargo
      Action Points: 1
      Set: Gamma Edition
      Text: |
        If in weapon, 1 ap: target player gains 1 damage
        If in weapon, 4 ep: target player gains 2 damage
        If in cargo, scrap this card: target player gains 2 damage

  - create: {kind: card, name: Basic Engine}
    belongs_to: Gamma Edition
    properties:
      Rarity: 1
      Appearance: A drive so sluggish that it tries its crew's patience.
      Type: Upgrade
      Subtype: Engine Cargo
      Action Points: 1
      Set: Gamma Edition
      Text: |
        If in engine, 1 ap: increase your distance by 1
        If in engine, 4 ep: increase your distance by 2
        If in cargo, scrap this card, 2 ap: increase your distance by 2

  - create: {kind: card, name: Basic Energy Core}
    belongs_to: Gamma Edition
    properties:
      Rarity: 1
      Appearance: A badly wired core that nobody would care to stand beside.
      Type: Upgrade
      Subtype: Energy Cargo
      Action Points: 1
      Set: Gamma Edition
      Text: |
        If in energy, Add 4 ep to your total during your Setup Phase
        If in energy, scrap this card, x ap: Add to your total ep 2x ep

  - create: {kind: card, name: Basic Shield}
    belongs_to: Gamma Edition
    properties:
      Rarity: 1
      Appearance: A flimsy bubble around the ship.
      Type: Upgrade
      Subtype: Shield Cargo
      Action Points: 1
      Set: Gamma Edition
      Text: |
        At the end of any turn, reduce any damage taken by 1.
        If in shield, scrap this card, 1 ap: At the end of any turn, reduce damage taken by 2 until your next turn.
        If in cargo, 2 ap: Return this and another card you own to your hand.

  - create: {kind: card, name: Reverse Engine}
    belongs_to: Gamma Edition
    properties:
      Rarity: 4
      Appearance: An engine whose label boasts that only one thing loses a race sooner.
      Type: Upgrade
      Subtype: Engine Cargo
      Action Points: 2
      Set: Gamma Edition
      Text: |
        If in engine, 2 æp: decrease your distance by 2
        If in engine, 4 æp: increase your distance by 1
        If in cargo, scrap this card, 2 ap: increase or increase your distance by 3

  - create: {kind: card, name: "Multipurpose Part #636"}
    belongs_to: Gamma Edition
    properties:
      Rarity: 5
      Appearance: A handsome device, seemingly with 6 sockets.
      Type: Upgrade
      Subtype: Weapon Engine Energy Shield Hull Special
      Action Points: 5
      Set: Gamma Edition
      Text: |
        If in weapon, 6 ep : target player gains 3 damage
        If in engine, 3 ap: increase your distance by 3
        If in energy, Add 6 ep to your total during your Setup Phase
        If in shield, At the end of a turn reduce all damage taken if it is greater than 2
        If in hull, scrap this card: Change your damage to 0
        If in special, 3 ap: Draw 5 cards discard 2 of them

  - remove: {kind: set, name: First Edition}

  - effect: |
      for name, player in state.players.items():
          owed = player.bought.get("First Edition", 0)
          if owed:
              add_copies(player.packs, "Gamma Edition", owed)
              say(f"{name}'s booster packs of Gamma Edition: {owed}")
    says: Each player gets one booster pack of Gamma Edition for each First Edition booster pack that e ever bought, opened or not.
