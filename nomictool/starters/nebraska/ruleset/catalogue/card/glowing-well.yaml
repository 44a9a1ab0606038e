format: 1
kind: card
name: Glowing Well
belongs_to: set/Prairie
number: 10
properties:
  Text: |-
    NUKE 4, CORN 3
    Activate: Pay 1, 3 Drain
    Activate: Force Nuke Test, Make Nuke Test
