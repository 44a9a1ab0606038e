format: 1
kind: card
name: Crop Duster Wings
belongs_to: set/Prairie
number: 6
properties: {Text: "HEAT 3, Aerial"}
