format: 1
kind: card
name: Ram
belongs_to: set/First Edition
number: 3
properties:
  Rarity: Common
  Type: Action
  Action Points: "2"
  Set: First Edition
  Text: target player gains 3 damage
