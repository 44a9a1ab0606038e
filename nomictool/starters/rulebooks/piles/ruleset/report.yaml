format: 1
# `import` adds this to the game's own report.
tables:
  - title: Matches in progress
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: false}
    columns:
      Match: <match>
      Turn: state.matches.<match>.turn
      Phase: state.matches.<match>.phase
      Player: <player>
      Status: status
      Numbers: numbers
      In play: in_play
      Discards: discards

  - title: Shared discard piles
    rows: matches.<match>.shared
    columns: {Match: <match>, Discards: discards}

  - title: Finished matches
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: true}
    columns: {Match: <match>, Player: <player>, Status: status, Numbers: numbers}
    omit: [in_play, discards]

omit:
  Hands and decks are secret:
    - matches.*.seats.*.hand
    - matches.*.seats.*.deck
    - matches.*.shared.deck
  Bookkeeping:
    - matches.*.order
    - matches.*.ahead
    - matches.*.done
    - matches.*.seats.*.player
    - matches.*.seats.*.match
    - matches.*.seats.*.turns
    - matches.*.seats.*.hurried

matches:
  at: matches.<match>
  numbers: numbers
  public: [players, card, cards, target, rolls]
