format: 1
id: "205"
title: Taking Effect
text: |
  An adopted proposal takes effect as its vote ends.
rulings:
  - The vote on an adopted proposal ends when the Keeper applies it. The points for the vote itself go by the rules under which it was counted.
