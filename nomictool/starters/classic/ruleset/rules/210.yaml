format: 1
id: "210"
title: Plotting
text: |
  Only team-mates may plan future changes to the rules together. This does not hold in a game that is played by mail.
