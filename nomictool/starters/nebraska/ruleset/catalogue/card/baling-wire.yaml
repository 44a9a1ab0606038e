format: 1
kind: card
name: Baling Wire
belongs_to: set/Prairie
number: 11
properties:
  Text: |-
    RUST 1
    Activate: 2 Repair
