format: 1
id: "107"
title: No Back-Dating
attributes: {immutable: true}
text: |
  Nothing in a proposal has any effect before its vote is over, whatever the proposal may claim.
