format: 1
kind: card
name: Silo Plating
belongs_to: set/Prairie
number: 8
properties: {Text: "RUST 4, 3 Armor"}
