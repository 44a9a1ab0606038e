format: 1
kind: card
name: Pitchfork Arm
belongs_to: set/Prairie
number: 2
properties:
  Text: |-
    RUST 2
    Activate: 3 Damage
