format: 1
title: Rules
text: |
  This is the game of Nomic, which Peter Suber invented. The first 29 rules follow his Initial Set and bear his numbers, but the words are not his.
sections:
  - rules: [101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116,
      201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212, 213]
