format: 1
kind: card
name: Heat Wave
belongs_to: set/Prairie
number: 14
properties: {Type: Event, Text: Force Heat Test}
