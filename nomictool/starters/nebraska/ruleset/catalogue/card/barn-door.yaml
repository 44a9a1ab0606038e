format: 1
kind: card
name: Barn Door
belongs_to: set/Prairie
number: 7
properties: {Text: "RUST 2, 1 Armor"}
