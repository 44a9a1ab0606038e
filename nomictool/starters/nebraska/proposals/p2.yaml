format: 1
id: p2
title: Repairs worth making
author: Bram
status: pending
submitted: 2005-03-12T09:00:00Z
comments:
  - "[[ We start with 40 HP, but Repair and Drain stop at 20, so they do nothing until half of it is gone. ]]"
steps:
  - replace: {rule: "6", quote: {text: 20 HP, every: true}}
    with: 40 HP
text: |
  Proposal 2/0: Repairs worth making
  A Standard Proposal by Bram

  [[ We start with 40 HP, but Repair and Drain stop at 20, so they do nothing until half of it is gone. ]]

  In rule 6, replace every instance of "20 HP" with "40 HP".
