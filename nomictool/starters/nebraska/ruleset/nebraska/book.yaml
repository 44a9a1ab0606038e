format: 1
title: Nebraska
text: |
  A restatement of the card game Nebraska, with the names, numbers and gaps that its author gave it.
sections:
  - {title: Rules, rules: ["1", "2", "3", "4", "5", "6"]}
