format: 1
kind: card
name: Patch Kit
belongs_to: set/First Edition
number: 4
properties:
  Rarity: Uncommon
  Type: Action
  Action Points: "2"
  Set: First Edition
  Text: decrease your damage by 2
