format: 1
title: Collectable Cards Rulebook
sections:
  - {id: "1", title: Card Players, rules: [1-1, 1-2, 1-3]}
  - {id: "2", title: Cards, rules: [2-1]}
  - {id: "3", title: Decks, rules: [3-1, 3-2]}
  - {id: "4", title: Sets, rules: [4-1]}
  - {id: "5", title: Card Text, rules: [5-1]}
  - {id: "6", title: Buying Cards, rules: [6-1]}
  - {id: "7", title: Battles, rules: [7-1, 7-2, 7-3, 7-4, 7-5, 7-6]}
