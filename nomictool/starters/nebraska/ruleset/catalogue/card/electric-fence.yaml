format: 1
kind: card
name: Electric Fence
belongs_to: set/Prairie
number: 12
properties:
  Text: |-
    NUKE 1
    When damaged: 2 Damage
