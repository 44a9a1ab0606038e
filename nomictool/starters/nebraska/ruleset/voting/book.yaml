format: 1
title: Voting
sections:
  - {title: Proposals, rules: [V1]}
