# The game so far: one action a line. "rolls" and "picks" are the results of dice and draws.

# The first match. Bram overloads his mech, and Ada's cannons do the rest.
- {at: 2005-03-01T18:00:00Z, by: Ada, do: begin, match: m1, players: [Ada, Bram], decks: [{Grain Cannon: 3, Twister: 5}, {Silo Plating: 3, Pitchfork Arm: 3, Baling Wire: 2}], picks: [Grain Cannon, Twister, Twister, Grain Cannon, Silo Plating, Pitchfork Arm, Silo Plating, Baling Wire]}
- {at: 2005-03-01T18:05:00Z, by: Ada, do: start-turn, match: m1}
- {at: 2005-03-01T18:06:00Z, by: Ada, do: play, match: m1, card: Grain Cannon, rolls: [11]}
- {at: 2005-03-01T18:07:00Z, by: Ada, do: play, match: m1, card: Grain Cannon, rolls: [6]}
- {at: 2005-03-01T18:08:00Z, by: Ada, do: play, match: m1, card: Twister, target: Bram}
- {at: 2005-03-01T18:09:00Z, by: Ada, do: play, match: m1, card: Twister, target: Bram}
- {at: 2005-03-01T18:10:00Z, by: Ada, do: end-turn, match: m1}
- {at: 2005-03-02T08:00:00Z, by: Bram, do: start-turn, match: m1}
- {at: 2005-03-02T08:01:00Z, by: Bram, do: play, match: m1, card: Silo Plating, rolls: [15]}
- {at: 2005-03-02T08:02:00Z, by: Bram, do: play, match: m1, card: Pitchfork Arm, rolls: [9]}
- {at: 2005-03-02T08:03:00Z, by: Bram, do: play, match: m1, card: Silo Plating, rolls: [7]}  # needs 10: a Breakdown
- {at: 2005-03-03T19:00:00Z, by: Ada, do: start-turn, match: m1}
- {at: 2005-03-03T19:01:00Z, by: Ada, do: activate, match: m1, card: Grain Cannon, target: Bram}
- {at: 2005-03-03T19:02:00Z, by: Ada, do: activate, match: m1, card: Grain Cannon, target: Bram}
- {at: 2005-03-03T19:03:00Z, by: Ada, do: draw, match: m1, picks: [Twister, Twister]}
- {at: 2005-03-03T19:04:00Z, by: Ada, do: play, match: m1, card: Twister, target: Bram}
- {at: 2005-03-03T19:05:00Z, by: Ada, do: play, match: m1, card: Twister, target: Bram}

# The second match is still running, and it is Bram's turn.
- {at: 2005-03-08T18:00:00Z, by: Bram, do: begin, match: m2, players: [Bram, Cleo], decks: [{Auger Lance: 3, Electric Fence: 2, Baling Wire: 2, Barn Raising: 1}, {Crop Duster Wings: 2, Crow Swarm: 3, Barn Door: 2, Heat Wave: 1}], picks: [Auger Lance, Baling Wire, Electric Fence, Barn Raising, Crop Duster Wings, Crow Swarm, Barn Door, Heat Wave]}
- {at: 2005-03-08T18:05:00Z, by: Bram, do: start-turn, match: m2}
- {at: 2005-03-08T18:06:00Z, by: Bram, do: play, match: m2, card: Auger Lance, rolls: [12, 4]}  # Heat, then Rust
- {at: 2005-03-08T18:07:00Z, by: Bram, do: play, match: m2, card: Electric Fence, rolls: [19]}
- {at: 2005-03-08T18:08:00Z, by: Bram, do: play, match: m2, card: Baling Wire, rolls: [8]}
- {at: 2005-03-08T18:09:00Z, by: Bram, do: end-turn, match: m2}
- {at: 2005-03-09T12:00:00Z, by: Cleo, do: start-turn, match: m2}
- {at: 2005-03-09T12:01:00Z, by: Cleo, do: draw, match: m2, picks: [Crow Swarm]}
- {at: 2005-03-09T12:02:00Z, by: Cleo, do: discard, match: m2, cards: [Heat Wave]}
- {at: 2005-03-09T12:03:00Z, by: Cleo, do: play, match: m2, card: Crop Duster Wings, rolls: [14]}
- {at: 2005-03-09T12:04:00Z, by: Cleo, do: play, match: m2, card: Crow Swarm, rolls: [5]}
- {at: 2005-03-09T12:05:00Z, by: Cleo, do: end-turn, match: m2}
- {at: 2005-03-10T20:00:00Z, by: Bram, do: start-turn, match: m2}
- {at: 2005-03-10T20:01:00Z, by: Bram, do: activate, match: m2, card: Auger Lance, target: Cleo, rolls: [5]}  # Aerial: a miss
- {at: 2005-03-10T20:02:00Z, by: Bram, do: end-turn, match: m2}
- {at: 2005-03-11T12:00:00Z, by: Cleo, do: start-turn, match: m2}
- {at: 2005-03-11T12:01:00Z, by: Cleo, do: activate, match: m2, card: Crow Swarm, target: Bram, rolls: [2]}  # the fence strikes back, and hits
- {at: 2005-03-11T12:02:00Z, by: Cleo, do: end-turn, match: m2}
- {at: 2005-03-12T08:00:00Z, by: Bram, do: start-turn, match: m2}
- {at: 2005-03-12T08:01:00Z, by: Bram, do: activate, match: m2, card: Baling Wire}  # no use above 20 HP, so he proposes p2

- {at: 2005-03-12T09:05:00Z, by: Bram, do: vote, proposal: p2, vote: FOR}
- {at: 2005-03-12T13:00:00Z, by: Cleo, do: vote, proposal: p2, vote: FOR}
