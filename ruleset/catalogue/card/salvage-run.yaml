format: 1
kind: card
name: Salvage Run
belongs_to: set/First Edition
number: 5
properties:
  Rarity: Rare
  Type: Action
  Action Points: "1"
  Set: First Edition
  Text: Draw 2 cards
