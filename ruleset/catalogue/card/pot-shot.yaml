format: 1
kind: card
name: Pot Shot
belongs_to: set/First Edition
number: 2
properties:
  Rarity: Common
  Type: Action
  Action Points: "1"
  Set: First Edition
  Text: target player gains 1 damage
