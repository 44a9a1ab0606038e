format: 1
# The tables of `state` and `report`. State that is named nowhere here gets a table of its own.
tables:
  - title: Players
    rows: players.<player>
    columns:
      Player: <player>
      Genechips: genechips
      Card Player: card_player
      Unopened packs: packs
      Library: library

  - title: Decks
    rows: players.<player>.decks.<deck>
    columns: {Player: <player>, Deck: <deck>, Cards: .}

  - title: Titles
    rows: titles.<title>
    columns: {Title: <title>, Holder: .}

  - title: Keeper
    rows: keeper
    columns: {Player: .}

  - title: The Grid
    board: grid
    across: [A, B, C, D]
    down: [1, 2, 3, 4]

  # Battles before p88, and Races since.
  - title: Matches in progress
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: false}
    columns:
      Match: <match>
      Turn: state.matches.<match>.turn
      Player: <player>
      Status: status
      Distance: distance
      Damage: damage
      ap: ap
      ep: ep
      In play: slots

  - title: Finished matches
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: true}
    columns: {Match: <match>, Player: <player>, Status: status, Distance: distance, Damage: damage}
    omit: [ap, ep, slots, state.matches.<match>.turn]

  - title: Votes
    rows: votes.<proposal>
    columns: {Proposal: <proposal>, Votes: .}

omit:
  Hands and undrawn cards are private:
    - matches.*.seats.*.hand
    - matches.*.seats.*.deck
  Bookkeeping:
    - players.*.bought
    - players.*.playing
    - matches.*.name
    - matches.*.began
    - matches.*.order
    - matches.*.phase
    - matches.*.seats.*.player
    - matches.*.seats.*.match
    - matches.*.seats.*.paid
    - matches.*.seats.*.taken
    - matches.*.seats.*.guard
    - matches.*.seats.*.discard

# For the site.
matches:
  at: matches.<match>
  numbers: {Distance: distance, Damage: damage}
  public: [players, card, slot, scrap, ability, target, pay, x, choose, other, rolls]
faces:
  card: {corner: Action Points, line: [Type, Subtype], picture: Appearance, text: Text}
