format: 1
id: p86
title: Something to play with
author: Ada
status: in effect
steps:
  - {create: {kind: set, name: First Edition}}
  - create: {kind: card, name: Pot Shot}
    belongs_to: First Edition
    properties:
      Rarity: Common
      Type: Action
      Action Points: "1"
      Set: First Edition
      Text: target player gains 1 damage
  - create: {kind: card, name: Ram}
    belongs_to: First Edition
    properties:
      Rarity: Common
      Type: Action
      Action Points: "2"
      Set: First Edition
      Text: target player gains 3 damage
  - create: {kind: card, name: Patch Kit}
    belongs_to: First Edition
    properties:
      Rarity: Uncommon
      Type: Action
      Action Points: "2"
      Set: First Edition
      Text: decrease your damage by 2
  - create: {kind: card, name: Salvage Run}
    belongs_to: First Edition
    properties:
      Rarity: Rare
      Type: Action
      Action Points: "1"
      Set: First Edition
      Text: Draw 2 cards
text: |
  Proposal 86/0: Something to play with
  A Standard Proposal by Ada

  Create a Set called "First Edition."

  Create cards for First Edition with the given properties:

  "Pot Shot" - {{
  Rarity - Common

  Type - Action

  Action Points - 1

  Set - First Edition

  Text - target player gains 1 damage
  }}

  "Ram" - {{
  Rarity - Common

  Type - Action

  Action Points - 2

  Set - First Edition

  Text - target player gains 3 damage
  }}

  "Patch Kit" - {{
  Rarity - Uncommon

  Type - Action

  Action Points - 2

  Set - First Edition

  Text - decrease your damage by 2
  }}

  "Salvage Run" - {{
  Rarity - Rare

  Type - Action

  Action Points - 1

  Set - First Edition

  Text - Draw 2 cards
  }}
