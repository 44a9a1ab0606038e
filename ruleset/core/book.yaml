format: 1
title: Core Rulebook
sections:
  - {id: "1", title: Players, rules: [1-1, 1-2, 1-3]}
  - {id: "2", title: The World, rules: [2-1, 2-2, 2-3]}
  - {id: "3", title: Proposals, rules: [3-1, 3-2]}
