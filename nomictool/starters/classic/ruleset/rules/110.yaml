format: 1
id: "110"
title: Immutable Rules Prevail
attributes: {immutable: true}
text: |
  A mutable rule that clashes with an immutable one is void as a whole. A proposal to transmute a rule does not clash with that rule.
