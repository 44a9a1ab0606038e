# The game so far: one action a line. "picks" are the results of random choices.

- {at: 2005-05-01T10:00:00Z, by: Ada, do: join}
- {at: 2005-05-01T10:05:00Z, by: Bram, do: join}
- {at: 2005-05-01T11:30:00Z, by: Cleo, do: join}
- {at: 2005-05-02T09:00:00Z, by: Ada, do: enrol}
- {at: 2005-05-02T09:20:00Z, by: Bram, do: enrol}
- {at: 2005-05-02T12:00:00Z, by: Cleo, do: give, to: Bram, amount: 10}

# Ada and Bram each build a deck from two booster packs.
- {at: 2005-05-03T18:00:00Z, by: Ada, do: buy-pack, set: First Edition}
- {at: 2005-05-03T18:01:00Z, by: Ada, do: buy-pack, set: First Edition}
- {at: 2005-05-03T18:02:00Z, by: Ada, do: open-pack, set: First Edition, picks: [Ram, Pot Shot, Patch Kit, Ram, Pot Shot, Salvage Run, Ram, Pot Shot, Patch Kit, Pot Shot]}
- {at: 2005-05-03T18:03:00Z, by: Ada, do: open-pack, set: First Edition, picks: [Patch Kit, Ram, Ram, Pot Shot, Salvage Run, Patch Kit, Pot Shot, Ram, Patch Kit, Salvage Run]}
- {at: 2005-05-03T18:10:00Z, by: Ada, do: build-deck, deck: Rammer, cards: {Ram: 4, Pot Shot: 4, Patch Kit: 2, Salvage Run: 2}}
- {at: 2005-05-04T20:00:00Z, by: Bram, do: buy-pack, set: First Edition}
- {at: 2005-05-04T20:01:00Z, by: Bram, do: buy-pack, set: First Edition}
- {at: 2005-05-04T20:02:00Z, by: Bram, do: open-pack, set: First Edition, picks: [Pot Shot, Patch Kit, Patch Kit, Ram, Salvage Run, Pot Shot, Pot Shot, Patch Kit, Ram, Pot Shot]}
- {at: 2005-05-04T20:03:00Z, by: Bram, do: open-pack, set: First Edition, picks: [Salvage Run, Pot Shot, Patch Kit, Pot Shot, Ram, Patch Kit, Pot Shot, Salvage Run, Patch Kit, Pot Shot]}
- {at: 2005-05-04T20:10:00Z, by: Bram, do: build-deck, deck: Tinker, cards: {Ram: 3, Pot Shot: 4, Patch Kit: 4, Salvage Run: 1}}

# A Battle, which Ada wins in her second turn.
- {at: 2005-05-06T19:00:00Z, by: Ada, do: begin, match: m1, players: [Ada, Bram], decks: [Rammer, Tinker], picks: [Ram, Ram, Pot Shot, Patch Kit, Ram, Patch Kit, Pot Shot, Ram, Pot Shot, Salvage Run]}
- {at: 2005-05-06T19:05:00Z, by: Ada, do: start-turn, match: m1, picks: [Pot Shot]}
- {at: 2005-05-06T19:06:00Z, by: Ada, do: play, match: m1, card: Ram, target: Bram}
- {at: 2005-05-06T19:07:00Z, by: Ada, do: play, match: m1, card: Ram, target: Bram}
- {at: 2005-05-06T19:08:00Z, by: Ada, do: play, match: m1, card: Pot Shot, target: Bram}
- {at: 2005-05-06T19:09:00Z, by: Ada, do: end-turn, match: m1}
- {at: 2005-05-07T08:00:00Z, by: Bram, do: start-turn, match: m1, picks: [Pot Shot]}
- {at: 2005-05-07T08:01:00Z, by: Bram, do: play, match: m1, card: Patch Kit}
- {at: 2005-05-07T08:02:00Z, by: Bram, do: play, match: m1, card: Ram, target: Ada}
- {at: 2005-05-07T08:03:00Z, by: Bram, do: end-turn, match: m1}
- {at: 2005-05-07T19:00:00Z, by: Ada, do: start-turn, match: m1, picks: [Ram]}
- {at: 2005-05-07T19:01:00Z, by: Ada, do: play, match: m1, card: Ram, target: Bram}
- {at: 2005-05-07T19:02:00Z, by: Ada, do: play, match: m1, card: Ram, target: Bram}

# p87 fails and p88 passes.
- {at: 2005-05-15T09:00:00Z, by: Bram, do: vote, proposal: p87, vote: FOR}
- {at: 2005-05-15T12:00:00Z, by: Ada, do: vote, proposal: p87, vote: AGAINST}
- {at: 2005-05-16T17:00:00Z, by: Cleo, do: vote, proposal: p87, vote: AGAINST}
- {at: 2005-05-21T09:00:00Z, by: Ada, do: vote, proposal: p88, vote: FOR}
- {at: 2005-05-21T21:00:00Z, by: Bram, do: vote, proposal: p88, vote: FOR}
- {at: 2005-05-22T10:00:00Z, by: Cleo, do: vote, proposal: p88, vote: ABSTAIN}
