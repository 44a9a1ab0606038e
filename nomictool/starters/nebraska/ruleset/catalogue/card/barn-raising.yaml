format: 1
kind: card
name: Barn Raising
belongs_to: set/Prairie
number: 15
properties: {Type: Event, Text: "6 Repair, Make Rust Test"}
