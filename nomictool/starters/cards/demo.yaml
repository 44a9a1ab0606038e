# Play after p88, which takes effect on 1 June 2005. Four of these moves are illegal.

# The First Edition is gone. Ada and Bram had bought two packs each, so each has two new ones.
- {at: 2005-06-01T09:00:00Z, by: Ada, do: open-pack, set: Gamma Edition, picks: [Basic Engine, Basic Energy Core, Basic Engine, Basic Laser, Basic Shield, Basic Engine, Reverse Engine, Basic Engine, Basic Energy Core, Basic Laser]}
- {at: 2005-06-01T09:01:00Z, by: Ada, do: open-pack, set: Gamma Edition, picks: [Basic Engine, Basic Shield, Basic Engine, Basic Energy Core, Basic Laser, Basic Engine, Basic Shield, Basic Laser, Basic Engine, Basic Energy Core]}
- {at: 2005-06-01T20:00:00Z, by: Bram, do: open-pack, set: Gamma Edition, picks: [Basic Laser, Basic Laser, Basic Energy Core, Basic Shield, Basic Engine, Basic Laser, Basic Shield, Basic Energy Core, Basic Laser, Basic Engine]}
- {at: 2005-06-01T20:01:00Z, by: Bram, do: open-pack, set: Gamma Edition, picks: [Basic Shield, Basic Laser, "Multipurpose Part #636", Basic Engine, Basic Laser, Basic Energy Core, Basic Shield, Basic Laser, Basic Engine, Basic Energy Core]}
- {at: 2005-06-02T08:00:00Z, by: Ada, do: trade, with: Bram, give: {Basic Laser: 1}, take: {Basic Engine: 1}}

# Illegal: twelve cards were a deck before p88, and now it takes twenty.
- {at: 2005-06-02T09:00:00Z, by: Ada, do: build-deck, deck: Comet, cards: {Basic Engine: 4, Basic Energy Core: 4, Basic Laser: 2, Basic Shield: 2}}
- {at: 2005-06-02T09:30:00Z, by: Ada, do: build-deck, deck: Comet, cards: {Basic Engine: 9, Basic Energy Core: 4, Basic Laser: 3, Basic Shield: 3, Reverse Engine: 1}}
- {at: 2005-06-02T19:00:00Z, by: Bram, do: build-deck, deck: Gunboat, cards: {Basic Laser: 8, Basic Energy Core: 4, Basic Shield: 4, Basic Engine: 3, "Multipurpose Part #636": 1}}

# Illegal: Cleo never enrolled.
- {at: 2005-06-02T21:00:00Z, by: Cleo, do: buy-pack, set: Gamma Edition}

# A Race to exactly twenty Distance.
- {at: 2005-06-03T12:00:00Z, by: Ada, do: begin, match: m2, players: [Ada, Bram], decks: [Comet, Gunboat], picks: [Basic Engine, Basic Energy Core, Basic Engine, Basic Shield, Basic Energy Core, Basic Laser, Basic Energy Core, Basic Laser, Basic Engine, Basic Shield]}

# Ada fits out her ship and burns a spare engine: Distance 3.
- {at: 2005-06-04T09:00:00Z, by: Ada, do: start-turn, match: m2, picks: [Basic Laser]}
- {at: 2005-06-04T09:01:00Z, by: Ada, do: play, match: m2, card: Basic Engine, slot: engine}
- {at: 2005-06-04T09:02:00Z, by: Ada, do: play, match: m2, card: Basic Energy Core, slot: energy}
- {at: 2005-06-04T09:03:00Z, by: Ada, do: play, match: m2, card: Basic Shield, slot: shield}
- {at: 2005-06-04T09:04:00Z, by: Ada, do: play, match: m2, card: Basic Engine, slot: cargo}
- {at: 2005-06-04T09:05:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-04T09:06:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: cargo, ability: 3}
- {at: 2005-06-04T09:07:00Z, by: Ada, do: end-turn, match: m2}

