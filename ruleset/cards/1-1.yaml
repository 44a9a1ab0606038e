format: 1
id: 1-1
title: This Rulebook
text: |
  This rulebook governs cards, decks and Battles.
  [[ A reconstruction: the rulebook that p88 amended is lost. ]]
