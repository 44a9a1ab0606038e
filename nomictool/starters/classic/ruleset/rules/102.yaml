format: 1
id: "102"
title: Mutability
attributes: {immutable: true}
text: |
  Every rule is either mutable or immutable. Of the first rules, those numbered below 200 start immutable and the others start mutable. After that, a number tells nothing of a rule's status.
