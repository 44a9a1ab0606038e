format: 1
id: 2-3
title: Chance
text: |
  Whenever the rules call for a die or a random choice, its result is recorded with the action that caused it.
rulings:
  - An action lists its die results under "rolls" and its random choices under "picks", each in the order in which the rules call for them. A missing, surplus or impossible result makes the action illegal.
