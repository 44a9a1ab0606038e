format: 1
kind: card
name: Grain Cannon
belongs_to: set/Prairie
number: 3
properties:
  Text: |-
    HEAT 3, CORN 2
    Activate: Pay 1, 6 Damage
    Activate: Harvest 1
