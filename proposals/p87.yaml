format: 1
id: p87
title: Pictures on the cards
author: Bram
status: rejected
submitted: 2005-05-10T09:00:00Z
decided: 2005-05-20T00:00:00Z
comments:
  - A reconstruction. All that is known of p87 is that it would have given cards an Appearance.
steps:
  - insert: {rule: cards/2-1, after: {defining: Rarity}}
    text: Appearance - A picture that goes with the card.
    confirm: true
