format: 1
kind: card
name: Twister
belongs_to: set/Prairie
number: 13
properties: {Type: Event, Text: 5 Damage}
