format: 1
id: "213"
title: Paradox
text: |
  If play cannot go on, or if it cannot be settled whether a move is legal, the first player who cannot finish a turn wins. This prevails over every other way to win.
