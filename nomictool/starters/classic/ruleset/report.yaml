format: 1
# The tables of `state` and `report`. State that is named nowhere here gets a table of its own.
tables:
  - title: Scores
    rows: players.<player>
    where: {playing: true}
    columns: {Player: <player>, Points: points, Has won: won}

  - title: Turn
    rows: turn
    columns: {Whose turn: player, Turn: number, Full circuits: circuits}

  - title: Former players
    rows: players.<player>
    where: {playing: false}
    columns: {Player: <player>, Points: points, Has won: won}

omit:
  Listed with the proposals: [votes]
  Bookkeeping: [decided, finished, seated, adoption]
