format: 1
kind: card
name: Combine Harvester
belongs_to: set/Prairie
number: 9
properties:
  Text: |-
    RUST 1
    Activate: Harvest 2 for Grain Cannon
