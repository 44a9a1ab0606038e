format: 1
id: p1
title: A starter set
author: Ada
status: in effect
steps:
  - {create: {kind: set, name: Prairie}}
  - create: {kind: card, name: Pitchfork Arm}
    belongs_to: Prairie
    properties:
      Text: |
        RUST 2
        Activate: 3 Damage
  - create: {kind: card, name: Grain Cannon}
    belongs_to: Prairie
    properties:
      Text: |
        HEAT 3, CORN 2
        Activate: Pay 1, 6 Damage
        Activate: Harvest 1
  - create: {kind: card, name: Auger Lance}
    belongs_to: Prairie
    properties:
      Text: |
        HEAT 2, RUST 1
        Activate: 3 Damage, 2 Piercing
  - create: {kind: card, name: Crow Swarm}
    belongs_to: Prairie
    properties:
      Text: |
        NUKE 2
        Activate: 2 Damage, Seeking
  - create: {kind: card, name: Crop Duster Wings}
    belongs_to: Prairie
    properties: {Text: "HEAT 3, Aerial"}
  - create: {kind: card, name: Barn Door}
    belongs_to: Prairie
    properties: {Text: "RUST 2, 1 Armor"}
  - create: {kind: card, name: Silo Plating}
    belongs_to: Prairie
    properties: {Text: "RUST 4, 3 Armor"}
  - create: {kind: card, name: Combine Harvester}
    belongs_to: Prairie
    properties:
      Text: |
        RUST 1
        Activate: Harvest 2 for Grain Cannon
  - create: {kind: card, name: Glowing Well}
    belongs_to: Prairie
    properties:
      Text: |
        NUKE 4, CORN 3
        Activate: Pay 1, 3 Drain
        Activate: Force Nuke Test, Make Nuke Test
  - create: {kind: card, name: Baling Wire}
    belongs_to: Prairie
    properties:
      Text: |
        RUST 1
        Activate: 2 Repair
  - create: {kind: card, name: Electric Fence}
    belongs_to: Prairie
    properties:
      Text: |
        NUKE 1
        When damaged: 2 Damage
  - create: {kind: card, name: Twister}
    belongs_to: Prairie
    properties: {Type: Event, Text: 5 Damage}
  - create: {kind: card, name: Heat Wave}
    belongs_to: Prairie
    properties: {Type: Event, Text: Force Heat Test}
  - create: {kind: card, name: Barn Raising}
    belongs_to: Prairie
    properties: {Type: Event, Text: "6 Repair, Make Rust Test"}
text: |
  Proposal 1/0: A starter set
  A Standard Proposal by Ada

  Create a Set called "Prairie."

  Create cards for Prairie with the given properties:

  "Pitchfork Arm" - {{
  Text - RUST 2
         Activate: 3 Damage
  }}

  "Grain Cannon" - {{
  Text - HEAT 3, CORN 2
         Activate: Pay 1, 6 Damage
         Activate: Harvest 1
  }}

  "Auger Lance" - {{
  Text - HEAT 2, RUST 1
         Activate: 3 Damage, 2 Piercing
  }}

  "Crow Swarm" - {{
  Text - NUKE 2
         Activate: 2 Damage, Seeking
  }}

  "Crop Duster Wings" - {{
  Text - HEAT 3, Aerial
  }}

  "Barn Door" - {{
  Text - RUST 2, 1 Armor
  }}

  "Silo Plating" - {{
  Text - RUST 4, 3 Armor
  }}

  "Combine Harvester" - {{
  Text - RUST 1
         Activate: Harvest 2 for Grain Cannon
  }}

  "Glowing Well" - {{
  Text - NUKE 4, CORN 3
         Activate: Pay 1, 3 Drain
         Activate: Force Nuke Test, Make Nuke Test
  }}

  "Baling Wire" - {{
  Text - RUST 1
         Activate: 2 Repair
  }}

  "Electric Fence" - {{
  Text - NUKE 1
         When damaged: 2 Damage
  }}

  "Twister" - {{
  Type - Event

  Text - 5 Damage
  }}

  "Heat Wave" - {{
  Type - Event

  Text - Force Heat Test
  }}

  "Barn Raising" - {{
  Type - Event

  Text - 6 Repair, Make Rust Test
  }}
