format: 1
# The tables of `state` and `report`. State that is named nowhere here, such as the balances, gets
# a table that follows its own shape.
tables:
  - title: Players
    rows: players.<player>
    columns: {Player: <player>, Playing: playing}

  - title: Currencies
    rows: currencies
    columns: {In use: .}

  - title: Recurring grants
    rows: recurring.<grant>
    columns: {Grant: <grant>, Amount: amount, Currency: currency, Days: days, Only to: to}

  - title: Votes
    rows: votes.<proposal>.<player>
    columns: {Proposal: <proposal>, Player: <player>, Vote: .}

omit:
  Bookkeeping: [recurring.*.due, spellings]