# Bram opens fire. Ada's shield takes 1 off the Damage when the turn ends.
- {at: 2005-06-06T20:00:00Z, by: Bram, do: start-turn, match: m2, picks: [Basic Laser]}
- {at: 2005-06-06T20:01:00Z, by: Bram, do: play, match: m2, card: Basic Laser, slot: weapon}
- {at: 2005-06-06T20:02:00Z, by: Bram, do: play, match: m2, card: Basic Energy Core, slot: energy}
# Illegal: a laser is no engine.
- {at: 2005-06-06T20:03:00Z, by: Bram, do: play, match: m2, card: Basic Laser, slot: engine}
- {at: 2005-06-06T20:04:00Z, by: Bram, do: play, match: m2, card: Basic Engine, slot: engine}
- {at: 2005-06-06T20:05:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: weapon, ability: 1, target: Ada}
# Illegal: an ability may be paid for with ap only once a turn.
- {at: 2005-06-06T20:06:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: weapon, ability: 1, target: Ada}
- {at: 2005-06-06T20:07:00Z, by: Bram, do: play, match: m2, card: Basic Laser, slot: cargo}
- {at: 2005-06-06T20:08:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: cargo, ability: 3, target: Ada}
- {at: 2005-06-06T20:09:00Z, by: Bram, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-06T20:10:00Z, by: Bram, do: end-turn, match: m2}

# Ada scraps her core to turn 4 ap into 8 ep, and fits another: Distance 10.
- {at: 2005-06-09T09:00:00Z, by: Ada, do: start-turn, match: m2, picks: [Basic Engine]}
- {at: 2005-06-09T09:01:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-09T09:02:00Z, by: Ada, do: use, match: m2, card: Basic Energy Core, slot: energy, ability: 2, x: 4}
- {at: 2005-06-09T09:03:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-09T09:04:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-09T09:05:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-09T09:06:00Z, by: Ada, do: play, match: m2, card: Basic Energy Core, slot: energy}
- {at: 2005-06-09T09:07:00Z, by: Ada, do: play, match: m2, card: Basic Engine, slot: cargo}
- {at: 2005-06-09T09:08:00Z, by: Ada, do: end-turn, match: m2}

- {at: 2005-06-11T20:00:00Z, by: Bram, do: start-turn, match: m2, picks: [Basic Shield]}
- {at: 2005-06-11T20:01:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: weapon, ability: 1, target: Ada}
- {at: 2005-06-11T20:02:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: weapon, ability: 2, target: Ada}
- {at: 2005-06-11T20:03:00Z, by: Bram, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-11T20:04:00Z, by: Bram, do: end-turn, match: m2}

# Ada does it again, and reaches 17.
- {at: 2005-06-13T09:00:00Z, by: Ada, do: start-turn, match: m2, picks: [Basic Shield]}
- {at: 2005-06-13T09:01:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-13T09:02:00Z, by: Ada, do: use, match: m2, card: Basic Energy Core, slot: energy, ability: 2, x: 4}
- {at: 2005-06-13T09:03:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-13T09:04:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-13T09:05:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 2}
- {at: 2005-06-13T09:06:00Z, by: Ada, do: end-turn, match: m2}

- {at: 2005-06-14T20:00:00Z, by: Bram, do: start-turn, match: m2, picks: ["Multipurpose Part #636"]}
- {at: 2005-06-14T20:01:00Z, by: Bram, do: play, match: m2, card: "Multipurpose Part #636", slot: engine}
- {at: 2005-06-14T20:02:00Z, by: Bram, do: use, match: m2, card: Basic Laser, slot: weapon, ability: 2, target: Ada}
- {at: 2005-06-14T20:03:00Z, by: Bram, do: end-turn, match: m2}

# Ada finishes. The Race has lasted an nweek, so she rolls 2d6 against her Damage, and wins a Dimship.
- {at: 2005-06-15T09:00:00Z, by: Ada, do: start-turn, match: m2, picks: [Basic Laser]}
- {at: 2005-06-15T09:01:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: engine, ability: 1}
- {at: 2005-06-15T09:02:00Z, by: Ada, do: use, match: m2, card: Basic Engine, slot: cargo, ability: 3, rolls: [4, 3, 2], picks: [B3]}
