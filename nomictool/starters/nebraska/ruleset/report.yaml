format: 1
# The tables of `state` and `report`. State that is named nowhere here gets a table of its own.
tables:
  - title: Matches in progress
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: false}
    columns:
      Match: <match>
      Turn: state.matches.<match>.turn
      Player: <player>
      Status: status
      HP: hp
      Breakdowns: breakdowns

  - title: Mechs
    rows: matches.<match>.seats.<player>.mech.<place>
    columns: {Match: <match>, Player: <player>, Junk: card, Corn: corn, Tapped: tapped}

  - title: Finished matches
    rows: matches.<match>.seats.<player>
    where: {state.matches.<match>.over: true}
    columns: {Match: <match>, Player: <player>, Status: status, HP: hp, Breakdowns: breakdowns}

  - title: Votes
    rows: votes.<proposal>.<player>
    columns: {Proposal: <proposal>, Player: <player>, Vote: .}

omit:
  Junkyards and decks are private:
    - matches.*.seats.*.junkyard
    - matches.*.seats.*.deck
    - matches.*.seats.*.brought
  Bookkeeping:
    - matches.*.order
    - matches.*.step
    - matches.*.seats.*.player
    - matches.*.seats.*.match

# For the site.
matches:
  at: matches.<match>
  numbers: {HP: hp}
  public: [players, card, event, target, rolls]
faces:
  card: {line: Type, text: Text}
