format: 1
id: "115"
title: Self-Reference
attributes: {immutable: true}
text: |
  A change is not barred because it refers to itself or to the rules on changes, even if it removes the very authority under which it is made.
