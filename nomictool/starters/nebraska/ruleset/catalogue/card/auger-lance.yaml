format: 1
kind: card
name: Auger Lance
belongs_to: set/Prairie
number: 4
properties:
  Text: |-
    HEAT 2, RUST 1
    Activate: 3 Damage, 2 Piercing
