format: 1
kind: card
name: Crow Swarm
belongs_to: set/Prairie
number: 5
properties:
  Text: |-
    NUKE 2
    Activate: 2 Damage, Seeking
